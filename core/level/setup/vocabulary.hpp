#pragma once

#include "core/level/kinds.hpp"
#include "core/level/setup/clues.hpp"

#include <optional>
#include <string>

namespace gulch::setup {

// What the words of a clue usually mean in a game of some mode.
struct Meaning {
    Kind kind = Kind::none;
    std::string reason;
    std::string doubt; // Why the clue is too weak to go by. Empty for a clear one.
};

std::optional<Meaning> meaning_of(const Clue& clue, Mode mode);

} // namespace gulch::setup
