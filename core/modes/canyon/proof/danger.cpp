#include "core/modes/canyon/proof/danger.hpp"

#include "core/modes/canyon/proof/pockets.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace gulch::canyon {
namespace {

constexpr std::size_t most_known_pockets = 5'000;

// Each cell that is part of a pocket, with the pocket's seam flag.
using StuckCells = std::set<std::pair<Point, bool>>;
// Each open cell of the map, with the rows that it has in the regions that hold it.
using OpenCells = std::map<Point, std::set<int>>;

OpenCells open_cells(const Shapes& shapes) {
    OpenCells cells;
    for (const int region : shapes.in_use())
        for (int y = 0; y < shapes.height(); ++y)
            for (int x = 0; x < shapes.width(); ++x)
                if (shapes.row(region, y).open & bit(x)) cells[shapes.map_cell(region, x, y)].insert(y);
    return cells;
}

// A new solid only takes ways away, so it can make a pocket only in its own row and in the row below.
bool has_new_pocket(const Reach& reach, const std::set<int>& own_rows, const StuckCells& stuck, Effort& effort) {
    std::set<int> rows = own_rows;
    for (const int y : own_rows)
        rows.insert(y - 1);
    if (rows.contains(start_row)) rows.insert(reach.shapes().height() - 1);
    const auto is_new = [&](const PocketKey& key) {
        return std::ranges::any_of(key.cells, [&](Point cell) { return !stuck.contains({cell, key.seam}); });
    };
    const PocketVisitor visitor{is_new, [](const Pocket&) { return false; }};
    for (const int y : rows)
        for (const FindingKind kind : pocket_kinds(reach.shapes()))
            if (!search_row(reach, y, kind, visitor, effort)) return true;
    return false;
}

} // namespace

std::optional<std::vector<Point>> danger_cells(const Pool& pool, const Task& task) {
    Shapes shapes(pool);
    const PocketList list = list_pockets(shapes, task, most_known_pockets);
    if (list.cut || !list.finished) return std::nullopt;
    StuckCells stuck;
    for (const Pocket& pocket : list.pockets)
        for (const Point cell : pocket.key.cells)
            stuck.emplace(cell, pocket.key.seam);

    const Reach reach(shapes);
    std::vector<Point> dangers;
    for (const auto& [cell, rows] : open_cells(shapes)) {
        Effort effort(task);
        shapes.set(cell, Terrain::solid);
        if (has_new_pocket(reach, rows, stuck, effort)) dangers.push_back(cell);
        if (effort.exhausted()) return std::nullopt;
        shapes.set(cell, Terrain::open);
    }
    return dangers;
}

} // namespace gulch::canyon
