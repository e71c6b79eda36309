#include "core/render/animation.hpp"
#include "core/render/blit.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/render/maps.hpp"

namespace gulch::test {
namespace {

using testing::ElementsAre;

Pixel over(Pixel above, Pixel below) {
    Pixel result = above;
    for (int shift = 0; shift < 32; shift += 8)
        result += ((below >> shift & 255) * (255 - (above >> 24)) + 127) / 255 << shift;
    return result;
}

TEST(Blit, BlendingAgreesWithPlainArithmetic) {
    for_seeds(60, [](Random& random) {
        Image target = random_image(random, {random.between(1, 70), 9}), expected = target;
        const Image source = random_image(random, {random.between(1, 70), random.between(1, 20)});
        const Point at{random.between(-20, 20), random.between(-5, 5)};
        const auto flips = static_cast<std::uint32_t>(random.below(8)) << 29;
        const Image turned = flipped(source.view(), flips);
        const Rect part = turned.bounds().moved(at).intersected(target.bounds());
        for (int y = part.y; y < part.bottom(); ++y)
            for (int x = part.x; x < part.right(); ++x)
                expected.at({x, y}) = over(turned.at(Point{x, y} - at), target.at({x, y}));
        blend(target.view(), at, source.view(), {.flips = flips});
        EXPECT_TRUE(same_pixels(target.view(), expected.view(), 1));
    });
}

TEST(Blit, DiagonalThenHorizontalIsAClockwiseTurn) {
    Image image({2, 2});
    image.at({0, 0}) = red;
    image.at({1, 0}) = green;
    const Image turned = flipped(image.view(), Gid::flip_diagonal | Gid::flip_horizontal);
    EXPECT_THAT(turned.pixels(), ElementsAre(0, red, 0, green));
}

TEST(Blit, ShrinkingAveragesAndEnlargingRepeats) {
    Image image({2, 1}, red);
    image.at({1, 0}) = blue;
    const Image small = resized(image.view(), {1, 1}), large = resized(image.view(), {4, 1});
    EXPECT_THAT(small.pixels(), ElementsAre(0xFF800080));
    EXPECT_THAT(large.pixels(), ElementsAre(red, red, blue, blue));
}

TEST(Animation, RepeatsOrStopsAtAFrameWithNoDuration) {
    std::vector<AnimationFrame> frames{{0, 100}, {1, 200}};
    EXPECT_EQ(frame_at(frames, 99).index, 0U);
    EXPECT_EQ(frame_at(frames, 400).index, 1U);
    EXPECT_EQ(frame_at(frames, 400).still.until, 600);
    EXPECT_EQ(frame_at(frames, -1).index, 1U);
    frames[1].duration_ms = 0;
    EXPECT_EQ(frame_at(frames, 5000).index, 1U);
    EXPECT_EQ(frame_at(frames, 5000).still.until, StillTime::never);
}

} // namespace
} // namespace gulch::test
