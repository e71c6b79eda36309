#include "core/edit/selection.hpp"

#include "core/edit/chunks.hpp"

#include <bit>

namespace gulch {

using chunks::side;

CellSelection::CellSelection(std::span<const Point> cells) {
    for (const Point cell : cells)
        add(unit_rect(cell));
}

bool CellSelection::contains(Point cell) const {
    const auto chunk = chunks_->find(chunks::index_of(cell));
    return chunk != chunks_->end() && (chunk->second[floor_mod(cell.y, side)] >> floor_mod(cell.x, side) & 1) != 0;
}

std::int64_t CellSelection::count() const {
    std::int64_t cells = 0;
    for (const auto& [index, bits] : *chunks_)
        for (const std::uint32_t row : bits)
            cells += std::popcount(row);
    return cells;
}

Rect CellSelection::bounds() const {
    Rect all;
    for (const auto& [index, bits] : *chunks_) {
        std::uint32_t columns = 0, rows = 0;
        for (int y = 0; y < side; ++y) {
            columns |= bits[y];
            rows |= static_cast<std::uint32_t>(bits[y] != 0) << y;
        }
        const Rect part = Rect::from_edges(std::countr_zero(columns), std::countr_zero(rows), std::bit_width(columns),
                                           std::bit_width(rows));
        all = all.united(part.moved(index * side));
    }
    return all;
}

void CellSelection::add(Rect area) {
    chunks::for_each_index(area, [&](Point index) { add(index, chunks::bits_in(index, area)); });
}

void CellSelection::add(Point chunk_index, const Bits& bits) {
    if (bits == Bits{}) return;
    Bits& stored = chunks_.edit()[chunk_index];
    for (int y = 0; y < side; ++y)
        stored[y] |= bits[y];
}

CellSelection CellSelection::united(const CellSelection& other) const {
    CellSelection result = *this;
    for (const auto& [index, bits] : other.chunks())
        result.add(index, bits);
    return result;
}

CellSelection CellSelection::without(const CellSelection& other) const {
    CellSelection result;
    for (const auto& [index, bits] : *chunks_) {
        Bits kept = other.bits_at(index);
        for (std::uint32_t& row : kept)
            row = ~row;
        result.add(index, chunks::common(bits, kept));
    }
    return result;
}

CellSelection CellSelection::intersected(const CellSelection& other) const {
    CellSelection result;
    for (const auto& [index, bits] : *chunks_)
        result.add(index, chunks::common(bits, other.bits_at(index)));
    return result;
}

CellSelection CellSelection::intersected(Rect area) const {
    CellSelection result;
    for (const auto& [index, bits] : *chunks_)
        result.add(index, chunks::common(bits, chunks::bits_in(index, area)));
    return result;
}

CellSelection CellSelection::moved(Shift shift) const {
    constexpr std::uint32_t even_columns = 0x55555555;
    CellSelection result;
    for (const auto& [index, bits] : *chunks_)
        for (const bool odd : {false, true}) {
            const Point corner = index * side + (odd ? shift.odd : shift.even), first = chunks::index_of(corner);
            const Point inside = corner - first * side;
            std::array<Bits, 4> parts{};
            for (int y = 0; y < side; ++y) {
                const std::uint32_t even = shift.axis == StaggerAxis::x ? even_columns : (y % 2 == 0 ? ~0U : 0U);
                const std::uint64_t row = std::uint64_t{bits[y] & (odd ? ~even : even)} << inside.x;
                const int to = y + inside.y;
                parts[to / side * 2][to % side] = static_cast<std::uint32_t>(row);
                parts[to / side * 2 + 1][to % side] = static_cast<std::uint32_t>(row >> side);
            }
            for (int part = 0; part < 4; ++part)
                result.add(first + Point{part % 2, part / 2}, parts[part]);
        }
    return result;
}

CellSelection::Bits CellSelection::bits_at(Point chunk_index) const {
    const auto chunk = chunks_->find(chunk_index);
    return chunk == chunks_->end() ? Bits{} : chunk->second;
}

void CellSelection::for_each_run(const std::function<void(Rect)>& visit) const {
    for (const auto& [index, bits] : *chunks_)
        for (int y = 0; y < side; ++y)
            for (std::uint64_t row = bits[y]; row != 0;) {
                const int left = std::countr_zero(row), length = std::countr_one(row >> left);
                visit(Rect{left, y, length, 1}.moved(index * side));
                row &= ~std::uint64_t{0} << (left + length);
            }
}

} // namespace gulch
