#pragma once

#include "core/modes/platformer/proof/budget.hpp"
#include "core/modes/platformer/proof/intervals.hpp"
#include "core/modes/platformer/rules/step.hpp"

#include <array>
#include <compare>

namespace gulch::platformer {

// The vertical half of a state. Each tick in the air leads to a greater phase, so one ordered sweep covers a flight.
struct Phase {
    int vy = 0;
    Units y = 0;
    bool landed = false;

    friend auto operator<=>(const Phase&, const Phase&) = default;
};
inline Phase phase_of(const State& state) {
    return {state.vy, state.y, state.landed};
}

// Why the proof cannot take this level on, if it cannot.
Halt lattice_limit(const Level& level, const Limits& limits);

// A level as masks of positions. x only ever moves by whole steps of the acceleration, so the positions are numbered:
// 0 is the leftmost at which the body is inside the map.
class Lattice {
public:
    // The level must outlive the lattice, and be within the limits.
    explicit Lattice(const Level& level);

    const Level& level() const { return *level_; }
    // In steps.
    int top_speed() const { return top_speed_; }
    int friction() const { return friction_; }

    Units x_of(Packed position) const { return origin_ + position * level_->physics.acceleration; }
    // The first position at or after `x`, or one past the last.
    int position_from(Units x) const;
    Packed pack(const State& state) const;

    // For a body with its feet at `y`: where it is in no solid, and where it touches a hazard.
    IntervalSpan corridors(Units y) const { return band(y).corridors; }
    IntervalSpan hazards(Units y) const { return band(y).hazards; }
    // Where the body is over a platform or solid of the row, under a solid of it, or has its middle in an exit of it.
    IntervalSpan floors(int row) const { return masks(row).floors; }
    IntervalSpan ceilings(int row) const { return masks(row).solids; }
    IntervalSpan exits(int row) const { return masks(row).exits; }
    // Where a run can go on with the feet at `y`, on the row below.
    IntervalSpan ledges(Units y) const { return masks(level_->row_of(y) + 1).ledges; }
    std::size_t ledge_count() const;

private:
    struct Band {
        Intervals corridors;
        Intervals hazards;
    };
    struct Row {
        Intervals solids;
        Intervals floors;
        Intervals hazards;
        Intervals exits;
        Intervals ledges;
    };

    Row read_row(int row) const;
    Band make_band(int top, int bottom) const;
    const Row& masks(int row) const;
    const Band& band(Units y) const;

    const Level* level_;
    int top_speed_;
    int friction_;
    Units origin_;
    int positions_;
    int fewest_rows_; // That the body lies in. It lies in these or in one more.
    std::vector<Row> rows_;
    std::vector<std::array<Band, 2>> bands_; // By the row of the feet.
    Row empty_row_;
    Band open_air_;
};

} // namespace gulch::platformer
