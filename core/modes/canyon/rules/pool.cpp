#include "core/modes/canyon/rules/pool.hpp"

#include "core/base/text.hpp"
#include "core/level/kind_reader.hpp"
#include "core/level/resolved.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace gulch::canyon {
namespace {

using Objects = std::map<ObjectKey, const Object*>;

Objects objects_by_key(const Map& map) {
    Objects objects;
    for (const PlacedLayer& placed : placed_layers(map))
        if (const ObjectGroup* group = placed.layer->objects())
            for (const Shared<Object>& object : *group->objects)
                objects.emplace(object->key, &*object);
    return objects;
}

std::unexpected<Error> refuse(const Object& object, std::string_view role, std::string_view fault) {
    return fail(formatted("{} ({}) {}", role, name_of(object), fault), {}, object.origin.line);
}

std::string role_of(std::size_t number) {
    return formatted("region {}", number);
}

Result<std::vector<Region>> regions_of(const Map& map, const std::vector<Mark>& marks, const Objects& objects) {
    std::vector<Region> regions;
    for (const Mark& mark : marks) {
        if (mark.kind != Kind::region) continue;
        const Object& object = *objects.at(mark.object);
        const auto weight = real_setting(effective_properties(map, object), weight_property, 1);
        if (!weight) return refuse(object, role_of(regions.size()), "has a bad weight: " + weight.error().cause);
        regions.push_back({mark.object, object.name, *weight, mark.cells, {}, mark.line});
    }
    return regions;
}

Result<> check_rectangle(const Map& map, const Mark& mark, const Object& object, std::string_view role) {
    if (object.shape != Shape::rectangle || mark.box.empty())
        return refuse(object, role, "must be a rectangle with a width and a height");
    const auto on_line = [](double pixel, int cell, int side) { return std::abs(pixel - 1.0 * cell * side) < 1e-4; };
    const Size tile = map.tile_size;
    if (!on_line(mark.box.x, mark.cells.x, tile.width) || !on_line(mark.box.right(), mark.cells.right(), tile.width) ||
        !on_line(mark.box.y, mark.cells.y, tile.height) ||
        !on_line(mark.box.bottom(), mark.cells.bottom(), tile.height) || std::fmod(object.rotation, 90) != 0)
        return refuse(object, role,
                      formatted("is off the grid: its edges must lie on the lines of the {} x {} pixel cells",
                                tile.width, tile.height));
    if (!map.infinite && !Rect::at({}, map.size).contains(mark.cells))
        return refuse(object, role, "reaches outside the map");
    return {};
}

// The floor never blocks, so an untidy one is no reason to refuse a check.
std::optional<Rect> floor_cells(const Map& map, const Mark& mark) {
    const Rect cells = map.infinite ? mark.cells : mark.cells.intersected(Rect::at({}, map.size));
    if (cells.empty()) return std::nullopt;
    return Rect{cells.x, cells.y, std::min(cells.width, max_band_side), std::min(cells.height, max_band_side)};
}

Result<> place_rectangles(const Map& map, const std::vector<Mark>& marks, const Objects& objects, Pool& pool) {
    std::size_t number = 0;
    for (const Mark& mark : marks) {
        const Object& object = *objects.at(mark.object);
        if (mark.kind == Kind::floor && !pool.floor) pool.floor = floor_cells(map, mark);
        if (mark.kind != Kind::region) continue;
        const std::string role = role_of(number);
        GULCH_TRY(check_rectangle(map, mark, object, role));
        if (number == 0) pool.region_size = mark.cells.size();
        if (mark.cells.size() != pool.region_size)
            return refuse(object, role,
                          formatted("is {} x {} cells, but region 0 is {} x {}, and all must have one size",
                                    mark.cells.width, mark.cells.height, pool.region_size.width,
                                    pool.region_size.height));
        const double weight = pool.regions[number++].weight;
        if (weight < 0) return refuse(object, role, formatted("has the negative weight {}", weight));
        if (weight > max_weight) return refuse(object, role, formatted("has a weight above {}", max_weight));
    }
    return {};
}

Result<int> ranged_setting(const Map& map, std::string_view name, int fallback, int least, int most) {
    GULCH_LET(value, whole_setting(map.properties, name, fallback));
    if (value >= least && value <= most) return static_cast<int>(value);
    return fail(formatted("{} is {}, but must be from {} to {}", name, value, least, with_commas(most)), {},
                find_property(map.properties, name)->origin.line);
}

Result<> check_whole(const Map& map, const Pool& pool, const Objects& objects) {
    if (pool.regions.empty())
        return fail(formatted("the canyon has no regions: add a rectangle object whose {} is region", kind_property),
                    {}, map.origin.line);
    const Object& first = *objects.at(pool.regions.front().object);
    if (std::ranges::none_of(pool.regions, &Region::in_use))
        return refuse(first, role_of(0), "has weight 0, like every other, so no region is in use");
    const Size size = pool.region_size;
    if (size.height > max_band_side || size.width > max_band_side / pool.lanes)
        return refuse(first, role_of(0),
                      formatted("is {0} x {1} cells. With {2}, a band is larger than the limit of {3} x {3} cells",
                                size.width, size.height, count_of(pool.lanes, "lane"), max_band_side));
    if (area(size) * std::ssize(pool.regions) > max_game_cells)
        return fail(formatted("the regions hold more than the limit of {}", count_of(max_game_cells, "cell")), {},
                    map.origin.line);
    return {};
}

Result<> read_cells(KindReader& reader, Pool& pool) {
    for (Region& region : pool.regions) {
        GULCH_LET(kinds, reader.read(region.cells, Mode::canyon));
        for (KindSet& cell : kinds)
            if (pool.ammo == 0 && cell.has(Kind::breakable)) cell = cell.without(Kind::breakable).with(Kind::solid);
        region.kinds = std::move(kinds);
    }
    return {};
}

} // namespace

