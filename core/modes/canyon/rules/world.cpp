#include "core/modes/canyon/rules/world.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <utility>

namespace gulch::canyon {
namespace {

Step walk(World& world, Point direction) {
    if (!world.is_open(world.player + direction)) return {};
    world.player += direction;
    return {.moved = true};
}

Step shoot(World& world, int range) {
    for (int distance = 1; distance <= range; ++distance) {
        const Point place = world.player + ahead * distance;
        if (world.is_open(place)) continue;
        if (!world.at(place).has(Kind::breakable)) break;
        world.set(place, world.at(place).without(Kind::breakable));
        return {.broken = place};
    }
    return {};
}

} // namespace

World::World(const Pool& pool, const std::vector<Band>& bands)
    : player{pool.band_size().width / 2, 0}, band_size_(pool.band_size()) {
    for (const Band& band : bands)
        add_band(pool, band);
}

void World::add_band(const Pool& pool, const Band& band) {
    bands_.push_back(band);
    const int width = pool.region_size.width;
    for (int row = band_size_.height - 1; row >= 0; --row)
        for (const int number : band) {
            const auto first = pool.regions[number].kinds.begin() + row * width;
            cells_.insert(cells_.end(), first, first + width);
        }
}

void World::drop_band() {
    bands_.erase(bands_.begin());
    cells_.erase(cells_.begin(), cells_.begin() + area(band_size_));
    ++first_band_;
}

bool World::in_live_band(Point place) const {
    if (place.x < 0 || place.x >= band_size_.width) return false;
    const int index = band_at(place) - first_band_;
    return index >= 0 && std::cmp_less(index, bands_.size());
}

std::size_t World::index_of(Point place) const {
    return static_cast<std::size_t>(-place.y - 1 - first_band_ * band_size_.height) * band_size_.width + place.x;
}

KindSet World::at(Point place) const {
    if (in_live_band(place)) return cells_[index_of(place)];
    return place.y == 0 && place.x >= 0 && place.x < band_size_.width ? KindSet{} : KindSet::of(Kind::solid);
}

std::optional<Point> World::map_cell(const Pool& pool, Point place) const {
    if (!in_live_band(place)) return std::nullopt;
    const Size size = pool.region_size;
    const Region& region = pool.regions[bands_[band_at(place) - first_band_][place.x / size.width]];
    return region.cells.origin() + Point{place.x % size.width, floor_mod(place.y, size.height)};
}

Step step(World& world, Move move, int range) {
    switch (move) {
    case Move::left: return walk(world, {-1, 0});
    case Move::right: return walk(world, {1, 0});
    case Move::forward: return walk(world, ahead);
    case Move::shoot: return shoot(world, range);
    }
    return {};
}

Result<World> run_replay(const Pool& pool, const Replay& replay) {
    const auto is_region = [&](int number) { return number >= 0 && std::cmp_less(number, pool.regions.size()); };
    for (const Band& band : replay.bands)
        if (std::cmp_not_equal(band.size(), pool.lanes) || !std::ranges::all_of(band, is_region))
            return fail("the replay was made for other regions or lanes");
    World world(pool, replay.bands);
    for (std::size_t index = 0; index < replay.moves.size(); ++index) {
        const Step done = step(world, static_cast<Move>(replay.moves[index]));
        if (!done.moved && !done.broken) return fail(formatted("move {} of the replay is blocked", index + 1));
    }
    return world;
}

} // namespace gulch::canyon
