#include "core/render/scene/cell_painter.hpp"

#include "core/render/pixels/kernels.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace gulch::render {
namespace {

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

// Keeps the search for tiles that reach into view short, whatever a tileset claims.
constexpr double farthest_spill_in_cells = 512;

RectF box_from_foot(const Placement& grid) {
    const SizeF size = grid.cell_box({}).size();
    return {0, -size.height, size.width, size.height};
}

// `area` with the edges of `outer` in place of those of `inner`.
RectF widened(RectF area, RectF inner, RectF outer) {
    return RectF::from_edges(area.x + outer.x - inner.x, area.y + outer.y - inner.y,
                             area.right() + outer.right() - inner.right(),
                             area.bottom() + outer.bottom() - inner.bottom());
}

RectF negated(RectF box) {
    return {-box.right(), -box.bottom(), box.width, box.height};
}

} // namespace

CellPainter::CellPainter(PaintContext& context, const LayerStyle& style, const TileLayer& layer)
    : context_(&context), style_(style), palette_(context.palette(style.look)), cells_(layer.cells),
      nudges_(row_nudges(context.map(), cells_)) {
    cells_.for_each_chunk([&](Rect area, const CellGrid::Chunk&) { limits_ = limits_.united(area); });
    const RectF box = box_from_foot(context.placement());
    const double side = std::max(box.width, box.height);
    spill_ = box.united(context.reach().intersected(box.grown(side * farthest_spill_in_cells)));
    if (has_half_pixels(context.map())) spill_ = spill_.grown(2);
    as_dots_ = style.zoom < 1 && side * style.zoom < 2;
}

PointF CellPainter::foot_of(Point cell) const {
    const RectF box = context_->placement().cell_box(cell);
    return PointF{box.x, box.bottom()} + nudges_[(cell.x + cell.y) & 1];
}

Spot CellPainter::spot_of(const TileArt& art, PointF foot) const {
    return {style_.to_picture(art.cell_box().moved(foot)), art.degrees(), style_.zoom < 1};
}

template <class Visit>
void CellPainter::for_each_spot(Rect area, Visit&& visit) {
    const Placement& grid = context_->placement();
    const RectF pixels = scaled(to_real(area), 1 / style_.zoom).moved(-style_.offset);
    const RectF search = widened(pixels, negated(box_from_foot(grid)), negated(spill_));
    CellReader reader(cells_);
    for_each_run(grid, context_->map().render_order, limits_, search, [&](CellRun run) {
        const PointF first = foot_of(run.first), step = foot_of(run.first + run.step) - first;
        for (int index = 0; index < run.count; ++index) {
            const Gid gid = reader.at(run.first + run.step * index);
            if (gid.empty()) continue;
            TileArt& art = (*palette_)[gid];
            visit(art, spot_of(art, first + step * index));
        }
    });
}

void CellPainter::paint(const Target& target, std::int64_t time_ms, Painted& painted) {
    if (as_dots_) return paint_dots(target);
    for_each_spot(target.area(), [&](TileArt& art, const Spot& spot) { art.draw(target, spot, time_ms, painted); });
}

// Each pixel shows the cell under its centre, so the cost is that of the pixels however many cells there are.
void CellPainter::paint_dots(const Target& target) {
    const Placement& grid = context_->placement();
    const Rect area = target.area().intersected(enclosing(style_.to_picture(grid.pixel_bounds(limits_).grown(1))));
    const auto cell_under = [&](int x, int y) {
        return grid.cell_at(PointF{x + 0.5, y + 0.5} * (1 / style_.zoom) - style_.offset);
    };
    const bool square = grid.orientation() == Orientation::orthogonal;
    std::array<Pixel, 256> dots;
    std::array<int, dots.size()> columns;
    CellReader reader(cells_);
    for (int left = area.x; left < area.right(); left += dots.size()) {
        const int count = std::min<int>(dots.size(), area.right() - left);
        for (int index = 0; index < count; ++index)
            columns[index] = cell_under(left + index, area.y).x;
        for (int y = area.y; y < area.bottom(); ++y) {
            const int row = cell_under(left, y).y;
            for (int index = 0; index < count; ++index) {
                const Gid gid = reader.at(square ? Point{columns[index], row} : cell_under(left + index, y));
                dots[index] = gid.empty() ? 0 : (*palette_)[gid].dot();
            }
            blend_pixels(target.view({left, y, count, 1}), {dots.data(), {count, 1}}, target.blend);
        }
    }
}

void CellPainter::for_each_tile(Rect area, const TileVisitor& visit) {
    for_each_spot(area, [&](TileArt& art, const Spot& spot) {
        if (const Rect bounds = spot.bounds(); bounds.overlaps(area)) visit(art, bounds);
    });
}

void CellPainter::prepare() {
    cells_.for_each_cell([&](Point, Gid gid) { (*palette_)[gid]; });
}

void CellPainter::follow(const TileLayer& layer, std::vector<Rect>& changed) {
    constexpr std::size_t most_chunks_cell_by_cell = 16;
    const CellGrid before = std::exchange(cells_, layer.cells);
    const std::vector<Rect> differences = cells_.differences(before);
    const Placement& grid = context_->placement();
    for (const Rect cells : differences)
        limits_ = limits_.united(cells);
    const RowNudges nudges = differences.empty() ? nudges_ : row_nudges(context_->map(), cells_);
    const bool all_moved = std::exchange(nudges_, nudges) != nudges;
    for (const Rect cells : all_moved ? std::vector{limits_} : differences) {
        if (as_dots_ || all_moved || differences.size() > most_chunks_cell_by_cell)
            changed.push_back(
                enclosing(style_.to_picture(widened(grid.pixel_bounds(cells), box_from_foot(grid), spill_))));
        else
            add_changed_cells(before, cells, changed);
    }
}

void CellPainter::add_changed_cells(const CellGrid& before, Rect cells, std::vector<Rect>& changed) {
    CellReader old_cells(before), new_cells(cells_);
    for (int y = cells.y; y < cells.bottom(); ++y) {
        Rect run;
        for (int x = cells.x; x <= cells.right(); ++x) {
            const std::array gids{old_cells.at({x, y}), new_cells.at({x, y})};
            if (x < cells.right() && gids[0] != gids[1]) {
                for (const Gid gid : gids)
                    if (!gid.empty()) run = run.united(spot_of((*palette_)[gid], foot_of({x, y})).bounds());
            } else if (!run.empty()) {
                changed.push_back(std::exchange(run, {}));
            }
        }
    }
}

} // namespace gulch::render
