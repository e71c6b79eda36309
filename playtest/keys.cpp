#include "playtest/keys.hpp"

#include "playtest/mode.hpp"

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
    const Keys keys{text.contains('L'), text.contains('R'), text.contains('F'), text.contains('S'), text.contains('J')};
    return keys_text(keys) == text && play_row(mode).allows(keys) ? std::optional(keys) : std::nullopt;
}

} // namespace gulch::play
