#include "tests/unit/render/maps.hpp"

#include "core/render/blit.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace gulch::test {
namespace {

constexpr int tiles_in_a_sheet = 6;

void add_sheet(Map& map, Image image, Size tile_size) {
    Tileset tileset{.tile_size = tile_size};
    tileset.image.picture = Picture::from_image(std::move(image));
    map.tilesets.push_back({.first_gid = next_first_gid(map), .tileset = tileset});
}

void add_random_sheet(Random& random, Map& map, Size tile) {
    add_sheet(map, random_image(random, {tile.width * tiles_in_a_sheet, tile.height}), tile);
    Tileset& tileset = map.tilesets.back().tileset.edit();
    tileset.edit_tile(0).animation = {{1, random.between(20, 90)}, {2, random.between(20, 90)}, {0, 30}};
    if (random.chance(30)) tileset.tile_offset = {random.between(-20, 20), random.between(-20, 20)};
    tileset.render_at_grid_size = random.chance(10);
    tileset.preserve_aspect = random.chance(20);
}

// One more than there are, so that some are missing.
Gid random_gid(Random& random) {
    const auto flags = static_cast<std::uint32_t>(random.chance(25) ? random.below(16) : 0) << 28;
    return {flags | static_cast<std::uint32_t>(random.between(1, 2 * tiles_in_a_sheet + 1))};
}

Point random_cell(Random& random, const Map& map) {
    const Point cell{random.below(map.size.width), random.below(map.size.height)};
    return map.infinite ? cell - Point{7, 5} : cell;
}

Object random_object(Random& random) {
    Object object = tile_object(random_gid(random).bits, {random.fraction() * 200, random.below(50) * 4.0});
    if (random.chance(30)) object.size = {random.fraction() * 50, random.fraction() * 50};
    if (random.chance(30)) object.rotation = random.below(24) * 15;
    if (random.chance(20)) object.opacity = 0.5;
    return object;
}

Layer random_layer(Random& random, const Map& map) {
    Layer layer;
    if (const int kind = random.below(6); kind == 0) {
        ImageLayer image = image_layer(random_image(random, {random.between(1, 150), random.between(1, 90)}));
        image.repeat_x = random.chance(60);
        image.repeat_y = random.chance(40);
        layer.content = image;
    } else if (kind == 1) {
        ObjectGroup group{.draw_order = random.chance(50) ? DrawOrder::index : DrawOrder::top_down};
        for (int count = random.below(40); count > 0; --count)
            group.objects.edit().emplace_back(random_object(random));
        layer.content = group;
    } else {
        for (int count = random.below(400); count > 0; --count)
            layer.tiles()->cells.set(random_cell(random, map), random_gid(random));
    }
    if (random.chance(25)) layer.opacity = random.fraction();
    if (random.chance(15)) layer.tint = rgb(static_cast<std::uint32_t>(random.next()), 200);
    if (random.chance(25)) layer.offset = {random.between(-60, 60) / 2.0, random.between(-60, 60) / 2.0};
    if (random.chance(25)) layer.parallax = {random.below(7) / 4.0, random.below(7) / 4.0};
    if (random.chance(10)) layer.blend = static_cast<BlendMode>(random.below(13));
    return layer;
}

void edit_objects(Random& random, std::vector<Shared<Object>>& objects) {
    const auto any = [&] { return objects.begin() + random.below(static_cast<int>(objects.size())); };
    switch (objects.empty() ? 0 : random.below(4)) {
    case 0: objects.emplace_back(random_object(random)); break;
    case 1: objects.erase(any()); break;
    case 2: any()->edit().position += {9, -13}; break;
    default: std::iter_swap(any(), objects.begin());
    }
}

} // namespace

Map plain_map(Size cells) {
    Map map{.size = cells, .tile_size = {16, 16}};
    Image sheet({64, 16}, red);
    fill(sheet.view().view({16, 0, 16, 16}), green);
    fill(sheet.view().view({32, 0, 16, 16}), blue);
    add_sheet(map, sheet, map.tile_size);
    map.tilesets[0].tileset.edit().edit_tile(3).animation = {{0, 100}, {1, 200}};
    map.layers.emplace_back();
    return map;
}

