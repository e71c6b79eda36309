#include "core/edit/cells.hpp"

#include "core/edit/chunks.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace gulch {
namespace {

using chunks::Bits;
using chunks::Cells;
using chunks::side;

bool is_full(const Bits& bits) {
    return std::ranges::all_of(bits, [](std::uint32_t row) { return row == ~std::uint32_t{0}; });
}

void copy_part(CellGrid& to, Point index, const Cells& from, const Bits& bits) {
    if (is_full(bits)) return to.write(chunks::area_of(index), from);
    Cells part{};
    chunks::for_each_bit(index, bits, [&](int place, Point) { part[place] = from[place]; });
    to.write(chunks::area_of(index), part);
}

} // namespace

CellSelection used_cells(const CellGrid& grid) {
    CellSelection used;
    grid.for_each_chunk([&](Rect area, const Cells& cells) {
        used.add(chunks::index_of(area.origin()), chunks::bits_where(cells, [](Gid gid) { return !gid.empty(); }));
    });
    return used;
}

CellGrid cropped(const CellGrid& grid, const CellSelection& cells) {
    CellGrid result;
    for (const auto& [index, bits] : cells.chunks())
        if (const Cells* chunk = grid.find_chunk(index)) copy_part(result, index, *chunk, bits);
    return result;
}

CellGrid cropped(const CellGrid& grid, Rect area) {
    CellGrid result = grid; // Chunks that lie inside stay shared.
    grid.for_each_chunk([&](Rect chunk, const Cells& cells) {
        if (area.contains(chunk)) return;
        const Point index = chunks::index_of(chunk.origin());
        if (area.overlaps(chunk))
            copy_part(result, index, cells, chunks::bits_in(index, area));
        else
            result.fill(chunk, {});
    });
    return result;
}

CellGrid moved(const CellGrid& grid, Shift shift) {
    if (shift.even == Point{} && shift.odd == Point{}) return grid;
    CellGrid result;
    overlay(result, grid, shift);
    return result;
}

CellGrid turned(const CellGrid& grid, GridGeometry geometry, Turn turn) {
    CellGrid result;
    std::vector<std::pair<Point, Gid>> landed;
    grid.for_each_chunk([&](Rect from, const Cells& cells) {
        Rect to;
        landed.clear();
        for (int place = 0; place < side * side; ++place) {
            if (cells[place].empty()) continue;
            const Point cell = geometry.turned(from.origin() + Point{place % side, place / side}, turn);
            landed.emplace_back(cell, geometry.turned(cells[place], turn));
            to = to.united(unit_rect(cell));
        }
        std::vector<Gid> patch = result.read(to);
        for (const auto& [cell, gid] : landed)
            patch[(cell.y - to.y) * to.width + (cell.x - to.x)] = gid;
        result.write(to, patch);
    });
    return result;
}

void fill_cells(CellGrid& grid, const CellSelection& cells, Gid gid) {
    Rect whole; // Full chunks below each other, which one fill lets share their storage.
    for (const auto& [index, bits] : cells.chunks()) {
        const Rect area = chunks::area_of(index);
        if (!is_full(bits)) {
            Cells chunk = chunks::cells_at(grid, index);
            chunks::for_each_bit(index, bits, [&](int place, Point) { chunk[place] = gid; });
            grid.write(area, chunk);
        } else if (area.x == whole.x && area.y == whole.bottom()) {
            whole = whole.united(area);
        } else {
            grid.fill(whole, gid);
            whole = area;
        }
    }
    grid.fill(whole, gid);
}

void overlay(CellGrid& grid, const CellGrid& patch, Shift shift) {
    std::vector<Gid> below;
    patch.for_each_chunk([&](Rect from, const Cells& cells) {
        const Rect to = shift(from);
        below.resize(static_cast<std::size_t>(area(to.size())));
        grid.read(to, below);
        for (int y = 0; y < side; ++y) {
            const auto start_for = [&](int x) {
                const Point corner = shift(from.origin() + Point{x, y}) - to.origin();
                return corner.y * to.width + corner.x - x;
            };
            const std::array starts{start_for(0), start_for(1)};
            for (int x = 0; x < side; ++x)
                if (const Gid gid = cells[y * side + x]; !gid.empty()) below[starts[x % 2] + x] = gid;
        }
        grid.write(to, below);
    });
}

} // namespace gulch
