#include "playtest/canyon/actors.hpp"

#include "core/base/text.hpp"
#include "core/render/draw_map.hpp"
#include "playtest/screen/font.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::play {
namespace {

using canyon::Move;

constexpr int bump_ticks = 4;
constexpr int flash_ticks = 3;
constexpr int burst_ticks = 16;
constexpr int sparkle_ticks = 16;
constexpr int descent_ticks = 24;
constexpr double bullet_cells_a_tick = 0.6;
constexpr double hover = 0.7;         // Of a saucer, in cells above the ground.
constexpr double gun_side = 5.0 / 16; // From the middle of the player, in cells.
constexpr double art_side = 16;

PointF direction_of(Move move) {
    return {move == Move::left ? -1.0 : move == Move::right ? 1.0 : 0.0, move == Move::forward ? -1.0 : 0.0};
}

// How much of a step that began at `since` is still to go, from 1 to 0.
double step_left(int tick, int since) {
    return std::max(0.0, 1 - (tick - since + 1.0) / move_ticks);
}

PointF walker_place(const CanyonState& state) {
    const double left = state.action.done ? step_left(state.tick, state.action.since) : 0;
    return to_real(state.world.player) - direction_of(state.action.move) * left;
}

PointF alien_place(const Alien& alien, int tick) {
    return to_real(alien.place) + to_real(alien.came_from - alien.place) * step_left(tick, alien.since);
}

PointF raised(Point place, double cells) {
    return to_real(place) - PointF{0, cells};
}

struct Actors {
    const CanyonCanvas& canvas;
    const Game& game;
    const Scenery& scenery;
    const SpriteSet& sprites;
    const CanyonState& state = *game.state_as<CanyonState>();
    SizeF tile = to_real(game.playable()->map.tile_size);

    // Rounded in map pixels, as the camera is, so that the two move as one.
    Point feet_of(PointF place) const {
        const PointF corner = to_real(floored({place.x * tile.width, place.y * tile.height}) - canvas.origin);
        return floored((corner + PointF{tile.width / 2, tile.height}) * canvas.zoom);
    }

    Rect put(Sprite sprite, PointF place, int age, bool mirrored = false) const {
        return sprites.draw(canvas.target, sprite, feet_of(place), milliseconds_of(age), mirrored);
    }

    bool blinks_on(int period) const { return state.tick / period % 2 == 0; }

    Rect player() const {
        const Action& action = state.action;
        const int age = state.tick - action.since;
        PointF place = walker_place(state);
        if (state.tick < state.hurt_until || game.over()) {
            if (!game.over()) place.x += (blinks_on(3) ? 1 : -1) / art_side;
            return put(Sprite::hurt, place, state.tick);
        }
        if (age >= move_ticks) return put(Sprite::player, place, state.tick);
        if (!action.done && age < bump_ticks) place += direction_of(action.move) * (1 / art_side);
        if (action.move == Move::shoot) return put(Sprite::shoot, place, age);
        return put(action.move == Move::forward ? Sprite::walk : Sprite::sidestep, place, age,
                   action.move == Move::left);
    }

    void row(int y) const {
        if (const auto upright = scenery.upright().find(y); upright != scenery.upright().end())
            draw_map(canvas.target, upright->second, to_real(canvas.origin), canvas.zoom,
                     {.time_ms = milliseconds_of(state.tick)});
        for (const Scenery::StandIn& thing : scenery.stand_ins())
            if (thing.place.y == y) put(thing.sprite, to_real(thing.place), state.tick);
        for (const Point soda : state.sodas)
            if (soda.y == y) put(Sprite::soda, raised(soda, blinks_on(20) ? 0 : 1 / art_side), state.tick);
        for (const Alien& alien : state.aliens) {
            if (std::max(alien.place.y, alien.came_from.y) != y) continue;
            if (alien.doing == Alien::Doing::walking)
                put(Sprite::alien, alien_place(alien, state.tick), state.tick);
            else if (alien.landed() || blinks_on(5))
                put(alien.landed() ? Sprite::alien : Sprite::marker, to_real(alien.place), state.tick);
        }
    }

