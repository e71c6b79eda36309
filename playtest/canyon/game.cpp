#include "playtest/canyon/game.hpp"

#include "playtest/canyon/aliens.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace gulch::play {
namespace {

using canyon::Move;

constexpr int cow_points = 10;
constexpr int cow_time = 5;
constexpr int soda_time = 35;
constexpr int step_cost = 3;
constexpr int soda_percent = 55;
constexpr int ammo_percent = 25;

bool fits(const canyon::Pool& pool, const std::vector<canyon::Band>& bands) {
    const auto is_region = [&](int number) { return number >= 0 && std::cmp_less(number, pool.regions.size()); };
    return std::ranges::all_of(bands, [&](const canyon::Band& band) {
        return std::cmp_equal(band.size(), pool.lanes) && std::ranges::all_of(band, is_region);
    });
}

// The player's band and the next, or more where bands are too low to fill the screen.
void roll_bands(CanyonState& state, const canyon::Pool& pool, const Setup& setup) {
    canyon::World& world = state.world;
    while (world.first_band() < world.band_at(world.player))
        world.drop_band();
    const std::size_t alive = 1 + ceil_div(screen_cells, world.band_size().height);
    while (world.bands().size() < alive) {
        const std::size_t number = world.first_band() + world.bands().size();
        world.add_band(pool,
                       number < setup.bands.size() ? setup.bands[number] : canyon::draw_band(pool, state.band_random));
    }
    std::erase_if(state.sodas, [&](Point soda) { return !world.in_live_band(soda); });
}

std::optional<Move> move_of(Keys keys) {
    if (keys.shoot) return Move::shoot;
    if (keys.forward) return Move::forward;
    if (keys.left) return Move::left;
    if (keys.right) return Move::right;
    return std::nullopt;
}

// The rules of one tick.
struct Turn {
    CanyonState& state;
    const canyon::Pool& pool;
    const Setup& setup;

    bool finds_ammo() const {
        return !setup.bullets || std::cmp_greater_equal(state.world.band_at(state.world.player), setup.bands.size());
    }

    void gain_time(int time) const {
        if (!setup.practice) state.clock += time;
    }

    void put_ammo(Point place) const { state.world.set(place, state.world.at(place).with(Kind::ammo)); }

    void pick_up() const {
        const Point place = state.world.player;
        if (state.take(Kind::cow, place)) {
            state.score += cow_points;
            gain_time(cow_time);
            state.show(Effect::Type::sparkle, place);
            state.show(Effect::Type::points, place, cow_points);
        }
        if (finds_ammo() && state.take(Kind::ammo, place)) {
            state.bullets = pool.ammo;
            state.show(Effect::Type::sparkle, place);
        }
        if (std::erase(state.sodas, place) > 0) {
            gain_time(soda_time);
            state.show(Effect::Type::sparkle, place);
            if (!setup.practice) state.show(Effect::Type::time, place, soda_time);
        }
    }

    bool walk(Move move) const {
        if (!canyon::step(state.world, move).moved) return false;
        const int x = state.world.player.x;
        state.camera = std::clamp(state.camera, x - (screen_cells - 2), x - 1);
        gain_time(-step_cost);
        pick_up();
        return true;
    }

    void break_open(Point place) const {
        state.show(Effect::Type::burst, place);
        const int roll = state.luck.below(100);
        if (roll < soda_percent)
            state.sodas.push_back(place);
        else if (roll < soda_percent + ammo_percent && finds_ammo())
            put_ammo(place);
    }

    bool shoot() const {
        if (state.bullets == 0) return false;
        if (state.bullets != canyon::endless_ammo) --state.bullets;
        canyon::World& world = state.world;
        const auto stops_bullet = [&](Point place) {
            return !world.is_open(place) || world.at(place).has(Kind::cow) || has_landed_alien(state, place);
        };
        int range = 1;
        while (range < sight && !stops_bullet(world.player + canyon::ahead * range))
            ++range;
        const Point target = world.player + canyon::ahead * range;
        state.show(Effect::Type::shot, world.player, range);
        if (has_landed_alien(state, target))
            shoot_alien(state, target);
        else if (canyon::step(world, Move::shoot, range).broken)
            break_open(target);
        return true;
    }

