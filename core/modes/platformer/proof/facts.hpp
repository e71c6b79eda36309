#pragma once

#include "core/modes/platformer/rules/replay.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gulch::platformer {

// How near a player gets to an exit that cannot be reached.
struct Approach {
    State state;
    Point exit;
    UnitPoint gap; // From the feet to the nearest unit of that exit.
    Replay replay; // Ends in `state`.
};

// Between two cells that the feet are in.
struct Leap {
    Point from;
    Point to;

    friend bool operator==(Leap, Leap) = default;
};

// How far one speed can be lowered, in units a tick, with the rest of the physics as it is.
struct Slack {
    int now = 0;
    int weakest = 0;                   // The level is safe with every speed down to this, and not with the next.
    std::optional<Leap> first_failure; // None if the level is safe however low it is.
    bool opens_trap = false;           // It can still be won then, and both ends of the leap are the trap.

    double share() const { return 1 - static_cast<double>(weakest) / now; }
};
struct Margin {
    Slack jump;
    Slack run;
};

// What a proof learned besides its findings.
struct Facts {
    Physics physics;
    Size tile;                   // In units.
    bool default_physics = true; // The map sets none of its own.

    std::optional<bool> exit_reachable; // Unknown if the proof was cut short.
    Replay route;                       // Wins on its last tick.
    std::vector<UnitPoint> route_path;  // The feet at the start and after each tick of the route.
    std::optional<Approach> closest;    // Only where the exit cannot be reached.
    std::optional<Margin> margin;       // Only on request.

    std::vector<Point> footholds;      // Sorted.
    std::vector<RectF> flight;         // Where the feet can be, in map pixels, for shading. No two overlap.
    std::vector<RectF> partial_shapes; // Marked tiles and objects whose collision shape is not their box, in pixels.
    std::vector<std::string> ignored_classes; // Of objects that have no kind.

    // Reachable states of runs that have not ended.
    std::uint64_t states = 0;
    std::uint64_t landed_states = 0;
};

} // namespace gulch::platformer
