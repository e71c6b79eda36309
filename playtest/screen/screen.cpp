#include "playtest/screen/screen.hpp"

#include "core/render/blit.hpp"
#include "playtest/canyon/actors.hpp"
#include "playtest/platformer/actors.hpp"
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
    const Playable& playable = *game.playable();
    if (game.platformer()) return camera_of(*game.platformer(), *playable.level(), playable.screen).origin();
    const PointF place = camera_place(*game.canyon());
    return floored({place.x * playable.map.tile_size.width, place.y * playable.map.tile_size.height});
}

} // namespace

void Screen::set_playable(const SharedPlayable& playable) {
    playable_ = playable;
    const Map& map = playable->map;
    if (const platformer::Level* level = playable->level()) {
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
                         max_screen_side / std::max(playable->screen.width, playable->screen.height));
        const int side = std::min(tile.width, tile.height) * zoom_;
        sprites_ = SpriteSet(map, Mode::canyon, {side, side}, zoom_);
        if (scenery_)
            scenery_->set_playable(playable);
        else
            scenery_.emplace(playable);
    }
    const Size size{playable->screen.width * zoom_, playable->screen.height * zoom_};
    if (frame_.size() != size) frame_ = Image(size);
    small_frame_ = Image(zoom_ == 1 ? Size{} : playable->screen);
}

void Screen::draw(const Game& game) {
    if (game.playable() != playable_) set_playable(game.playable());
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
    player_ = scenery_ ? draw_actors({frame_.view(), camera_, static_cast<double>(zoom_)}, game, *scenery_, sprites_)
                       : draw_actors(frame_.view(), camera_, game, unseen_exits_, sprites_);
    draw_hud(frame_.view(), game, player_);
}

FrameStats Screen::stats() const {
    FrameStats stats = renderer_.stats();
    stats.frame_us = frame_us_;
    return stats;
}

} // namespace gulch::play
