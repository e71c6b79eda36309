#pragma once

#include "core/base/geometry.hpp"
#include "core/base/shared.hpp"
#include "core/map/gid.hpp"

#include <array>
#include <functional>
#include <map>
#include <span>
#include <vector>

namespace gulch {

// An unbounded plane of cells. A copy costs one pointer, and an edit copies only the chunks it touches.
class CellGrid {
public:
    static constexpr int chunk_side = 32;
    using Chunk = std::array<Gid, chunk_side * chunk_side>; // Row by row.

    Gid at(Point cell) const;
    void set(Point cell, Gid gid);

    // `cells` holds `area` row by row. Much faster than cell by cell.
    void read(Rect area, std::span<Gid> cells) const;
    std::vector<Gid> read(Rect area) const;
    void write(Rect area, std::span<const Gid> cells);
    void fill(Rect area, Gid gid);
    // Changes every cell that is not empty. Chunks in which nothing changes stay shared.
    void transform(const std::function<Gid(Gid)>& change);

    // The smallest rectangle around the cells that are not 0.
    Rect bounds() const;

    // A chunk's index is its first cell divided by chunk_side. Null where nothing was ever written.
    const Chunk* find_chunk(Point index) const;
    // In no set order. A stored chunk may be all empty.
    void for_each_chunk(const std::function<void(Rect area, const Chunk& cells)>& visit) const;
    // Calls visit(Point, Gid) for each cell that is not empty, in no set order.
    template <class Visit>
    void for_each_cell(Visit&& visit) const {
        for_each_chunk([&](Rect area, const Chunk& cells) {
            for (int index = 0; index < chunk_side * chunk_side; ++index)
                if (!cells[index].empty())
                    visit(area.origin() + Point{index % chunk_side, index / chunk_side}, cells[index]);
        });
    }

    // For each chunk that differs, the rectangle around its changed cells. Shared chunks cost nothing.
    std::vector<Rect> differences(const CellGrid& other) const;
    bool same_as(const CellGrid& other) const { return blocks_.same_as(other.blocks_); }
    bool operator==(const CellGrid& other) const { return differences(other).empty(); }

private:
    static constexpr int block_side = 8; // In chunks.
    using Block = std::array<Shared<Chunk>, block_side * block_side>;

    static std::size_t slot_of(Point index);
    static Point index_of(Point block, std::size_t slot);
    Shared<Chunk>& chunk_slot(Point index);

    Shared<std::map<Point, Shared<Block>>> blocks_;
};

} // namespace gulch
