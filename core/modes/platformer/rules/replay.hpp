#pragma once

#include "core/modes/platformer/rules/step.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gulch::platformer {

// The same keys, held for some ticks.
struct KeyRun {
    Input input;
    int ticks = 0;

    friend bool operator==(KeyRun, KeyRun) = default;
};
using Replay = std::vector<KeyRun>;

// Lengthens the last run if it has the same keys.
void append(Replay& replay, Input input, int ticks = 1);
std::int64_t tick_count(const Replay& replay);

// "L" or "R" or neither, then "U" or "D" or neither, then "J" for jump.
std::string keys_text(Input input);
std::optional<Input> parse_keys(std::string_view text);

// The start state, then the state after each tick.
std::vector<State> states_of(const Level& level, const Replay& replay, std::optional<State> from = {});

} // namespace gulch::platformer
