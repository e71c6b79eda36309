#pragma once

#include "core/edit/selection.hpp"

#include <bit>

// Edits of many cells go chunk by chunk, which saves a look-up for each cell.
namespace gulch::chunks {

inline constexpr int side = CellGrid::chunk_side;
using Cells = CellGrid::Chunk;
using Bits = CellSelection::Bits;

constexpr Point index_of(Point cell) {
    return {floor_div(cell.x, side), floor_div(cell.y, side)};
}

constexpr Rect area_of(Point index) {
    return {index.x * side, index.y * side, side, side};
}

inline const Cells& cells_at(const CellGrid& grid, Point index) {
    static const Cells none{};
    const Cells* cells = grid.find_chunk(index);
    return cells ? *cells : none;
}

// Calls visit(index) for each chunk that `area` overlaps.
template <class Visit>
void for_each_index(Rect area, Visit&& visit) {
    if (area.empty()) return;
    const Point first = index_of(area.origin()), last = index_of({area.right() - 1, area.bottom() - 1});
    for (int x = first.x; x <= last.x; ++x)
        for (int y = first.y; y <= last.y; ++y)
            visit(Point{x, y});
}

// Calls visit(place in the chunk's cells, cell) for each bit that is set.
template <class Visit>
void for_each_bit(Point index, const Bits& bits, Visit&& visit) {
    for (int y = 0; y < side; ++y)
        for (std::uint32_t row = bits[y]; row != 0; row &= row - 1) {
            const int x = std::countr_zero(row);
            visit(y * side + x, index * side + Point{x, y});
        }
}

// The chunk's cells that lie in `area`.
inline Bits bits_in(Point index, Rect area) {
    Bits bits{};
    const Rect part = area.intersected(area_of(index));
    if (part.empty()) return bits;
    const Point corner = part.origin() - index * side;
    std::fill_n(bits.begin() + corner.y, part.height, ~std::uint32_t{0} >> (side - part.width) << corner.x);
    return bits;
}

// The chunk's cells whose gid `matches`.
template <class Matches>
Bits bits_where(const Cells& cells, Matches&& matches) {
    // Taking each bit from a table, and not from a shift, lets the compiler use vectors on any processor.
    static constexpr Bits bit_of = [] {
        Bits table{};
        for (int x = 0; x < side; ++x)
            table[x] = std::uint32_t{1} << x;
        return table;
    }();
    Bits bits{};
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            bits[y] |= bit_of[x] & -static_cast<std::uint32_t>(matches(cells[y * side + x]));
    return bits;
}

inline Bits common(Bits a, const Bits& b) {
    for (int y = 0; y < side; ++y)
        a[y] &= b[y];
    return a;
}

} // namespace gulch::chunks
