#pragma once

#include "core/base/random.hpp"
#include "core/modes/canyon/rules/world.hpp"

#include <optional>
#include <vector>

namespace gulch::play {

inline constexpr int screen_cells = 4;         // The screen's side. The player is in its bottom row.
inline constexpr int sight = screen_cells - 1; // The rows ahead of the player.
inline constexpr int move_ticks = 8;
inline constexpr int warning_ticks = 60;   // From an alien's marker to its landing.
inline constexpr int abduction_ticks = 90; // How long an alien needs for a cow.
inline constexpr int hurt_ticks = 40;
inline constexpr int effect_ticks = 36;
inline constexpr int starting_clock = 180;

struct Alien {
    enum class Doing { landing, walking, abducting };

    Point place;
    Point came_from;
    Doing doing = Doing::landing;
    int since = 0; // The tick at which it appeared, last moved or reached its cow.

    bool landed() const { return doing != Doing::landing; }
    friend bool operator==(const Alien&, const Alien&) = default;
};

// Something that happened a moment ago. It is shown, and changes nothing.
struct Effect {
    enum class Type { shot, burst, sparkle, getaway, points, time };

    Type type = Type::sparkle;
    Point place;
    int amount = 0; // Points, time, or the cells that a shot flew.
    int since = 0;

    friend bool operator==(const Effect&, const Effect&) = default;
};

// The player's latest move, for the animation.
struct Action {
    canyon::Move move = canyon::Move::forward;
    bool done = false; // If not, it met a wall or an empty gun.
    int since = -effect_ticks;
    int camera_before = 0;

    friend bool operator==(const Action&, const Action&) = default;
};

struct CanyonState {
    canyon::World world;
    Random band_random;
    Random luck;
    Random alien_random;
    int tick = 0;
    int busy_until = 0;
    int bullets = 0; // Or canyon::endless_ammo.
    int clock = starting_clock;
    int score = 0;
    int camera = 0; // The screen's first column.
    int hurt_until = 0;
    int next_alien = 0; // A tick.
    std::vector<Point> sodas;
    std::vector<Alien> aliens;
    Action action;
    std::vector<Effect> effects;

    void show(Effect::Type type, Point place, int amount = 0) { effects.push_back({type, place, amount, tick}); }
    // Open, with nothing lying in it.
    bool is_bare(Point place) const;
    // Whether the place had it.
    bool take(Kind kind, Point place);
    Rect screen() const { return {camera, world.player.y - sight, screen_cells, screen_cells}; }

    friend bool operator==(const CanyonState&, const CanyonState&) = default;
};

} // namespace gulch::play
