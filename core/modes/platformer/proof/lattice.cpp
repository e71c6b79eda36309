#include "core/modes/platformer/proof/lattice.hpp"

#include <algorithm>

namespace gulch::platformer {
namespace {

Units leftmost_x(const Level& level) {
    const Units lowest = level.left_of(level.bounds.x) + level.physics.half_width();
    return lowest + floor_mod<Units>(start_state(level).x - lowest, level.physics.acceleration);
}

Units position_count(const Level& level) {
    const Units highest = level.left_of(level.bounds.right()) - level.physics.half_width();
    return (highest - leftmost_x(level)) / level.physics.acceleration + 1;
}

} // namespace

Halt lattice_limit(const Level& level, const Limits& limits) {
    if (level.physics.max_speed / level.physics.acceleration > limits.speed_steps) return Halt::too_fine;
    return position_count(level) > max_positions ? Halt::too_wide : Halt::none;
}

Lattice::Lattice(const Level& level)
    : level_(&level), top_speed_(level.physics.max_speed / level.physics.acceleration),
      friction_(std::min(level.physics.friction, top_speed_)), origin_(leftmost_x(level)),
      positions_(static_cast<int>(position_count(level))),
      fewest_rows_(ceil_div(level.physics.body_height, level.tile.height)), open_air_{{{0, positions_}}, {}} {
    const Rect bounds = level.bounds;
    for (int row = bounds.y; row < bounds.bottom(); ++row)
        rows_.push_back(read_row(row));
    for (int row = bounds.y; row < bounds.bottom(); ++row)
        bands_.push_back({make_band(row - fewest_rows_ + 1, row), make_band(row - fewest_rows_, row)});
    for (int row = bounds.y; row < bounds.bottom(); ++row) {
        const Units y = level.top_of(row) - 1;
        Row& here = rows_[row - bounds.y];
        here.ledges = without(common(here.floors, corridors(y)), united(hazards(y), exits(row - 1)));
    }
}

int Lattice::position_from(Units x) const {
    return static_cast<int>(
        std::clamp<Units>(ceil_div<Units>(x - origin_, level_->physics.acceleration), 0, positions_));
}

Packed Lattice::pack(const State& state) const {
    return platformer::pack(state.vx / level_->physics.acceleration, position_from(state.x));
}

std::size_t Lattice::ledge_count() const {
    std::size_t count = 0;
    for (const Row& row : rows_)
        count += row.ledges.size();
    return count;
}

Lattice::Row Lattice::read_row(int row) const {
    const Level& level = *level_;
    const int half = level.physics.half_width();
    Row masks;
    for (int column = level.bounds.x; column < level.bounds.right();) {
        const Cell cell = level.cells[level.index_of({column, row})];
        const Units left = level.left_of(column);
        while (column < level.bounds.right() && level.cells[level.index_of({column, row})] == cell)
            ++column;
        const Units right = level.left_of(column);
        const auto mark = [](Intervals& mask, bool holds, Interval interval) {
            if (holds && interval.begin < interval.end) extend(mask, interval);
        };
        const Interval touching{position_from(left - half + 1), position_from(right + half)};
        mark(masks.solids, cell.solid, touching);
        mark(masks.floors, cell.holds_feet(), touching);
        mark(masks.hazards, cell.hazard, touching);
        mark(masks.exits, cell.exit, {position_from(left), position_from(right)});
    }
    return masks;
}

Lattice::Band Lattice::make_band(int top, int bottom) const {
    Band made = open_air_;
    for (int row = top; row <= bottom; ++row) {
        made.corridors = without(made.corridors, masks(row).solids);
        add(made.hazards, masks(row).hazards);
    }
    return made;
}

const Lattice::Row& Lattice::masks(int row) const {
    const Rect bounds = level_->bounds;
    return row >= bounds.y && row < bounds.bottom() ? rows_[row - bounds.y] : empty_row_;
}

const Lattice::Band& Lattice::band(Units y) const {
    const int feet = level_->row_of(y);
    if (feet < level_->bounds.y || feet >= level_->bounds.bottom()) return open_air_;
    const int head = level_->row_of(y - level_->physics.body_height + 1);
    return bands_[feet - level_->bounds.y][feet - head + 1 - fewest_rows_];
}

} // namespace gulch::platformer
