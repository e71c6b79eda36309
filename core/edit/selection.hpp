#pragma once

#include "core/edit/grid_geometry.hpp"
#include "core/map/cell_grid.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <span>

namespace gulch {

// A set of cells at one bit each, in the chunks of a CellGrid. A copy costs one pointer.
class CellSelection {
public:
    // A word for each row of a chunk, with the leftmost cell in the lowest bit.
    using Bits = std::array<std::uint32_t, CellGrid::chunk_side>;

    CellSelection() = default;
    explicit CellSelection(Rect area) { add(area); }
    explicit CellSelection(std::span<const Point> cells);

    bool empty() const { return chunks_->empty(); }
    bool contains(Point cell) const;
    std::int64_t count() const;
    Rect bounds() const;

    void add(Rect area);
    void add(Point chunk_index, const Bits& bits);
    CellSelection united(const CellSelection& other) const;
    CellSelection without(const CellSelection& other) const;
    CellSelection intersected(const CellSelection& other) const;
    CellSelection intersected(Rect area) const;
    CellSelection moved(Shift shift) const;

    // By index. None is empty.
    const std::map<Point, Bits>& chunks() const { return *chunks_; }
    Bits bits_at(Point chunk_index) const;
    // Visits the cells as rectangles one cell high, in no set order.
    void for_each_run(const std::function<void(Rect)>& visit) const;

    bool same_as(const CellSelection& other) const { return chunks_.same_as(other.chunks_); }
    friend bool operator==(const CellSelection&, const CellSelection&) = default;

private:
    Shared<std::map<Point, Bits>> chunks_;
};

} // namespace gulch
