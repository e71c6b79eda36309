#pragma once

#include "playtest/game.hpp"
#include "playtest/screen/sprites.hpp"

#include <vector>

namespace gulch::play {

// The built-in player's size for a body: whole multiples of the art, wherever one is near.
Size player_art_size(const platformer::Physics& physics);
// The tops of the exits that are plain shapes, and so show nothing. In map pixels.
std::vector<Point> unseen_exits(const Map& map);

// Returns the player's box. `camera` is the map pixel at the frame's top left corner.
Rect draw_actors(ImageView frame, Point camera, const Game& game, const std::vector<Point>& exits,
                  const SpriteSet& sprites);

} // namespace gulch::play
