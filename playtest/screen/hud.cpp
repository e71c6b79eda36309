#include "playtest/screen/hud.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <initializer_list>

namespace gulch::play {

void draw_banner(const Pen& pen, Rect player, std::initializer_list<BannerLine> lines) {
    const Size size = pen.target.size;
    const int height = (static_cast<int>(lines.size()) * hud_line_height + hud_margin) * pen.scale;
    const int head = std::clamp(player.y, 0, size.height), feet = std::clamp(player.bottom(), 0, size.height);
    const int below_figures = hud_line_height * pen.scale;
    int y = head >= size.height - feet ? (below_figures + head - height) / 2 : (feet + size.height - height) / 2;
    shade(pen.target, {0, y, size.width, height}, rgb(0x10162B, 215));
    y += (hud_margin + 1) * pen.scale;
    for (const BannerLine& line : lines) {
        pen.write({size.width / 2, y}, line.text, line.colour, Pen::Align::centre);
        y += hud_line_height * pen.scale;
    }
}

void draw_timer_hud(ImageView frame, const Game& game, Rect player) {
    const Pen pen{frame, std::max(1, std::min(frame.size.width / 160, frame.size.height / 110))};
    const std::string time = time_text(game.tick(), game.playable()->tick_rate);
    const Point corner{2 * hud_margin * pen.scale, 2 * hud_margin * pen.scale};
    const std::string timer = formatted("{} {}", glyph::clock, time);
    const Rect box = Rect::at(corner, {pen.width_of(timer), font_height * pen.scale});
    if (box.grown(corner.x).overlaps(player))
        pen.write({frame.size.width - corner.x, corner.y}, timer, ink::white, Pen::Align::right);
    else
        pen.write(corner, timer);

    if (game.status() == Status::won)
        draw_banner(pen, player, {{"YOU MADE IT!", ink::green}, {time, ink::yellow}, {restart_hint}});
    if (game.status() == Status::dead) draw_banner(pen, player, {{"YOU BIT THE DUST", ink::red}, {restart_hint}});
}

std::string time_text(int ticks, int tick_rate) {
    const int seconds = ticks / tick_rate;
    return formatted("{}:{:02}.{:02}", seconds / 60, seconds % 60, ticks % tick_rate * 100 / tick_rate);
}

} // namespace gulch::play
