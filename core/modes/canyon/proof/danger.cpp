#include "core/modes/canyon/proof/danger.hpp"

#include "core/modes/canyon/proof/pockets.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace gulch::canyon {
namespace {

constexpr std::size_t most_known_pockets = 5'000;

// Each cell that is part of a pocket, with the pocket's seam flag.
using StuckCells = std::set<std::pair<Point, bool>>;

// An open cell of the map, in one of the regions that hold it.
struct Place {
    Point cell;
    int region = 0;
    int x = 0;
    int y = 0;
};

// In the order of their cells.
std::vector<Place> open_places(const Shapes& shapes) {
    std::vector<Place> places;
    for (const int region : shapes.in_use())
        for (int x = 0; x < shapes.width(); ++x)
            for (int y = shapes.height() - 1; y >= 0; --y)
                if (shapes.row(region, y).open & bit(x))
                    places.push_back({shapes.map_cell(region, x, y), region, x, y});
    std::ranges::sort(places, {}, &Place::cell);
    return places;
}

// Whether some span of a row below the top has no way forward within the region. Only such spans make pockets.
bool has_closed_span(const Shapes& shapes, int region, int y) {
    const Row row = shapes.row(region, y);
    const Bits above = shapes.row(region, y + 1).open, free = spread(row.open & above, row.open);
    return ((row.open & ~free) | (row.breakable & ~(above | free << 1 | free >> 1))) != 0;
}

class Trials {
public:
    Trials(const Shapes& shapes, StuckCells stuck)
        : reach_(shapes), stuck_(std::move(stuck)), top_(shapes.height() - 1), closed_(top_) {
        for (int y = 0; y < top_; ++y)
            for (const int region : shapes.in_use())
                if (has_closed_span(shapes, region, y)) closed_[y].push_back(region);
    }

    // A new solid only takes ways away, so it can make a pocket only in its own row and in the row below.
    bool has_new_pocket(std::span<const Place> solids, Effort& effort) const {
        return std::ranges::any_of(solids, [&](const Place& solid) {
            // A neighbour's span can end at the solid only if that lies on an edge.
            const bool on_edge = solid.x == 0 || solid.x == reach_.shapes().width() - 1;
            return is_in_row(solid.y, solids, on_edge, effort) || is_in_row(solid.y - 1, solids, false, effort) ||
                   (solid.y == 0 && is_in_row(top_, solids, false, effort));
        });
    }

private:
    bool is_in_row(int y, std::span<const Place> solids, bool ends_spans, Effort& effort) const {
        const bool is_inner = y != start_row && y != top_;
        std::vector<int> among;
        if (is_inner) {
            for (const Place& solid : solids)
                if (has_closed_span(reach_.shapes(), solid.region, y)) among.push_back(solid.region);
            if (among.empty() && (!ends_spans || closed_[y].empty())) return false;
            among.append_range(closed_[y]);
        }
        const auto is_new = [&](const PocketKey& key) {
            return std::ranges::any_of(key.cells, [&](Point cell) { return !stuck_.contains({cell, key.seam}); });
        };
        const PocketVisitor visitor{is_new, [](const Pocket&) { return false; }};
        return std::ranges::any_of(pocket_kinds(reach_.shapes()), [&](FindingKind kind) {
            return is_inner ? !search_row_among(reach_, y, kind, among, visitor, effort)
                            : !search_row(reach_, y, kind, visitor, effort);
        });
    }

    Reach reach_;
    StuckCells stuck_;
    int top_;
    std::vector<std::vector<int>> closed_; // By row: the regions with a closed span before any trial.
};

} // namespace

std::optional<std::vector<Point>> danger_cells(const Pool& pool, const Task& task) {
    Shapes shapes(pool);
    const PocketList list = list_pockets(shapes, task, most_known_pockets);
    if (list.cut || !list.finished) return std::nullopt;
    StuckCells stuck;
    for (const Pocket& pocket : list.pockets)
        for (const Point cell : pocket.key.cells)
            stuck.emplace(cell, pocket.key.seam);

    const Trials trials(shapes, std::move(stuck));
    const std::vector<Place> places = open_places(shapes);
    std::vector<Point> dangers;
    for (const auto same :
         places | std::views::chunk_by([](const Place& a, const Place& b) { return a.cell == b.cell; })) {
        const auto set = [&](Terrain terrain) {
            for (const Place& place : same)
                shapes.set(place.region, place.x, place.y, terrain);
        };
        Effort effort(task);
        set(Terrain::solid);
        if (trials.has_new_pocket(same, effort)) dangers.push_back(same.front().cell);
        if (effort.exhausted()) return std::nullopt;
        set(Terrain::open);
    }
    return dangers;
}

} // namespace gulch::canyon
