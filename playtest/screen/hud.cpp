#include "playtest/screen/hud.hpp"

#include "core/base/text.hpp"
#include "playtest/canyon/game.hpp"
#include "playtest/screen/font.hpp"

#include <algorithm>
#include <initializer_list>

namespace gulch::play {
namespace {

using Align = Pen::Align;

constexpr int margin = 2; // In font pixels, as is the next.
constexpr int line_height = font_height + 4;
constexpr int canyon_side = 64;
constexpr int most_bullets_drawn = 6;
constexpr int low_clock = 30;
constexpr std::string_view restart_hint = "PRESS R";

struct Line {
    std::string_view text;
    Colour colour = ink::white;
};

// In the middle of the larger space, above the player or below.
void draw_banner(const Pen& pen, Rect player, std::initializer_list<Line> lines) {
    const Size size = pen.target.size;
    const int height = (static_cast<int>(lines.size()) * line_height + margin) * pen.scale;
    const int head = std::clamp(player.y, 0, size.height), feet = std::clamp(player.bottom(), 0, size.height);
    const int below_figures = line_height * pen.scale;
    int y = head >= size.height - feet ? (below_figures + head - height) / 2 : (feet + size.height - height) / 2;
    shade(pen.target, {0, y, size.width, height}, rgb(0x10162B, 215));
    y += (margin + 1) * pen.scale;
    for (const Line& line : lines) {
        pen.write({size.width / 2, y}, line.text, line.colour, Align::centre);
        y += line_height * pen.scale;
    }
}

// In the first column, where the player never stands.
void draw_bullets(const Pen& pen, int bullets, int gun) {
    Point at{margin * pen.scale, pen.target.size.height - (margin + font_height) * pen.scale};
    if (gun == canyon::endless_ammo) return pen.write(at, glyph::endless, ink::yellow);
    if (std::max(gun, bullets) > most_bullets_drawn)
        return pen.write(at, formatted("{}{}", glyph::bullet, bullets), bullets > 0 ? ink::yellow : ink::grey);
    for (int slot = 0; slot < std::max(gun, bullets); ++slot, at.x += 2 * pen.scale)
        pen.write(at, glyph::bullet, slot < bullets ? ink::yellow : ink::grey);
}

void draw_canyon_hud(ImageView frame, const Game& game, Rect player) {
    const CanyonState& state = *game.canyon();
    const Pen pen{frame, std::max(1, std::min(frame.size.width, frame.size.height) / canyon_side)};
    const int edge = margin * pen.scale;
    const bool alarm = state.clock <= low_clock && (game.over() || state.tick / 15 % 2 == 0);
    if (!game.setup().practice)
        pen.write({edge, edge}, formatted("{}{}", glyph::clock, state.clock), alarm ? ink::red : ink::white);
    pen.write({frame.size.width - edge, edge}, formatted("{}{}", state.score, glyph::star), ink::yellow, Align::right);
    draw_bullets(pen, state.bullets, game.playable()->pool()->ammo);

    if (game.over())
        return draw_banner(
            pen, player, {{"GAME OVER", ink::red}, {formatted("SCORE {}", state.score), ink::yellow}, {restart_hint}});
    // Over the top row only, since the designer wants to see what blocks the way.
    const Stuck how = state.tick < state.busy_until ? Stuck::no : stuck(state);
    if (how == Stuck::no) return;
    shade(frame, {0, 0, frame.size.width, (2 * line_height - 1) * pen.scale}, rgb(0x10162B));
    pen.write({frame.size.width / 2, edge}, "STUCK!", ink::red, Align::centre);
    pen.write({frame.size.width / 2, edge + (line_height - 1) * pen.scale},
              how == Stuck::walled_in ? "NO WAY ON" : "NO BULLETS", ink::white, Align::centre);
}

void draw_platformer_hud(ImageView frame, const Game& game, Rect player) {
    const Pen pen{frame, std::max(1, std::min(frame.size.width / 160, frame.size.height / 110))};
    const std::string time = time_text(game.tick());
    const Point corner{2 * margin * pen.scale, 2 * margin * pen.scale};
    const std::string timer = formatted("{} {}", glyph::clock, time);
    const Rect box = Rect::at(corner, {pen.width_of(timer), font_height * pen.scale});
    if (box.grown(corner.x).overlaps(player))
        pen.write({frame.size.width - corner.x, corner.y}, timer, ink::white, Align::right);
    else
        pen.write(corner, timer);

    if (game.status() == Status::won)
        draw_banner(pen, player, {{"YOU MADE IT!", ink::green}, {time, ink::yellow}, {restart_hint}});
    if (game.status() == Status::dead) draw_banner(pen, player, {{"YOU BIT THE DUST", ink::red}, {restart_hint}});
}

} // namespace

std::string time_text(int ticks) {
    const int seconds = ticks / ticks_per_second;
    return formatted("{}:{:02}.{:02}", seconds / 60, seconds % 60, ticks % ticks_per_second * 100 / ticks_per_second);
}

void draw_hud(ImageView frame, const Game& game, Rect player) {
    if (game.canyon())
        draw_canyon_hud(frame, game, player);
    else
        draw_platformer_hud(frame, game, player);
}

} // namespace gulch::play