std::vector<int> Pool::numbers_in_use() const {
    std::vector<int> numbers;
    for (int number = 0; number < std::ssize(regions); ++number)
        if (regions[number].in_use()) numbers.push_back(number);
    return numbers;
}

Result<std::vector<Region>> list_regions(const Map& map) {
    if (!map.home.is_resolved) return read_resolved(map, list_regions);
    GULCH_LET(marks, read_marks(map));
    return regions_of(map, marks, objects_by_key(map));
}

Result<Pool> read_pool(const Map& map) {
    if (!map.home.is_resolved) return read_resolved(map, read_pool);
    GULCH_LET(mode, mode_of(map));
    if (mode != Mode::canyon) return fail("the map is not a canyon", {}, map.origin.line);
    GULCH_LET(reader, KindReader::of(map));
    const Objects objects = objects_by_key(map);
    GULCH_LET(regions, regions_of(map, reader.marks(), objects));
    GULCH_LET(lanes, ranged_setting(map, lanes_property, Pool{}.lanes, 1, max_band_side));
    GULCH_LET(ammo, ranged_setting(map, ammo_property, Pool{}.ammo, endless_ammo, max_ammo));
    Pool pool{.regions = std::move(regions), .lanes = lanes, .ammo = ammo};
    GULCH_TRY(place_rectangles(map, reader.marks(), objects, pool));
    GULCH_TRY(check_whole(map, pool, objects));
    GULCH_TRY(read_cells(reader, pool));
    if (!reader.declared().has(Kind::solid) && !reader.declared().has(Kind::breakable))
        return fail(formatted("no tile, layer or object has the {} solid or breakable, so nothing would block a player",
                              kind_property),
                    {}, map.origin.line);
    return pool;
}

bool is_named(const Region& region, int number) {
    return !region.name.empty() && lowered(region.name) != role_of(number);
}

std::string region_title(const Pool& pool, int number) {
    const Region& region = pool.regions[number];
    return is_named(region, number) ? formatted("{} \"{}\"", role_of(number), region.name) : role_of(number);
}

RegionDraw::RegionDraw(const Pool& pool) {
    double total = 0;
    for (const Region& region : pool.regions)
        totals_.push_back(total += region.weight);
}

int RegionDraw::next(Random& random) const {
    const double target = std::min(random.fraction() * totals_.back(), std::nextafter(totals_.back(), 0));
    return static_cast<int>(std::ranges::upper_bound(totals_, target) - totals_.begin());
}

double RegionDraw::chance_of(int number) const {
    return (totals_[number] - (number > 0 ? totals_[number - 1] : 0)) / totals_.back();
}

Band draw_band(const Pool& pool, Random& random) {
    const RegionDraw draw(pool);
    Band band(pool.lanes);
    std::ranges::generate(band, [&] { return draw.next(random); });
    return band;
}

} // namespace gulch::canyon
