#include "core/render/blit.hpp"
#include "core/render/page_cache.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/render/maps.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace gulch::test {
namespace {

using namespace std::chrono_literals;

// Shows pages as a canvas does: a page's pixels are fetched only when its version is new.
class Screen {
public:
    Image show(const PageView& view, Rect pixels, double zoom) {
        Image image(pixels.size());
        for (const Page& page : view.pages) {
            auto& [version, texture] = textures_[page.slot];
            if (std::exchange(version, page.version) != page.version) texture = flipped(page.image, 0);
            copy(image.view(), floored(page.area.origin() * zoom + PointF{0.5, 0.5}) - pixels.origin(), texture.view());
        }
        return image;
    }

private:
    std::map<std::size_t, std::pair<std::uint64_t, Image>> textures_;
};

Map filled_map(Size cells) {
    Map map = plain_map(cells);
    cells_of(map).fill(Rect::at({}, cells), {1});
    return map;
}

TEST(PageCache, ShowsWhatDrawMapDrawsThroughEditsPansAndZooms) {
    for_seeds(25, [](Random& random) {
        Map map = random_map(random);
        PageCache cache;
        Screen screen;
        double zoom = 1;
        Rect pixels{0, 0, 240, 160};
        for (DrawOptions options; options.time_ms < 400; options.time_ms += random.below(70)) {
            if (random.chance(70)) edit_at_random(random, map);
            if (random.chance(15)) zoom = std::array{1., 0.75, 0.25, 1. / 32}[random.below(4)];
            if (random.chance(20)) pixels = pixels.moved({random.between(-50, 50), random.between(-50, 50)});
            const RectF visible{pixels.x / zoom, pixels.y / zoom, pixels.width / zoom, pixels.height / zoom};
            Image shown, expected(pixels.size());
            for (bool finished = false; !finished;) {
                const PageView& view = cache.update(map, zoom, visible, options, 0us);
                shown = screen.show(view, pixels, zoom);
                finished = view.finished;
            }
            draw_map(expected.view(), map, visible.origin(), zoom, options);
            ASSERT_TRUE(same_pixels(shown.view(), expected.view())) << options.time_ms;
        }
    });
}

TEST(PageCache, AStrokeRedrawsOnlyItsCell) {
    Map map = filled_map({2048, 2048});
    PageCache cache;
    const RectF visible{0, 0, 700, 500};
    EXPECT_EQ(cache.update(map, 1, visible, {}, 1h).pages.size(), 6U);
    EXPECT_EQ(cache.update(map, 4, visible).pixels_drawn, 0);
    cells_of(map).set({3, 3}, {2});
    EXPECT_EQ(cache.update(map, 1, visible).pixels_drawn, 16 * 16);
}

TEST(PageCache, MovingOneOfManyObjectsRedrawsOnlyIt) {
    Map map = plain_map({100, 100});
    std::vector<Object> objects(2000);
    for (int index = 0; index < 2000; ++index)
        objects[index] = tile_object(1, to_real(Point{index % 50, index / 50} * 16));
    add_object_layer(map, objects);
    PageCache cache;
    cache.update(map, 1, {0, 0, 700, 500}, {}, 1h);
    edit_object(map, objects[55].key)->position.y += 300;
    EXPECT_EQ(cache.update(map, 1, {0, 0, 700, 500}, {}, 1h).pixels_drawn, 2 * 16 * 16);
}

TEST(PageCache, SaysWhenAVisibleTileNextChanges) {
    Map map = filled_map({100, 100});
    cells_of(map).set({1, 1}, {4});
    PageCache cache;
    const RectF visible{0, 0, 200, 200};
    EXPECT_EQ(cache.update(map, 1, visible, {.time_ms = 10}).next_animation_ms, 100);
    EXPECT_EQ(cache.update(map, 1, visible, {.time_ms = 99}).pixels_drawn, 0);
    const PageView& view = cache.update(map, 1, visible, {.time_ms = 100});
    EXPECT_EQ(view.pixels_drawn, 16 * 16);
    EXPECT_EQ(view.next_animation_ms, 300);
    EXPECT_FALSE(cache.update(map, 1, visible.moved({600, 0}), {.time_ms = 100}).next_animation_ms);
}

TEST(PageCache, OutOfTimeItShowsTheLastZoom) {
    const Map map = filled_map({100, 100});
    PageCache cache;
    cache.update(map, 0.5, {0, 0, 1024, 512}, {}, 1h);
    const PageView& view = cache.update(map, 1, {0, 0, 1024, 512}, {}, 0us);
    EXPECT_FALSE(view.finished);
    EXPECT_TRUE(Screen().show(view, {0, 0, 1024, 512}, 1) == Image({1024, 512}, red));
}

TEST(PageCache, MemoryStaysBoundedOnALongPan) {
    const Map map = filled_map({8192, 16});
    PageCache cache;
    for (int page = 0; page < 400; ++page)
        ASSERT_LT(cache.update(map, 1, {page * 256., 0, 256, 256}).pages.at(0).slot, 140U);
}

} // namespace
} // namespace gulch::test
