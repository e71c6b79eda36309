#include "tests/unit/canyon/plain_search.hpp"

#include "tests/support/canyons.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gulch::canyon {

void PrintTo(const PocketKey& key, std::ostream* out) {
    *out << name_of(key.kind) << (key.seam ? " at a seam" : "");
    for (const Point cell : key.cells)
        *out << " [" << cell.x << ", " << cell.y << "]";
}

void PrintTo(const BandCounts& counts, std::ostream* out) {
    *out << counts.trap << " traps, " << counts.ammo_trap << " ammo traps, " << counts.either << " either";
}

namespace {

template <class T>
std::vector<std::vector<T>> all_sequences(const std::vector<T>& items, int length) {
    if (length == 0) return {{}};
    std::vector<std::vector<T>> sequences;
    for (const std::vector<T>& shorter : all_sequences(items, length - 1))
        for (const T& item : items)
            sequences.emplace_back(shorter).push_back(item);
    return sequences;
}

std::vector<Point> walk_span(World& world) {
    while (step(world, Move::left).moved) {
    }
    std::vector<Point> span{world.player};
    while (step(world, Move::right).moved)
        span.push_back(world.player);
    return span;
}

} // namespace

std::vector<Band> all_bands(const Pool& pool) {
    return all_sequences(pool.numbers_in_use(), pool.lanes);
}

std::optional<PocketKey> pocket_around(const Pool& pool, World world) {
    PocketKey key{.seam = world.player.y % pool.region_size.height == 0};
    std::set<Point> cells;
    for (const Point place : walk_span(world)) {
        world.player = place;
        if (step(world, Move::forward).moved) return std::nullopt;
        if (step(world, Move::shoot).broken) key.kind = FindingKind::ammo_trap;
        cells.insert(*world.map_cell(pool, place.y == 0 ? place + ahead : place));
    }
    if (key.kind == FindingKind::ammo_trap && pool.ammo == endless_ammo) return std::nullopt;
    key.cells.assign(cells.begin(), cells.end());
    return key;
}

std::set<PocketKey> pockets_of_world(const Pool& pool, const std::vector<Band>& bands) {
    const World untouched(pool, bands);
    const int top = -pool.region_size.height * static_cast<int>(bands.size());
    std::set<PocketKey> pockets;
    std::set<Point> seen;
    std::vector<World> entered{untouched};
    while (!entered.empty()) {
        World world = std::move(entered.back());
        entered.pop_back();
        if (world.player.y == top) continue;
        if (const auto pocket = pocket_around(pool, world)) pockets.insert(*pocket);
        for (const Point place : walk_span(world)) {
            if (!seen.insert(place).second) continue;
            World next = untouched;
            next.player = place;
            step(next, Move::shoot);
            if (step(next, Move::forward).moved) entered.push_back(std::move(next));
        }
    }
    return pockets;
}

std::set<PocketKey> pockets_of_all_worlds(const Pool& pool, int length) {
    std::set<PocketKey> pockets;
    for (const std::vector<Band>& bands : all_sequences(all_bands(pool), length))
        pockets.merge(pockets_of_world(pool, bands));
    return pockets;
}

BandCounts plain_counts(const Pool& pool) {
    BandCounts counts;
    for (const Band& band : all_bands(pool)) {
        bool trap = false, ammo_trap = false;
        for (const PocketKey& key : pockets_of_world(pool, {band}))
            if (!key.seam) (key.kind == FindingKind::trap ? trap : ammo_trap) = true;
        counts.add({trap, ammo_trap, trap || ammo_trap}, 1);
    }
    return counts;
}

std::set<PocketKey> keys_of(const Report& report) {
    std::set<PocketKey> keys;
    for (const Finding& finding : report.findings)
        keys.insert({finding.cells, finding.kind, finding.seam});
    return keys;
}

Map random_canyon(Random& random, int most_bands, Size largest_region) {
    const int lanes = random.between(1, std::min(6, static_cast<int>(std::log2(most_bands))));
    const int count = random.between(1, std::min(9, static_cast<int>(std::pow(most_bands + 0.5, 1.0 / lanes))));
    const Size size{random.between(1, largest_region.width), random.between(1, largest_region.height)};
    const int solid = random.between(0, 50), breakable = random.between(0, 30);
    const int ammo = std::array{6, 6, 1, 0, endless_ammo}[random.below(5)];
    const bool one_is_off = random.chance(20);
    Map map = test::canyon_map(test::random_regions(random, count + one_is_off, size, solid, breakable), lanes, ammo);
    if (one_is_off) set_property(test::region_object(map, random.below(count + 1)).properties, weight_property, "0");
    return map;
}

} // namespace gulch::canyon
