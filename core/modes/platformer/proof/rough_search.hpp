#pragma once

#include "core/base/task.hpp"
#include "core/modes/platformer/rules/level.hpp"

#include <compare>
#include <functional>
#include <vector>

// A rough model of movement, cell by cell, that is quick enough to try every edit. It only suggests: the proof decides.
namespace gulch::platformer {

struct Edit {
    Point cell;
    bool supports = false; // Makes the cell hold feet. Otherwise it opens the cell.

    friend auto operator<=>(const Edit&, const Edit&) = default;
};

struct RoughQuestion {
    std::vector<Point> footholds; // All that the player gets to now, sorted.
    Point start;
    std::vector<Point> havens; // Footholds that are as good as an exit, sorted.
    double daring = 1;         // The share of a full jump's length to count on.
    std::function<bool(Edit)> allowed;
};

// Finds the way to an exit or haven with the fewest edits, and returns those up to its first new ground. Empty if
// there is no way, or the task stops.
std::vector<Edit> suggest_edits(const Level& level, const RoughQuestion& question, const Task& task);

} // namespace gulch::platformer
