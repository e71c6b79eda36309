#include "core/modes/platformer/rules/replay.hpp"

namespace gulch::platformer {

void append(Replay& replay, Input input, int ticks) {
    if (ticks <= 0) return;
    if (replay.empty() || replay.back().input != input) replay.push_back({input, 0});
    replay.back().ticks += ticks;
}

std::int64_t tick_count(const Replay& replay) {
    std::int64_t ticks = 0;
    for (const KeyRun& run : replay)
        ticks += run.ticks;
    return ticks;
}

std::string keys_text(Input input) {
    std::string text;
    if (input.direction != 0) text += input.direction < 0 ? 'L' : 'R';
    if (input.climb != 0) text += input.climb < 0 ? 'U' : 'D';
    if (input.jump) text += 'J';
    return text;
}

std::optional<Input> parse_keys(std::string_view text) {
    const Input input{.direction = text.starts_with('R') - text.starts_with('L'),
                      .jump = text.ends_with('J'),
                      .climb = text.contains('D') - text.contains('U')};
    return keys_text(input) == text ? std::optional(input) : std::nullopt;
}

std::vector<State> states_of(const Level& level, const Replay& replay, std::optional<State> from) {
    std::vector<State> states{from.value_or(start_state(level))};
    states.reserve(tick_count(replay) + 1);
    for (const KeyRun& run : replay)
        for (int tick = 0; tick < run.ticks; ++tick)
            states.push_back(step(level, states.back(), run.input));
    return states;
}

} // namespace gulch::platformer
