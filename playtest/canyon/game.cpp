#include "playtest/canyon/game.hpp"

#include "core/render/placement.hpp"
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

CanyonState::CanyonState(const canyon::Pool& pool, const Setup& setup)
    : world(pool), band_random(setup.seed), luck(std::uint64_t{setup.seed} + 1),
      alien_random(std::uint64_t{setup.seed} + 2), bullets(setup.bullets && pool.ammo > 0 ? *setup.bullets : pool.ammo),
      camera(world.player.x - 1), next_alien(first_alien_tick) {
    roll_bands(*this, pool, setup);
}

Result<std::unique_ptr<GameState>> start_canyon(const Playable& playable, const Setup& setup) {
    const auto& pool = *playable.rules_as<canyon::Pool>();
    if (!fits(pool, setup.bands)) return fail("the replay was made for other regions or lanes");
    return std::make_unique<CanyonState>(pool, setup);
}

bool CanyonState::is_bare(Point place) const {
    return world.at(place).empty() && !std::ranges::contains(sodas, place);
}

bool CanyonState::take(Kind kind, Point place) {
    if (!world.at(place).has(kind)) return false;
    world.set(place, world.at(place).without(kind));
    return true;
}

void CanyonState::advance(const Playable& playable, const Setup& setup, Keys keys) {
    const auto& pool = *playable.rules_as<canyon::Pool>();
    std::erase_if(effects, [&](const Effect& effect) { return tick - effect.since >= effect_ticks; });
    // Only once a step is over, since the row behind stays in view until then.
    if (tick == busy_until) roll_bands(*this, pool, setup);
    if (const auto move = move_of(keys); move && tick >= busy_until) Turn{*this, pool, setup}.make(*move);
    if (setup.practice) return;
    advance_aliens(*this);
    if (tick % ticks_per_second == 0) --clock;
    clock = std::max(clock, 0);
}

bool CanyonState::follow_edit(const Playable& old_map, const Playable& new_map, const Setup& setup) {
    const auto &before = *old_map.rules_as<canyon::Pool>(), &after = *new_map.rules_as<canyon::Pool>();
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
    std::erase_if(sodas, [&](Point soda) { return !world.is_open(soda); });
    if (before.ammo != after.ammo) bullets = after.ammo;
    return true;
}

Ending CanyonState::ending() const {
    Ending end{tick, status(), {world.player.x, world.player.y}, score, bullets};
    end.add_to_hash(tick, world.player.x, world.player.y, busy_until, bullets, clock, score);
    end.add_to_hash(camera, hurt_until, next_alien);
    end.add_to_hash(band_random.state(), luck.state(), alien_random.state());
    for (int y = world.player.y; world.in_live_band({0, y - 1}); --y)
        for (int x = 0; x < world.band_size().width; ++x)
            end.add_to_hash(world.at({x, y}).bits, world.at({x, y - 1}).bits);
    for (const Point soda : sodas)
        end.add_to_hash(soda.x, soda.y);
    for (const Alien& alien : aliens)
        end.add_to_hash(alien.place.x, alien.place.y, alien.doing, alien.since);
    return end;
}

std::optional<RectF> CanyonState::player_on_map(const Playable& playable) const {
    const auto box = [&](Point cell) { return Placement(playable.map).cell_box(cell); };
    return world.map_cell(*playable.rules_as<canyon::Pool>(), world.player).transform(box);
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
