#include "tests/unit/platformer/levels.hpp"

#include "core/level/kinds.hpp"
#include "core/modes/platformer/rules/step.hpp"
#include "tests/support/support.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace gulch::test {
namespace {

using namespace platformer;

Physics random_physics(Random& random, Size tile) {
    Physics physics;
    physics.acceleration = random.between(2, 5);
    const int most_steps = std::min(tile.width / physics.acceleration, 4);
    physics.max_speed = physics.acceleration * random.between(1, most_steps);
    physics.friction = random.chance(50) ? 1 : random.between(2, 5);
    physics.gravity = random.between(1, 4);
    physics.jump_speed = random.chance(85) ? random.between(tile.height / 2, tile.height) : random.between(1, 4);
    physics.max_fall_speed = random.chance(85) ? random.between(4, tile.height) : random.between(1, 3);
    physics.body_width = random.between(2, random.chance(75) ? tile.width : 2 * tile.width + 2);
    physics.body_height = random.between(1, random.chance(75) ? tile.height : 2 * tile.height + 2);
    return physics;
}

void scatter_cells(Level& level, Random& random) {
    const int solids = random.below(30);
    const int platforms = random.below(25);
    const int hazards = random.chance(50) ? 0 : random.below(8);
    const int floor = random.chance(60) ? 100 : 70;
    for (int y = 0; y < level.bounds.height; ++y)
        for (int x = 0; x < level.bounds.width; ++x) {
            Cell cell;
            cell.solid = random.chance(y + 1 == level.bounds.height ? floor : solids);
            cell.platform = !cell.solid && random.chance(platforms);
            cell.hazard = !cell.solid && random.chance(hazards);
            level.cells.push_back(cell);
        }
}

} // namespace

Map platformer_map(const Drawing& rows, int tile_pixels) {
    constexpr std::string_view signs = "#=^SE";
    constexpr std::array kinds{Kind::solid, Kind::platform, Kind::hazard, Kind::start, Kind::exit};
    Map map{.size = {static_cast<int>(rows.front().size()), static_cast<int>(rows.size())},
            .tile_size = {tile_pixels, tile_pixels}};
    set_property(map.properties, mode_property, "platformer");
    Tileset tileset{.name = "kinds", .tile_size = map.tile_size};
    for (TileId id = 0; id < std::ssize(kinds); ++id)
        set_property(tileset.edit_tile(id).properties, kind_property, std::string(name_of(kinds[id])));
    map.tilesets.push_back({.tileset = tileset});

    TileLayer tiles;
    for (int y = 0; y < map.size.height; ++y)
        for (int x = 0; x < map.size.width; ++x)
            if (const std::size_t id = signs.find(rows[y][x]); id != std::string_view::npos)
                tiles.cells.set({x, y}, map.tilesets[0].gid_of(static_cast<TileId>(id)));
    map.layers.push_back({.name = "Level", .content = tiles});
    return map;
}

Level platformer_level(const Drawing& rows) {
    return must(read_level(platformer_map(rows)));
}

Level random_level(Random& random, int speeds) {
    while (true) {
        Level level{
            .bounds = {random.between(-3, 3), random.between(-3, 3), random.between(3, 10), random.between(3, 9)},
            .tile = {random.between(8, 14), random.between(8, 14)}};
        level.physics = random_physics(random, level.tile);
        if (speeds > 0) {
            level.bounds.width = std::min(level.bounds.width, 6);
            level.tile.width = speeds + random.below(4);
            level.physics.acceleration = level.physics.friction = 1;
            level.physics.max_speed = speeds;
        }
        scatter_cells(level, random);
        const auto any_cell = [&] {
            return level.bounds.origin() +
                   Point{random.below(level.bounds.width), random.below(level.bounds.height - 1)};
        };
        for (int count = random.between(1, 2); count > 0; --count) {
            Cell& cell = level.cells[level.index_of(any_cell())];
            cell.exit = true;
            cell.solid = false;
        }
        for (int y = level.bounds.y; y < level.bounds.bottom(); ++y)
            for (int x = level.bounds.x; x < level.bounds.right(); ++x)
                if (level.at({x, y}).exit) level.exits.push_back({x, y});
        level.start = any_cell();
        if (body_fits(level, start_state(level))) return level;
    }
}

} // namespace gulch::test
