#include "playtest/screen/screen.hpp"

#include "core/render/blit.hpp"
#include "playtest/canyon/figures.hpp"
#include "playtest/platformer/figures.hpp"
#include "playtest/screen/font.hpp"
#include "playtest/screen/hud.hpp"

#include <algorithm>
#include <chrono>

namespace gulch::play {
namespace {

constexpr int smallest_cell = 16;
constexpr Colour default_sky = rgb(0x6B93C4);
constexpr Colour redrawn_tint = rgb(0xFF2BD6, 130);

Point camera_pixel(const Game& game) {
    const Stage& stage = *game.stage();
    if (game.platformer()) return camera_of(*game.platformer(), *stage.level(), stage.screen).origin();
    const PointF place = camera_place(*game.canyon());
    return floored({place.x * stage.map.tile_size.width, place.y * stage.map.tile_size.height});
}

} // namespace

void Screen::set_stage(const SharedStage& stage) {
    stage_ = stage;
    const Map& map = stage->map;
    if (const platformer::Level* level = stage->level()) {
        zoom_ = 1;
        scenery_.reset();
        sprites_ = SpriteSet(map, Mode::platformer, player_art_size(level->physics), 1);
        unseen_exits_ = unseen_exits(map);
        Map shown = map;
        shown.background = map.background.value_or(default_sky);
        renderer_.set_map(shown);
    } else {
        const Size tile = map.tile_size;
        zoom_ = std::min(ceil_div(smallest_cell, std::min(tile.width, tile.height)),
                         max_screen_side / std::max(stage->screen.width, stage->screen.height));
        const int side = std::min(tile.width, tile.height) * zoom_;
        sprites_ = SpriteSet(map, Mode::canyon, {side, side}, zoom_);
        if (scenery_)
            scenery_->set_stage(stage);
        else
            scenery_.emplace(stage);
    }
    const Size size{stage->screen.width * zoom_, stage->screen.height * zoom_};
    if (frame_.size() != size) frame_ = Image(size);
    small_frame_ = Image(zoom_ == 1 ? Size{} : stage->screen);
}

void Screen::draw(const Game& game) {
    if (game.stage() != stage_) set_stage(game.stage());
    const auto start = std::chrono::steady_clock::now();
    if (scenery_ && scenery_->update(game.canyon()->world)) renderer_.set_map(scenery_->flat());
    camera_ = camera_pixel(game);
    renderer_.render(tile_frame().view(), camera_, milliseconds_of(game.tick()));
    finish(game);
    frame_us_ = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

void Screen::tint_redrawn(const Game& game) {
    renderer_.compose(tile_frame().view());
    for (std::size_t index = 0; index < renderer_.buffer_count(); ++index)
        for (const BufferPiece& piece : renderer_.buffer(index).redrawn)
            shade(tile_frame().view(), piece.on_screen(), redrawn_tint);
    finish(game);
}

void Screen::finish(const Game& game) {
    if (zoom_ != 1) frame_ = resized(small_frame_.view(), frame_.size());
    player_ = scenery_ ? draw_figures({frame_.view(), camera_, static_cast<double>(zoom_)}, game, *scenery_, sprites_)
                       : draw_figures(frame_.view(), camera_, game, unseen_exits_, sprites_);
    draw_hud(frame_.view(), game, player_);
}

FrameStats Screen::stats() const {
    FrameStats stats = renderer_.stats();
    stats.frame_us = frame_us_;
    return stats;
}

} // namespace gulch::play
