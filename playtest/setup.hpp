#pragma once

#include "core/modes/canyon/rules/pool.hpp"
#include "core/modes/platformer/rules/physics.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace gulch::play {

using platformer::ticks_per_second;

constexpr std::int64_t milliseconds_of(int ticks) {
    return std::int64_t{ticks} * 1000 / ticks_per_second;
}

// How a run begins. With the map and the keys, it fixes the run.
struct Setup {
    // Canyon.
    std::uint32_t seed = 1;
    bool practice = false;           // No clock and no aliens.
    std::vector<canyon::Band> bands; // The first bands. The rest are drawn.
    std::optional<int> bullets;      // The worst luck: these, and no more while in `bands`.

    // Platformer.
    std::optional<Point> start; // A cell, in place of the map's start.

    friend bool operator==(const Setup&, const Setup&) = default;
};

} // namespace gulch::play
