#pragma once

#include "core/render/placement.hpp"

#include <algorithm>
#include <cstdint>

namespace gulch::render {

// Reads cells that lie near each other without a search for each.
class CellReader {
public:
    explicit CellReader(const CellGrid& cells) : cells_(&cells) {}

    Gid at(Point cell) {
        constexpr int side = CellGrid::chunk_side;
        if (const Point corner{cell.x & -side, cell.y & -side}; corner != corner_) {
            corner_ = corner;
            chunk_ = cells_->find_chunk({corner.x / side, corner.y / side});
        }
        return chunk_ ? (*chunk_)[(cell.y - corner_.y) * side + (cell.x - corner_.x)] : Gid{};
    }

private:
    const CellGrid* cells_;
    Point corner_{1, 1}; // Of no chunk.
    const CellGrid::Chunk* chunk_ = nullptr;
};

// Cells whose boxes are evenly spaced.
struct CellRun {
    Point first;
    Point step;
    int count = 0;
};

// Calls visit(CellRun) for the cells of `limits` whose boxes may overlap `pixels`, in the order that Tiled draws them.
template <class Visit>
void for_each_run(const Placement& grid, RenderOrder order, Rect limits, RectF pixels, Visit&& visit) {
    const Rect cells = grid.cells_touching(pixels).intersected(limits);
    if (cells.empty()) return;
    if (grid.orientation() == Orientation::isometric) {
        // On screen, x + y counts half cells down and x - y half cells across.
        const RectF first = grid.cell_box({});
        const PointF half{first.width / 2, first.height / 2};
        const Rect halves = enclosing({(pixels.x - first.right()) / half.x, (pixels.y - first.bottom()) / half.y,
                                       pixels.width / half.x + 2, pixels.height / half.y + 2});
        const int last_row = std::min(halves.bottom(), cells.right() + cells.bottom());
        for (int row = std::max(halves.y, cells.x + cells.y); row < last_row; ++row) {
            const int left = std::max({floor_div(row + halves.x, 2), cells.x, row - cells.bottom() + 1});
            const int right = std::min({floor_div(row + halves.right(), 2), cells.right() - 1, row - cells.y});
            if (left <= right) visit(CellRun{{left, row - left}, {1, -1}, right - left + 1});
        }
    } else if (grid.is_shifted({0, 0}) != grid.is_shifted({1, 0})) {
        const int raised = grid.is_shifted(cells.origin()) ? 1 : 0;
        for (int y = cells.y; y < cells.bottom(); ++y)
            for (const int skip : {raised, 1 - raised})
                visit(CellRun{{cells.x + skip, y}, {2, 0}, (cells.width - skip + 1) / 2});
    } else {
        if (grid.is_staggered()) order = RenderOrder::right_down;
        const bool upward = order == RenderOrder::right_up || order == RenderOrder::left_up;
        const bool leftward = order == RenderOrder::left_down || order == RenderOrder::left_up;
        for (int row = 0; row < cells.height; ++row)
            visit(CellRun{{leftward ? cells.right() - 1 : cells.x, upward ? cells.bottom() - 1 - row : cells.y + row},
                          {leftward ? -1 : 1, 0},
                          cells.width});
    }
}

} // namespace gulch::render
