#include "core/map/cell_grid.hpp"

#include <algorithm>
#include <cstring>

namespace gulch {
namespace {

constexpr int side = CellGrid::chunk_side;
const Shared<CellGrid::Chunk> no_chunk;

Point divided(Point p, int by) {
    return {floor_div(p.x, by), floor_div(p.y, by)};
}

Rect chunk_area(Point index) {
    return {index.x * side, index.y * side, side, side};
}

std::ptrdiff_t offset_in(Rect area, Point cell) {
    return std::ptrdiff_t{cell.y - area.y} * area.width + (cell.x - area.x);
}

// Calls visit(chunk index, the part of `area` in that chunk).
template <class Visit>
void split_by_chunk(Rect area, Visit&& visit) {
    if (area.empty()) return;
    const Point first = divided(area.origin(), side), last = divided({area.right() - 1, area.bottom() - 1}, side);
    for (int y = first.y; y <= last.y; ++y)
        for (int x = first.x; x <= last.x; ++x)
            visit(Point{x, y}, area.intersected(chunk_area({x, y})));
}

bool same_cells(const Gid* a, const Gid* b, int count) {
    return std::memcmp(a, b, sizeof(Gid) * static_cast<std::size_t>(count)) == 0;
}

Rect differing_cells(Point index, const CellGrid::Chunk& a, const CellGrid::Chunk& b) {
    Rect changed;
    for (int y = 0; y < side; ++y) {
        const Gid *row_a = &a[y * side], *row_b = &b[y * side];
        if (same_cells(row_a, row_b, side)) continue;
        int left = 0, right = side;
        while (row_a[left] == row_b[left])
            ++left;
        while (row_a[right - 1] == row_b[right - 1])
            --right;
        changed = changed.united(Rect::from_edges(left, y, right, y + 1));
    }
    return changed.moved(chunk_area(index).origin());
}

} // namespace

std::size_t CellGrid::slot_of(Point index) {
    return floor_mod(index.y, block_side) * block_side + floor_mod(index.x, block_side);
}

Point CellGrid::index_of(Point block, std::size_t slot) {
    return block * block_side + Point{static_cast<int>(slot % block_side), static_cast<int>(slot / block_side)};
}

Shared<CellGrid::Chunk>& CellGrid::chunk_slot(Point index) {
    return blocks_.edit()[divided(index, block_side)].edit()[slot_of(index)];
}

const CellGrid::Chunk* CellGrid::find_chunk(Point index) const {
    const auto block = blocks_->find(divided(index, block_side));
    if (block == blocks_->end()) return nullptr;
    const Shared<Chunk>& chunk = (*block->second)[slot_of(index)];
    return chunk.same_as(no_chunk) ? nullptr : &*chunk;
}

Gid CellGrid::at(Point cell) const {
    const Point index = divided(cell, side);
    const Chunk* chunk = find_chunk(index);
    return chunk ? (*chunk)[offset_in(chunk_area(index), cell)] : Gid{};
}

void CellGrid::set(Point cell, Gid gid) {
    if (at(cell) == gid) return;
    const Point index = divided(cell, side);
    chunk_slot(index).edit()[offset_in(chunk_area(index), cell)] = gid;
}

void CellGrid::read(Rect area, std::span<Gid> cells) const {
    split_by_chunk(area, [&](Point index, Rect part) {
        const Chunk* stored = find_chunk(index);
        const Chunk& chunk = stored ? *stored : *no_chunk;
        for (Point row = part.origin(); row.y < part.bottom(); ++row.y)
            std::copy_n(&chunk[offset_in(chunk_area(index), row)], part.width, &cells[offset_in(area, row)]);
    });
}

std::vector<Gid> CellGrid::read(Rect area) const {
    std::vector<Gid> cells(static_cast<std::size_t>(gulch::area(area.size())));
    read(area, cells);
    return cells;
}

void CellGrid::write(Rect area, std::span<const Gid> cells) {
    split_by_chunk(area, [&](Point index, Rect part) {
        const Chunk* stored = find_chunk(index);
        const Chunk& old = stored ? *stored : *no_chunk;
        Point row = part.origin();
        while (row.y < part.bottom() &&
               same_cells(&old[offset_in(chunk_area(index), row)], &cells[offset_in(area, row)], part.width))
            ++row.y;
        if (row.y == part.bottom()) return;
        Chunk& chunk = chunk_slot(index).edit();
        for (; row.y < part.bottom(); ++row.y)
            std::copy_n(&cells[offset_in(area, row)], part.width, &chunk[offset_in(chunk_area(index), row)]);
    });
}

void CellGrid::fill(Rect area, Gid gid) {
    Shared<Chunk> whole; // One chunk serves for all that are covered entirely.
    if (gid != Gid{} && area.width >= side && area.height >= side) whole.edit().fill(gid);
    split_by_chunk(area, [&](Point index, Rect part) {
        if (gid == Gid{} && !find_chunk(index)) return;
        if (part == chunk_area(index)) {
            chunk_slot(index) = whole;
            return;
        }
        Chunk& chunk = chunk_slot(index).edit();
        for (Point row = part.origin(); row.y < part.bottom(); ++row.y)
            std::fill_n(&chunk[offset_in(chunk_area(index), row)], part.width, gid);
    });
}

void CellGrid::transform(const std::function<Gid(Gid)>& change) {
    const CellGrid before = *this;
    before.for_each_chunk([&](Rect area, const Chunk& cells) {
        Chunk changed = cells;
        for (Gid& gid : changed)
            if (!gid.empty()) gid = change(gid);
        write(area, changed);
    });
}

Rect CellGrid::bounds() const {
    Rect all;
    for_each_chunk([&](Rect area, const Chunk& cells) {
        if (!all.contains(area)) all = all.united(differing_cells(divided(area.origin(), side), cells, *no_chunk));
    });
    return all;
}

void CellGrid::for_each_chunk(const std::function<void(Rect, const Chunk&)>& visit) const {
    for (const auto& [position, block] : *blocks_)
        for (std::size_t slot = 0; slot < block->size(); ++slot)
            if (!(*block)[slot].same_as(no_chunk)) visit(chunk_area(index_of(position, slot)), *(*block)[slot]);
}

std::vector<Rect> CellGrid::differences(const CellGrid& other) const {
    std::vector<Rect> changes;
    if (same_as(other)) return changes;
    const auto compare = [&](Point position, const Shared<Block>& mine, const Shared<Block>& theirs) {
        if (mine.same_as(theirs)) return;
        for (std::size_t slot = 0; slot < mine->size(); ++slot) {
            if ((*mine)[slot].same_as((*theirs)[slot])) continue;
            const Rect changed = differing_cells(index_of(position, slot), *(*mine)[slot], *(*theirs)[slot]);
            if (!changed.empty()) changes.push_back(changed);
        }
    };
    for (const auto& [position, block] : *blocks_) {
        const auto twin = other.blocks_->find(position);
        compare(position, block, twin == other.blocks_->end() ? Shared<Block>{} : twin->second);
    }
    for (const auto& [position, block] : *other.blocks_)
        if (!blocks_->contains(position)) compare(position, {}, block);
    return changes;
}

} // namespace gulch