    void saucer(const Alien& alien) const {
        const int age = state.tick - alien.since;
        const double to_landing = (warning_ticks - age) / double{descent_ticks};
        if (alien.doing == Alien::Doing::landing && to_landing < 1)
            put(Sprite::saucer, raised(alien.place, to_landing * to_landing * 2), age);
        if (alien.doing != Alien::Doing::abducting) return;
        const Point top = feet_of(raised(alien.place, 1)), feet = feet_of(to_real(alien.place));
        const int reach = (feet.y - top.y) * 3 / 8;
        shade(canvas.target, Rect::from_edges(top.x - reach, top.y, top.x + reach, feet.y),
              rgb(0x9DFFB0, blinks_on(4) ? 150 : 90));
        put(Sprite::saucer, raised(alien.place, hover + 2 * step_left(state.tick, alien.since)), age);
    }

    void show_amount(const Effect& effect, int age) const {
        const Pen pen{canvas.target, std::max(1, static_cast<int>(tile.height * canvas.zoom / art_side))};
        const bool is_time = effect.type == Effect::Type::time;
        const Colour colour = !is_time ? ink::yellow : effect.amount < 0 ? ink::red : ink::green;
        pen.write(feet_of(raised(effect.place, 1.4 + 0.5 * age / effect_ticks)),
                  formatted("{:+}{}", effect.amount, is_time ? glyph::clock : glyph::star), colour, Pen::Align::centre);
    }

    void show(const Effect& effect) const {
        const int age = state.tick - effect.since;
        const double flown = 0.5 + age * bullet_cells_a_tick;
        switch (effect.type) {
        case Effect::Type::shot:
            if (flown < effect.amount) put(Sprite::bullet, raised(effect.place, flown) + PointF{gun_side, 0}, age);
            if (age < flash_ticks) put(Sprite::flash, raised(effect.place, 0.8) + PointF{gun_side, 0}, age);
            break;
        case Effect::Type::burst:
            if (age < burst_ticks) put(Sprite::burst, to_real(effect.place), age);
            break;
        case Effect::Type::sparkle:
            if (age < sparkle_ticks)
                put(Sprite::sparkle, raised(effect.place, age / (2 * art_side)), age, blinks_on(4));
            break;
        case Effect::Type::getaway: put(Sprite::saucer, raised(effect.place, hover + age * age / 150.0), age); break;
        case Effect::Type::points:
        case Effect::Type::time: show_amount(effect, age); break;
        }
    }
};

} // namespace

PointF camera_place(const CanyonState& state) {
    const Action& action = state.action;
    const double behind = action.done ? step_left(state.tick, action.since) * (state.camera - action.camera_before) : 0;
    return {state.camera - behind, walker_place(state).y - sight};
}

Rect draw_actors(const CanyonCanvas& canvas, const Game& game, const Scenery& scenery, const SpriteSet& sprites) {
    const Actors actors{canvas, game, scenery, sprites};
    const CanyonState& state = actors.state;
    // Tall things reach into view from the rows below it.
    const int first_row = floor_to_int(canvas.origin.y / actors.tile.height);
    const int rows = floor_to_int(canvas.target.size.height / (actors.tile.height * canvas.zoom)) + screen_cells;
    const int player_row = floor_to_int(std::ceil(walker_place(state).y));
    Rect player;
    for (int y = first_row; y <= first_row + rows; ++y) {
        actors.row(y);
        if (y == player_row) player = actors.player();
    }
    for (const Alien& alien : state.aliens)
        actors.saucer(alien);
    if (game.over()) return player;
    for (const Effect& effect : state.effects)
        actors.show(effect);
    return player;
}

} // namespace gulch::play
