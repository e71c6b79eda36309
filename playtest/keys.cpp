#include "playtest/keys.hpp"

#include "core/modes/platformer/rules/replay.hpp"

namespace gulch::play {

std::string keys_text(Keys keys) {
    std::string text;
    if (keys.left) text += 'L';
    if (keys.right) text += 'R';
    if (keys.forward) text += 'F';
    if (keys.shoot) text += 'S';
    if (keys.jump) text += 'J';
    return text;
}

std::optional<Keys> parse_keys(std::string_view text, Mode mode) {
    if (mode == Mode::platformer) return platformer::parse_keys(text).transform(keys_of);
    const Keys keys{.left = text == "L", .right = text == "R", .forward = text == "F", .shoot = text == "S"};
    return keys_text(keys) == text ? std::optional(keys) : std::nullopt;
}

Keys keys_of(platformer::Input input) {
    return {.left = input.direction < 0, .right = input.direction > 0, .jump = input.jump};
}

platformer::Input input_of(Keys keys) {
    return {.direction = int{keys.right} - int{keys.left}, .jump = keys.jump};
}

} // namespace gulch::play
