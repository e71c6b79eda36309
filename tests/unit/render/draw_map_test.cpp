#include "core/base/image_io.hpp"
#include "core/render/blit.hpp"
#include "core/render/draw_map.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/render/maps.hpp"

#include <algorithm>
#include <array>

namespace gulch::test {
namespace {

using testing::HasSubstr;

Pixel first_pixel(const Map& map, const DrawOptions& options = {}) {
    Image image({1, 1});
    draw_map(image.view(), map, {}, 1, options);
    return image.at({});
}

// A red cell under a green one.
Map two_layers() {
    Map map = plain_map({1, 1});
    map.layers.emplace_back();
    cells_of(map, 0).set({}, {1});
    cells_of(map, 1).set({}, {2});
    return map;
}

TEST(DrawMap, AnyPartIsThatPartOfTheWhole) {
    for_seeds(80, [](Random& random) {
        const Map map = random_map(random);
        const double zoom = std::array{1., 1., 1., 0.5, 0.3, 1. / 32, 2.5}[random.below(7)];
        const DrawOptions options{.time_ms = random.below(500)};
        Image whole({200, 150});
        const Point origin{-40, -30};
        draw_map(whole.view(), map, to_real(origin) * (1 / zoom), zoom, options);
        for (int count = 0; count < 4; ++count) {
            const Rect part{random.below(170), random.below(120), random.between(1, 30), random.between(1, 30)};
            Image image(part.size());
            draw_map(image.view(), map, to_real(origin + part.origin()) * (1 / zoom), zoom, options);
            EXPECT_TRUE(same_pixels(image.view(), whole.view().view(part)));
        }
    });
}

TEST(DrawMap, LayersCanBeHiddenChosenAndDimmed) {
    Map map = two_layers();
    const LayerKey below = map.layers[0].key;
    EXPECT_EQ(first_pixel(map), green);
    EXPECT_EQ(first_pixel(map, {.only = {below}}), red);
    EXPECT_EQ(first_pixel(map, {.highlight = below}), 0xFFA75800);
    map.layers = {{.visible = false, .content = GroupLayer{map.layers}}};
    EXPECT_EQ(first_pixel(map), 0U);
    EXPECT_EQ(first_pixel(map, {.highlight = map.layers[0].key, .only = {map.layers[0].key}}), green);
}

TEST(DrawMap, BlendModesMixWithWhatIsBelow) {
    Map map = two_layers();
    for (const auto& [mode, expected] : {std::pair(BlendMode::add, 0xFFFFFF00),
                                         {BlendMode::multiply, 0xFF000000},
                                         {BlendMode::screen, 0xFFFFFF00},
                                         {BlendMode::overlay, red},
                                         {BlendMode::darken, 0xFF000000},
                                         {BlendMode::hard_light, green},
                                         {BlendMode::colour_burn, red},
                                         {BlendMode::difference, 0xFFFFFF00}}) {
        map.layers[1].blend = mode;
        EXPECT_EQ(first_pixel(map), expected) << static_cast<int>(mode);
    }
}

TEST(DrawMap, ParallaxMovesALayerOnlyForAView) {
    Map map = two_layers();
    map.layers[1].parallax = {0.5, 1};
    EXPECT_EQ(first_pixel(map), green);
    EXPECT_EQ(first_pixel(map, {.view_centre = PointF{2, 0}}), red);
}

TEST(DrawMap, AMissingTileIsAPlaceholder) {
    Map map = plain_map({1, 1});
    cells_of(map).set({}, {99});
    EXPECT_EQ(first_pixel(map), red);
    EXPECT_EQ(first_pixel(map, {.placeholders = false}), 0U);
}

TEST(DrawMap, CellsSmallerThanAPixelShowTheirColour) {
    Map map = plain_map({64, 64});
    cells_of(map).fill({32, 0, 32, 64}, {3});
    const Image image = must(render_map(map, {}, 1. / 256));
    EXPECT_THAT(image.pixels().first(4), testing::ElementsAre(0, 0, blue, blue));
}

TEST(DrawMap, TextWrapsInsideItsBoxAndOnlyShowsWithShapes) {
    Map map = plain_map({10, 10});
    add_object_layer(map, {{.size = {60, 80},
                            .shape = Shape::text,
                            .text = Text{.content = "Café and мир again", .colour = rgb(red), .wrap = true}}});
    const Image image = must(render_map(map));
    const auto is_blank = [&](Rect part) { return same_pixels(image.view().view(part), Image(part.size()).view()); };
    EXPECT_FALSE(is_blank({0, 40, 60, 15}));
    EXPECT_TRUE(is_blank({61, 0, 99, 160}));
    EXPECT_TRUE(must(render_map(map, {})) == Image({160, 160}));
}

TEST(DrawMap, WildNumbersDrawNothingWrong) {
    for (const double wild : {1e9, -1e18, 1e308}) {
        Map map = two_layers();
        map.layers[1].offset = {wild, wild};
        add_object_layer(map, {{.position = {wild, -wild}, .size = {wild, wild}, .rotation = wild, .gid = {2}},
                               {.position = {wild, wild}, .size = {wild, 1}, .shape = Shape::ellipse}});
        map.layers.push_back({.offset = {wild, wild}, .content = image_layer(Image({2, 2}, blue))});
        map.layers.back().image()->repeat_x = true;
        std::ranges::rotate(map.layers, map.layers.begin() + 1);
        EXPECT_EQ(first_pixel(map, {.shapes = true}), red);
        EXPECT_THAT(error_of(render_map(map)), HasSubstr("the limit is"));
    }
}

TEST(RenderPng, HoldsTheSamePictureAsRenderMap) {
    for_seeds(6, [](Random& random) {
        const Map map = random_map(random);
        EXPECT_TRUE(same_pixels(must(decode_image(must(render_png(map)).bytes)).view(), must(render_map(map)).view()));
    });
}

TEST(RenderPng, WarnsOfADamagedImage) {
    Map map = two_layers();
    ImageRef& image = map.tilesets[0].tileset.edit().image;
    image = {.file = {"/art/cut.png"}, .picture = must(Picture::from_bytes(image.picture->bytes().substr(0, 50)))};
    const Warnings warnings = must(render_png(map)).warnings;
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_THAT(describe(warnings[0]), HasSubstr("cut.png: the PNG image is damaged"));
}

TEST(RenderPng, RefusesChunksFarApart) {
    Map map = plain_map({1, 1});
    map.infinite = true;
    cells_of(map).set({-500'000'000, 0}, {1});
    cells_of(map).set({500'000'000, 0}, {1});
    EXPECT_THAT(error_of(render_png(map)), HasSubstr("the picture would be 16000000256x256 pixels"));
}

} // namespace
} // namespace gulch::test
