#pragma once

#include "playtest/canyon/scenery.hpp"
#include "playtest/mode.hpp"

#include <optional>

namespace gulch::play {

class CanyonPainter final : public Painter {
public:
    void set_playable(const SharedPlayable& playable, TileRenderer& tiles) override;
    Point prepare(const Game& game, TileRenderer& tiles) override;
    Rect draw_over(ImageView frame, Point camera, const Game& game) override;
    void draw_hud(ImageView frame, const Game& game, Rect player) const override;

    std::optional<Scenery> scenery;
};

} // namespace gulch::play
