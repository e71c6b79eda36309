#pragma once

// Canyons drawn as text: '#' is solid, 'o' breakable, 'c' a cow, '?' a tile without a kind and '.' empty.

#include "core/base/random.hpp"
#include "core/map/map.hpp"

#include <string>
#include <vector>

namespace gulch::test {

// Rows from the top.
using Sketch = std::vector<std::string>;

inline constexpr Gid cactus{1}, barrel{2}, cow{3}, pebble{4};

inline Object marked_object(std::string kind, RectF box) {
    Object object{.position = box.origin(), .size = box.size()};
    set_property(object.properties, "gulch.kind", std::move(kind));
    return object;
}

inline MapTileset kinds_tileset() {
    Tileset tileset{.name = "kinds", .tile_size = {16, 16}, .declared_tile_count = 4, .declared_columns = 4};
    tileset.image.picture = Picture::from_image(Image({64, 16}, 0xFF40A040));
    TileId id = 0;
    for (const char* kind : {"solid", "breakable", "cow"})
        set_property(tileset.edit_tile(id++).properties, "gulch.kind", kind);
    return {.tileset = std::move(tileset)};
}

// The regions stand side by side on layer 0, with 16-pixel tiles; their objects are on layer 1.
inline Map canyon_map(const std::vector<Sketch>& regions, int lanes, int ammo = 6) {
    const Size size{static_cast<int>(regions[0][0].size()), static_cast<int>(regions[0].size())};
    Map map{.size = {size.width * static_cast<int>(regions.size()), size.height}, .tile_size = {16, 16}};
    set_property(map.properties, "gulch.mode", "canyon");
    set_property(map.properties, "gulch.lanes", std::to_string(lanes), PropertyType::integer);
    set_property(map.properties, "gulch.ammo", std::to_string(ammo), PropertyType::integer);
    map.tilesets.push_back(kinds_tileset());
    TileLayer tiles;
    ObjectGroup frames;
    int left = 0;
    for (const Sketch& region : regions) {
        for (int y = 0; y < size.height; ++y)
            for (int x = 0; x < size.width; ++x)
                tiles.cells.set({left + x, y},
                                {static_cast<std::uint32_t>(std::string_view(".#oc?").find(region[y][x]))});
        Object frame = marked_object("region", {left * 16.0, 0, size.width * 16.0, size.height * 16.0});
        frame.id = map.next_object_id++;
        frames.objects.edit().emplace_back(std::move(frame));
        left += size.width;
    }
    map.layers.push_back({.id = 1, .name = "Level", .content = std::move(tiles)});
    map.layers.push_back({.id = 2, .name = "Regions", .content = std::move(frames)});
    return map;
}

inline Object& region_object(Map& map, int number) {
    return map.layers[1].objects()->objects.edit()[number].edit();
}

inline std::vector<Sketch> random_regions(Random& random, int count, Size size, int solid_percent,
                                          int breakable_percent) {
    std::vector<Sketch> regions(count, Sketch(size.height, std::string(size.width, '.')));
    for (Sketch& region : regions)
        for (std::string& row : region)
            for (char& cell : row)
                if (const int roll = random.below(100); roll < solid_percent + breakable_percent)
                    cell = roll < solid_percent ? '#' : 'o';
    return regions;
}

} // namespace gulch::test
