#include "playtest/canyon/painter.hpp"

#include "core/base/text.hpp"
#include "playtest/canyon/actors.hpp"
#include "playtest/screen/hud.hpp"

#include <algorithm>

namespace gulch::play {
namespace {

constexpr int smallest_cell = 16; // Tiny tiles are enlarged, to have room for our sprites and the HUD.
constexpr int canyon_side = 64;
constexpr int most_bullets_drawn = 6;
constexpr int low_clock = 30;

// In the first column, where the player never stands.
void draw_bullets(const Pen& pen, int bullets, int gun) {
    Point at{hud_margin * pen.scale, pen.target.size.height - (hud_margin + font_height) * pen.scale};
    if (gun == canyon::endless_ammo) return pen.write(at, glyph::endless, ink::yellow);
    if (std::max(gun, bullets) > most_bullets_drawn)
        return pen.write(at, formatted("{}{}", glyph::bullet, bullets), bullets > 0 ? ink::yellow : ink::grey);
    for (int slot = 0; slot < std::max(gun, bullets); ++slot, at.x += 2 * pen.scale)
        pen.write(at, glyph::bullet, slot < bullets ? ink::yellow : ink::grey);
}

} // namespace

void CanyonPainter::set_playable(const SharedPlayable& playable, TileRenderer&) {
    const int side = std::min(playable->map.tile_size.width, playable->map.tile_size.height);
    zoom = std::min(ceil_div(smallest_cell, side),
                    max_screen_side / std::max(playable->screen.width, playable->screen.height));
    sprites = SpriteSet(playable->map, Mode::canyon, {side * zoom, side * zoom}, zoom);
    if (scenery)
        scenery->set_playable(playable);
    else
        scenery.emplace(playable);
}

Point CanyonPainter::prepare(const Game& game, TileRenderer& tiles) {
    const auto& state = *game.state_as<CanyonState>();
    if (scenery->update(state.world)) tiles.set_map(scenery->flat());
    const PointF place = camera_place(state);
    const Size tile = game.playable()->map.tile_size;
    return floored({place.x * tile.width, place.y * tile.height});
}

Rect CanyonPainter::draw_over(ImageView frame, Point camera, const Game& game) {
    return draw_actors({frame, camera, static_cast<double>(zoom)}, game, *scenery, sprites);
}

void CanyonPainter::draw_hud(ImageView frame, const Game& game, Rect player) const {
    const CanyonState& state = *game.state_as<CanyonState>();
    const Pen pen{frame, std::max(1, std::min(frame.size.width, frame.size.height) / canyon_side)};
    const int edge = hud_margin * pen.scale;
    const bool alarm = state.clock <= low_clock && (game.over() || state.tick / 15 % 2 == 0);
    if (!game.setup().practice)
        pen.write({edge, edge}, formatted("{}{}", glyph::clock, state.clock), alarm ? ink::red : ink::white);
    pen.write({frame.size.width - edge, edge}, formatted("{}{}", state.score, glyph::star), ink::yellow,
              Pen::Align::right);
    draw_bullets(pen, state.bullets, game.playable()->rules_as<canyon::Pool>()->ammo);

    if (game.over())
        return draw_banner(
            pen, player, {{"GAME OVER", ink::red}, {formatted("SCORE {}", state.score), ink::yellow}, {restart_hint}});
    // Over the top row only, since the designer wants to see what blocks the way.
    const Stuck how = state.tick < state.busy_until ? Stuck::no : stuck(state);
    if (how == Stuck::no) return;
    shade(frame, {0, 0, frame.size.width, (2 * hud_line_height - 1) * pen.scale}, rgb(0x10162B));
    pen.write({frame.size.width / 2, edge}, "STUCK!", ink::red, Pen::Align::centre);
    pen.write({frame.size.width / 2, edge + (hud_line_height - 1) * pen.scale},
              how == Stuck::walled_in ? "NO WAY ON" : "NO BULLETS", ink::white, Pen::Align::centre);
}

} // namespace gulch::play