    // In the farthest row in sight, so that it scrolls into view.
    void offer_ammo() const {
        if (state.bullets != 0 || pool.ammo == 0 || !finds_ammo()) return;
        const Point player = state.world.player;
        std::vector<Point> places;
        for (int y = player.y - sight; y < player.y; ++y)
            for (int x = player.x - 1; x <= player.x + 1; ++x) {
                if (state.world.at({x, y}).has(Kind::ammo)) return;
                if (y == player.y - sight && state.is_bare({x, y})) places.push_back({x, y});
            }
        if (places.empty()) return;
        const Point place = places[state.luck.below(static_cast<int>(places.size()))];
        put_ammo(place);
        state.show(Effect::Type::sparkle, place);
    }

    void make(Move move) const {
        state.action = {.move = move, .since = state.tick, .camera_before = state.camera};
        state.action.done = move == Move::shoot ? shoot() : walk(move);
        if (!state.action.done) return;
        state.busy_until = state.tick + move_ticks;
        offer_ammo();
    }
};

} // namespace

Result<CanyonState> start_canyon(const canyon::Pool& pool, const Setup& setup) {
    if (!fits(pool, setup.bands)) return fail("the replay was made for other regions or lanes");
    const std::uint64_t seed = setup.seed;
    CanyonState state{.world = canyon::World(pool),
                      .band_random = Random(seed),
                      .luck = Random(seed + 1),
                      .alien_random = Random(seed + 2),
                      .bullets = setup.bullets && pool.ammo > 0 ? *setup.bullets : pool.ammo,
                      .next_alien = first_alien_tick};
    state.camera = state.world.player.x - 1;
    roll_bands(state, pool, setup);
    return state;
}

void advance(CanyonState& state, const canyon::Pool& pool, const Setup& setup, Keys keys) {
    ++state.tick;
    std::erase_if(state.effects, [&](const Effect& effect) { return state.tick - effect.since >= effect_ticks; });
    // Only once a step is over, since the row behind stays in view until then.
    if (state.tick == state.busy_until) roll_bands(state, pool, setup);
    if (const auto move = move_of(keys); move && state.tick >= state.busy_until) Turn{state, pool, setup}.make(*move);
    if (setup.practice) return;
    advance_aliens(state);
    if (state.tick % ticks_per_second == 0) --state.clock;
    state.clock = std::max(state.clock, 0);
}

bool follow_edit(CanyonState& state, const canyon::Pool& before, const canyon::Pool& after, const Setup& setup) {
    canyon::World& world = state.world;
    if (before.band_size() != after.band_size() || !fits(after, world.bands()) || !fits(after, setup.bands))
        return false;
    for (int band = 0; std::cmp_less(band, world.bands().size()); ++band) {
        const Rect area = world.band_area(world.first_band() + band);
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x) {
                const KindSet kinds = original_kinds(world, after, {x, y});
                if (kinds != original_kinds(world, before, {x, y})) world.set({x, y}, kinds);
            }
    }
    std::erase_if(state.sodas, [&](Point soda) { return !world.is_open(soda); });
    if (before.ammo != after.ammo) state.bullets = after.ammo;
    return true;
}

KindSet original_kinds(const canyon::World& world, const canyon::Pool& pool, Point place) {
    const auto cell = world.map_cell(pool, place);
    if (!cell) return {};
    const canyon::Band& band = world.bands()[world.band_at(place) - world.first_band()];
    return pool.regions[band[place.x / pool.region_size.width]].at(*cell);
}

Stuck stuck(const CanyonState& state) {
    const canyon::World& world = state.world;
    Point first = world.player;
    while (world.is_open(first - Point{1, 0}))
        --first.x;
    bool has_bullet = state.bullets != 0;
    bool has_breakable = false;
    for (Point place = first; place == world.player || world.is_open(place); ++place.x) {
        if (world.is_open(place + canyon::ahead)) return Stuck::no;
        has_breakable |= world.at(place + canyon::ahead).has(Kind::breakable);
        has_bullet |= world.at(place).has(Kind::ammo) && place != world.player;
    }
    if (!has_breakable) return Stuck::walled_in;
    return has_bullet ? Stuck::no : Stuck::out_of_bullets;
}

Setup from_region(Setup setup, const canyon::Pool& pool, int region) {
    Random random(setup.seed);
    canyon::Band band = canyon::draw_band(pool, random);
    band[canyon::World(pool).player.x / pool.region_size.width] = region;
    setup.bands = {std::move(band)};
    setup.bullets.reset();
    return setup;
}

} // namespace gulch::play
