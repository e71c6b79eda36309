#include "playtest/platformer/actors.hpp"

#include "playtest/screen/font.hpp"

#include <algorithm>

namespace gulch::play {
namespace {

Sprite pose_of(const PlatformerState& state) {
    const platformer::State& body = state.body;
    if (body.status == platformer::Status::dead) return Sprite::fall;
    if (body.landed || state.tick == 0) return body.vx == 0 ? Sprite::idle : Sprite::run;
    return body.vy < 0 ? Sprite::jump : Sprite::fall;
}

} // namespace

Size player_art_size(const platformer::Physics& physics) {
    // The figure fills seven eighths of its cell. The small art is 16 pixels tall, and the large 32, doubled.
    const int wanted = std::clamp(physics.body_height / platformer::units_per_pixel * 8 / 7, 4, 1024);
    const int side = wanted < 12 ? wanted : wanted < 24 ? 16 : (wanted + 16) / 32 * 32;
    return {side, side};
}

std::vector<Point> unseen_exits(const Map& map) {
    std::vector<Point> exits;
    for (const Mark& mark : read_marks(map).value_or(std::vector<Mark>{}))
        if (mark.kind == Kind::exit && find_object(map, mark.object)->gid.empty())
            exits.push_back(floored({mark.box.centre().x, mark.box.y}));
    return exits;
}

Rect draw_actors(ImageView frame, Point camera, const Game& game, const std::vector<Point>& exits,
                  const SpriteSet& sprites) {
    const PlatformerState& state = *game.platformer();
    const Pen pen{frame, std::max(1, game.playable()->map.tile_size.width / 16)};
    for (const Point exit : exits)
        pen.write(exit - camera + Point{0, state.tick / 20 % 2 * pen.scale}, "EXIT", ink::green, Pen::Align::centre);
    return sprites.draw(frame, pose_of(state), feet_pixel(state) - camera + Point{0, 1}, milliseconds_of(state.tick),
                        state.faces_left);
}

} // namespace gulch::play
