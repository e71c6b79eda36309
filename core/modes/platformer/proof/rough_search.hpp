#pragma once

#include "core/base/task.hpp"
#include "core/modes/platformer/rules/level.hpp"

#include <compare>
#include <functional>
#include <span>
#include <vector>

// A rough model of movement, cell by cell, that is quick enough to try every edit. It only suggests: the proof decides.
namespace gulch::platformer {

struct Edit {
    Point cell;
    bool supports = false; // Makes the cell hold feet. Otherwise it opens the cell.

    friend auto operator<=>(const Edit&, const Edit&) = default;
};

// As a daring: single steps and straight drops, which any physics can take.
inline constexpr double by_steps = 0;

struct RoughQuestion {
    std::span<const Point> footholds; // All that the player gets to now, sorted.
    Point start;
    std::span<const Point> havens; // Footholds that are as good as an exit, sorted.
    Rect area;                     // The way keeps to these cells.
    double daring = 1;             // The share of a full jump's length to count on.
    std::function<bool(Edit)> allowed;
};

// From one foothold to the next.
struct RoughHop {
    Point from;
    std::vector<Edit> edits;
};

// The way to an exit or haven with the fewest edits. Empty if there is none, or the task stops.
std::vector<RoughHop> rough_way(const Level& level, const RoughQuestion& question, const Task& task);

} // namespace gulch::platformer
