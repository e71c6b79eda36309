#include "core/edit/flood.hpp"

#include "core/edit/chunks.hpp"
#include "core/edit/map_size.hpp"
#include "core/render/placement.hpp"

#include <array>
#include <map>

namespace gulch {
namespace {

using chunks::Bits;
using chunks::side;

// A chunk's rows with a border of one cell on every side.
using Framed = std::array<std::uint64_t, side + 2>;

Bits bits_like(const CellGrid& grid, Point index, Gid gid) {
    const chunks::Cells& cells = chunks::cells_at(grid, index);
    if (gid.empty()) return chunks::bits_where(cells, [](Gid cell) { return cell.empty(); });
    return chunks::bits_where(cells, [&](Gid cell) { return cell.bits == gid.bits; });
}

Rect search_area(const Map& map, const CellGrid& grid, Point cell) {
    if (!map.infinite || !grid.at(cell).empty()) return paintable_area(map);
    return selectable_part(grid.bounds().united(unit_rect(cell)), cell).intersected(paintable_area(map));
}

// Floods a whole row of a chunk at a time.
class Flood {
public:
    explicit Flood(const Placement& placement) {
        for (int y = 0; y < 2; ++y)
            for (int x = 0; x < 2; ++x)
                for (const Point next : placement.edge_neighbours({x, y}))
                    takers_[y][next.y - y + 1][next.x - x + 1] |= std::uint64_t{0x55555555} << (x + 1);
    }

    // Spreads `filled` over `open`, and returns every cell that it then touches.
    Framed spread(Bits& filled, const Bits& open) const {
        Framed touched{};
        for (int y = 0; y < side; ++y)
            touched[y + 1] = std::uint64_t{filled[y]} << 1;
        filled = {};
        for (bool grew = true; grew;) {
            grew = false;
            for (int y = 0; y < side; ++y)
                grew |= spread_row(y, filled[y], open[y], touched);
            for (int y = side - 1; y >= 0; --y)
                grew |= spread_row(y, filled[y], open[y], touched);
        }
        return touched;
    }

private:
    std::uint64_t neighbours(std::uint64_t row, int y, int step_y) const {
        const auto& takers = takers_[y % 2][step_y + 1];
        return (row & takers[0]) >> 1 | (row & takers[1]) | (row & takers[2]) << 1;
    }

    bool spread_row(int y, std::uint32_t& filled, std::uint32_t open, Framed& touched) const {
        const auto reached = [&] { return static_cast<std::uint32_t>(touched[y + 1] >> 1) & open; };
        if (reached() == filled) return false;
        while (reached() != filled) {
            filled = reached();
            touched[y + 1] |= neighbours(std::uint64_t{filled} << 1, y, 0);
        }
        touched[y] |= neighbours(std::uint64_t{filled} << 1, y, -1);
        touched[y + 2] |= neighbours(std::uint64_t{filled} << 1, y, 1);
        return true;
    }

    // By the parity of a row and by step in y and x: the cells of the framed row that have a neighbour there.
    std::array<std::array<std::array<std::uint64_t, 3>, 3>, 2> takers_{};
};

// The part of the border that lies in the chunk one `step` away.
Bits spilled(const Framed& touched, Point step) {
    const auto across = [&](std::uint64_t row) {
        return static_cast<std::uint32_t>(step.x < 0 ? row << (side - 1) : row >> (step.x * side + 1));
    };
    Bits bits{};
    if (step.y < 0) bits.back() = across(touched.front());
    if (step.y > 0) bits.front() = across(touched.back());
    if (step.y == 0)
        for (int y = 0; y < side; ++y)
            bits[y] = across(touched[y + 1]);
    return bits;
}

} // namespace

CellSelection connected_cells(const Map& map, LayerKey layer, Point start, const CellSelection& within) {
    const Layer* found = find_layer(map, layer);
    if (!found || !found->tiles()) return {};
    const CellGrid& grid = found->tiles()->cells;
    const Rect area = within.empty() ? search_area(map, grid, start) : paintable_area(map);
    const Gid gid = grid.at(start);
    const Flood flood{Placement(map)};

    CellSelection region;
    std::map<Point, Bits> unfilled;
    std::vector<std::pair<Point, Bits>> seeds{
        {chunks::index_of(start), chunks::bits_in(chunks::index_of(start), unit_rect(start))}};
    while (!seeds.empty()) {
        auto [index, filled] = seeds.back();
        seeds.pop_back();
        const auto [entry, first_visit] = unfilled.try_emplace(index);
        Bits& open = entry->second;
        if (first_visit) {
            open = chunks::common(bits_like(grid, index, gid), chunks::bits_in(index, area));
            if (!within.empty()) open = chunks::common(open, within.bits_at(index));
        }
        if (chunks::common(filled, open) == Bits{}) continue;
        const Framed touched = flood.spread(filled, open);
        region.add(index, filled);
        for (int y = 0; y < side; ++y)
            open[y] &= ~filled[y];
        for (const Point step : {Point{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}})
            if (const Bits bits = spilled(touched, step); bits != Bits{}) seeds.emplace_back(index + step, bits);
    }
    return region;
}

CellSelection matching_cells(const Map& map, LayerKey layer, Point cell) {
    const Layer* found = find_layer(map, layer);
    if (!found || !found->tiles() || !paintable_area(map).contains(cell)) return {};
    const CellGrid& grid = found->tiles()->cells;
    const Rect area = search_area(map, grid, cell);
    const Gid gid = grid.at(cell);
    CellSelection matching;
    const auto search = [&](Point index) {
        matching.add(index, chunks::common(bits_like(grid, index, gid), chunks::bits_in(index, area)));
    };
    if (gid.empty())
        chunks::for_each_index(area, search);
    else
        grid.for_each_chunk([&](Rect chunk, const chunks::Cells&) { search(chunks::index_of(chunk.origin())); });
    return matching;
}

} // namespace gulch
