#pragma once

#include "playtest/canyon/game.hpp"
#include "playtest/canyon/scenery.hpp"
#include "playtest/screen/sprites.hpp"

namespace gulch::play {

// The screen's top left corner, in cells, on its way from one step to the next.
PointF camera_place(const CanyonState& state);

// An image that shows a part of the canyon.
struct CanyonCanvas {
    ImageView target;
    Point origin;    // The map pixel at its top left corner.
    double zoom = 1; // Target pixels to a map pixel.
};

// All that stands on the ground, in order of y, and what flies above it. Returns the player's box.
Rect draw_actors(const CanyonCanvas& canvas, const Game& game, const Scenery& scenery, const SpriteSet& sprites);

} // namespace gulch::play
