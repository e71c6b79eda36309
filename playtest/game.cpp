#include "playtest/game.hpp"

#include "playtest/mode.hpp"

#include <utility>

namespace gulch::play {

std::string keys_text(Keys keys) {
    std::string text;
    if (keys.left) text += 'L';
    if (keys.right) text += 'R';
    if (keys.up) text += 'U';
    if (keys.down) text += 'D';
    if (keys.forward) text += 'F';
    if (keys.shoot) text += 'S';
    if (keys.jump) text += 'J';
    return text;
}

std::optional<Keys> parse_keys(std::string_view text, Mode mode) {
    const Keys keys{text.contains('L'), text.contains('R'), text.contains('F'), text.contains('S'),
                    text.contains('J'), text.contains('U'), text.contains('D')};
    return keys_text(keys) == text && play_row(mode).allows(keys) ? std::optional(keys) : std::nullopt;
}

std::string_view name_of(Status status) {
    return std::array{"playing", "won", "dead", "out-of-time"}[std::to_underlying(status)];
}

Result<Game> Game::start(SharedPlayable playable, const Setup& setup) {
    GULCH_LET(state, play_row(playable->mode).start(*playable, setup));
    return Game(std::move(playable), setup, std::move(state));
}

void Game::advance(Keys keys) {
    if (over()) return;
    ++state_->tick;
    state_->advance(*playable_, *setup_, keys);
}

bool Game::follow_edit(SharedPlayable playable) {
    if (playable->mode != playable_->mode || !state_->follow_edit(*playable_, *playable, *setup_)) return false;
    playable_ = std::move(playable);
    return true;
}

} // namespace gulch::play
