#pragma once

#include "core/modes/canyon/rules/pool.hpp"

#include <string>
#include <vector>

namespace gulch::canyon {

// Each is its letter in a replay.
enum class Move : char { left = 'L', right = 'R', forward = 'F', shoot = 'S' };

// A walk from the start row through given bands. Every shot has a bullet and is at the cell directly ahead.
struct Replay {
    std::vector<Band> bands; // Bottom first.
    std::string moves;       // Letters of Move.

    friend bool operator==(const Replay&, const Replay&) = default;
};

} // namespace gulch::canyon
