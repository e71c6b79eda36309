#include "core/render/blit.hpp"
#include "core/render/draw_map.hpp"
#include "core/render/tile_renderer.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/render/maps.hpp"

#include <array>

namespace gulch::test {
namespace {

Rect next_camera(Random& random, Rect camera) {
    if (random.chance(5)) return Rect::at(camera.origin(), {random.between(1, 200), random.between(1, 120)});
    if (random.chance(2)) return Rect::at(camera.origin() - Point{500, 0}, {random.between(1000, 2100), 20});
    if (random.chance(8)) return Rect::at({random.between(-200, 400), random.between(-150, 250)}, camera.size());
    const int speed = random.chance(80) ? 9 : 60;
    return camera.moved({random.between(-speed, speed), random.between(-speed, speed)});
}

Image frame_of(TileRenderer& renderer, const Map& map, Rect camera, std::int64_t time_ms = 0) {
    Image frame(camera.size(), 0x12345678);
    renderer.set_map(map);
    renderer.render(frame.view(), camera.origin(), time_ms);
    return frame;
}

Map filled_map() {
    Map map = plain_map({100, 100});
    cells_of(map).fill({0, 0, 100, 100}, {1});
    return map;
}

TEST(TileRenderer, AllStrategiesGiveTheSamePixels) {
    for_seeds(50, [](Random& random) {
        Map map = random_map(random);
        std::array renderers{TileRenderer(Strategy::scroll), TileRenderer(Strategy::ring), TileRenderer()};
        TileRenderer full(Strategy::full);
        Rect camera{0, 0, 150, 100};
        for (std::int64_t time_ms = 0; time_ms < 600; time_ms += random.between(-10, 45)) {
            camera = next_camera(random, camera);
            if (random.chance(30)) edit_at_random(random, map);
            if (random.chance(10)) renderers[2].set_strategy(all_strategies[random.below(3)]);
            const Image expected = frame_of(full, map, camera, time_ms);
            for (TileRenderer& renderer : renderers)
                ASSERT_TRUE(same_pixels(frame_of(renderer, map, camera, time_ms).view(), expected.view()))
                    << name_of(renderer.strategy()) << " at " << time_ms;
        }
    });
}

TEST(TileRenderer, AFrameIsTheMapOverItsBackground) {
    for_seeds(60, [](Random& random) {
        Map map = random_map(random);
        // Where tiles of one layer overlap, a buffer applies a blend mode once and draw_map for each tile.
        for (Layer& layer : map.layers)
            if (!layer.image()) layer.blend = BlendMode::normal;
        const int width = random.chance(15) ? 1200 : 160;
        const Rect camera{random.between(-10, 20) * 4 - (width - 160), random.between(-10, 20) * 4, width, 96};
        Image expected(camera.size(), to_pixel(map.background.value_or(Colour{})));
        draw_map(expected.view(), map, to_real(camera.origin()), 1, {.view_centre = to_real(camera).centre()});
        TileRenderer renderer;
        EXPECT_TRUE(same_pixels(frame_of(renderer, map, camera).view(), expected.view(), 4));
    });
}

TEST(TileRenderer, OnlyWhatIsNewIsDrawn) {
    for (const Strategy strategy : {Strategy::scroll, Strategy::ring}) {
        Map map = filled_map();
        cells_of(map).set({5, 5}, {4});
        TileRenderer renderer(strategy);
        const auto tiles_drawn = [&](int x, std::int64_t time_ms) {
            frame_of(renderer, map, {x, 0, 320, 152}, time_ms);
            return renderer.stats().tiles_drawn;
        };
        EXPECT_EQ(tiles_drawn(0, 0), 21 * 10);
        EXPECT_EQ(renderer.stats().tiles_visible, 20 * 10);
        EXPECT_EQ(renderer.stats().reused_share, 0);
        EXPECT_EQ(tiles_drawn(15, 99), 0);
        EXPECT_EQ(renderer.stats().reused_share, 1);
        EXPECT_EQ(tiles_drawn(16, 99), 10);
        EXPECT_EQ(tiles_drawn(16, 100), 1);
        cells_of(map).set({2, 2}, {2});
        cells_of(map).set({9, 7}, {2});
        cells_of(map).set({90, 90}, {2});
        EXPECT_EQ(tiles_drawn(16, 100), 2);
        EXPECT_EQ(renderer.buffer(0).redrawn[0].on_screen(), (Rect{16, 32, 16, 16}));
    }
}

TEST(TileRenderer, FullDrawsEachVisibleTileOnce) {
    TileRenderer renderer(Strategy::full);
    for (const int x : {3, 3, 40}) {
        frame_of(renderer, filled_map(), {x, 5, 1024, 768});
        EXPECT_EQ(renderer.stats().tiles_drawn, 65 * 49);
        EXPECT_EQ(renderer.stats().tiles_visible, 65 * 49);
    }
}

TEST(TileRenderer, ABackgroundNeverDirtiesTheBuffer) {
    Map map = filled_map();
    map.layers.insert(map.layers.begin(), {.parallax = {0.3, 0.3}, .content = image_layer(Image({99, 99}, blue))});
    TileRenderer renderer;
    frame_of(renderer, map, {0, 0, 64, 64});
    map.background = rgb(green);
    frame_of(renderer, map, {9, 5, 64, 64});
    ASSERT_EQ(renderer.buffer_count(), 1U);
    EXPECT_TRUE(renderer.buffer(0).redrawn.empty());
}

TEST(TileRenderer, AGameCanKeepItsOwnCopyOfTheRing) {
    for_seeds(5, [](Random& random) {
        Map map = filled_map();
        TileRenderer renderer;
        Image texture;
        for (Rect camera{0, 0, 100, 70}; camera.x < 300; camera = camera.moved({random.below(20), random.below(9)})) {
            cells_of(map).set({random.below(25), random.below(12)}, {static_cast<std::uint32_t>(random.between(2, 3))});
            const Image expected = frame_of(renderer, map, camera);
            const TileBufferView buffer = renderer.buffer(0);
            if (texture.size().empty()) texture = Image(buffer.pixels.size);
            for (const BufferPiece& piece : buffer.redrawn)
                copy(texture.view(), piece.source.origin(), buffer.pixels.view(piece.source));
            Image screen(camera.size());
            ASSERT_LE(buffer.pieces.size(), 4U);
            for (const BufferPiece& piece : buffer.pieces)
                copy(screen.view(), piece.screen, texture.view().view(piece.source));
            ASSERT_TRUE(same_pixels(screen.view(), expected.view()));
            EXPECT_EQ(buffer.pixels.at(buffer.wrap), expected.at({}));
        }
    });
}

} // namespace
} // namespace gulch::test