CellGrid& cells_of(Map& map, std::size_t layer) {
    return map.layers[layer].tiles()->cells;
}

Object tile_object(std::uint32_t gid, PointF position) {
    return {.position = position, .gid = {gid}};
}

void add_object_layer(Map& map, const std::vector<Object>& objects) {
    map.layers.push_back({.content = ObjectGroup{std::vector<Shared<Object>>(objects.begin(), objects.end())}});
}

ImageLayer image_layer(Image image) {
    return {{.picture = Picture::from_image(std::move(image))}};
}

Image random_image(Random& random, Size size) {
    Image image(size, random.chance(50) ? 0 : blue);
    for (int count = 0; count < 12; ++count) {
        const Rect patch{random.below(size.width), random.below(size.height), random.between(1, 40),
                         random.between(1, 40)};
        const int alpha = std::clamp(random.between(-150, 500), 0, 255);
        fill(image.view().view(patch.intersected(image.bounds())),
             to_pixel(rgb(static_cast<std::uint32_t>(random.next()), static_cast<std::uint8_t>(alpha))));
    }
    return image;
}

Map random_grid(Random& random) {
    return {.orientation = random.chance(40) ? Orientation::orthogonal : static_cast<Orientation>(random.below(5)),
            .render_order = static_cast<RenderOrder>(random.below(4)),
            .size = {random.between(1, 40), random.between(1, 20)},
            .tile_size = {random.between(8, 33), random.between(8, 33)},
            .infinite = random.chance(30),
            .hex_side = random.below(7),
            .stagger_axis = static_cast<StaggerAxis>(random.below(2)),
            .stagger_index = static_cast<StaggerIndex>(random.below(2)),
            .skew = {random.between(-6, 6), random.between(-6, 6)}};
}

Map random_map(Random& random) {
    Map map = random_grid(random);
    if (random.chance(70)) map.background = rgb(static_cast<std::uint32_t>(random.next()));
    add_random_sheet(random, map, map.tile_size);
    add_random_sheet(random, map, {random.between(4, 60), random.between(4, 60)});
    for (int count = random.between(1, 5); count > 0; --count)
        map.layers.push_back(random_layer(random, map));
    return map;
}

void edit_at_random(Random& random, Map& map) {
    Layer& layer = map.layers[random.below(static_cast<int>(map.layers.size()))];
    if (random.chance(5))
        layer = random_layer(random, map);
    else if (random.chance(5))
        layer.visible = !layer.visible;
    for (int count = random.between(1, 4); count > 0; --count) {
        if (layer.objects()) edit_objects(random, layer.objects()->objects.edit());
        if (layer.tiles())
            layer.tiles()->cells.set(random_cell(random, map), random.chance(30) ? Gid{} : random_gid(random));
    }
}

testing::AssertionResult same_pixels(ConstImageView actual, ConstImageView expected, int tolerance) {
    if (actual.size != expected.size) return testing::AssertionFailure() << "the sizes differ";
    for (int y = 0; y < actual.size.height; ++y) {
        const Pixel *a = actual.row(y), *b = expected.row(y);
        if (std::memcmp(a, b, actual.size.width * sizeof(Pixel)) == 0) continue;
        for (int x = 0; x < actual.size.width; ++x)
            for (int shift = 0; shift < 32 && a[x] != b[x]; shift += 8)
                if (std::abs(static_cast<int>(a[x] >> shift & 255) - static_cast<int>(b[x] >> shift & 255)) > tolerance)
                    return testing::AssertionFailure()
                           << "pixel " << x << ", " << y << " is " << to_hex(to_colour(a[x])) << ", not "
                           << to_hex(to_colour(b[x]));
    }
    return testing::AssertionSuccess();
}

} // namespace gulch::test
