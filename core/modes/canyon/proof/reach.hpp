#pragma once

// Where a player can get to. Any band can be the first, and the start row opens all of its columns, so no band
// further up is ever entered in more ways. That is why one band, and the row above it, decides worlds of any length.

#include "core/base/task.hpp"
#include "core/modes/canyon/proof/shapes.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace gulch::canyon {

// The limit of one search for pockets. A step is one walk through part of a band.
inline constexpr std::int64_t max_search_steps = 100'000'000;

// How much more a search may do. Counting steps, not time, gives one answer on every machine.
class Effort {
public:
    explicit Effort(const Task& task, std::int64_t steps = max_search_steps)
        : task_(&task), left_(task.should_stop() ? -1 : steps) {}

    // False once the steps are used up or the task is stopped.
    bool spend(std::int64_t steps = 1) {
        left_ -= steps;
        since_poll_ += steps;
        if (since_poll_ >= 1024) {
            since_poll_ = 0;
            if (task_->should_stop()) left_ = -1;
        }
        return !exhausted();
    }
    void limit_to(std::int64_t steps) { left_ = std::min(left_, steps); }
    bool exhausted() const { return left_ < 0; }

private:
    const Task* task_;
    std::int64_t left_;
    std::int64_t since_poll_ = 0;
};

// The rows in which a player may walk in from either side.
struct SideEntries {
    Bits left = 0;
    Bits right = 0;
};

// The columns in which a player can stand in the row below `y`, within these lanes.
Bits standing_below(const Shapes& shapes, const Band& band, Lanes lanes, int y, SideEntries sides = {});

// Cells of one row to step forward into.
struct Goal {
    int y = 0;
    Bits entry = 0;
    Bits shut = 0; // Cells of that row, in lanes not yet chosen, that must not be open.
};

// Finds neighbours that let a player reach a goal, without trying every band. It knows for each lane the rows in
// which some neighbour might hand the player over, and gives up on a choice that fails even with all that help.
class Reach {
public:
    explicit Reach(const Shapes& shapes);

    // What it knows stays an upper bound while cells only turn solid.
    const Shapes& shapes() const { return *shapes_; }
    // False only if no choice of the other lanes reaches the goal.
    bool is_possible(const Band& band, Lanes chosen, const Goal& goal) const;
    // Whether the chosen lanes reach the goal whatever the others are.
    bool is_certain(const Band& band, Lanes chosen, const Goal& goal) const { return reaches(band, chosen, goal, {}); }
    // Chooses the other lanes so that the goal is reached. False if none do, or the effort runs out.
    bool complete(Band& band, Lanes chosen, const Goal& goal, Effort& effort) const;

private:
    SideEntries sides_of(Lanes lanes) const { return {sides_[lanes.first].left, sides_[lanes.last].right}; }
    bool reaches(const Band& band, Lanes chosen, const Goal& goal, SideEntries sides) const;
    bool fits(int region, int lane, const Goal& goal) const;
    bool fill_rest(Band& band, Lanes chosen, const Goal& goal) const;

    const Shapes* shapes_;
    std::vector<SideEntries> sides_; // By lane.
};

} // namespace gulch::canyon
