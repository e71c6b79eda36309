#pragma once

#include "core/base/image.hpp"
#include "playtest/game.hpp"

#include <string>

namespace gulch::play {

// 754 gives "0:12.56".
std::string time_text(int ticks);

// Figures along the edges, and the screens for a run that is over or stuck. They keep clear of `player`.
void draw_hud(ImageView frame, const Game& game, Rect player);

} // namespace gulch::play
