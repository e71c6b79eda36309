#include "core/render/blit.hpp"
#include "core/render/pixels/triangle.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/render/maps.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::test {
namespace {

using render::draw_triangle;
using render::Vertex;

constexpr Pixel opaque_white = 0xFFFFFFFF;
constexpr ConstImageView white_texel{&opaque_white, {1, 1}, 1};

void draw_box(Image& image, RectF box, const render::TriangleTexture& texture, Pixel left = opaque_white,
              Pixel right = opaque_white) {
    const SizeF size = to_real(texture.pixels.size);
    const Vertex first{box.origin(), {}, left}, last{{box.right(), box.bottom()}, {size.width, size.height}, right};
    draw_triangle({image.view()}, {first, {{box.right(), box.y}, {size.width, 0}, right}, last}, texture);
    draw_triangle({image.view()}, {first, last, {{box.x, box.bottom()}, {0, size.height}, left}}, texture);
}

TEST(Triangle, AFanInksEachPixelOnce) {
    for_seeds(200, [](Random& random) {
        constexpr Pixel ink = 0x40102030;
        // On half pixels, so that many edges run through centres.
        const auto place = [&] { return random.between(0, 60) / 2.0; };
        const PointF hub{place(), place()};
        const std::vector<PointF> rim{{-5, -5}, {place(), -5}, {35, -5}, {35, place()},
                                      {35, 35}, {place(), 35}, {-5, 35}, {-5, place()}};
        Image image({30, 30});
        for (std::size_t at = 0; at < rim.size(); ++at)
            draw_triangle({image.view()},
                          {Vertex{hub, {}, ink}, {rim[at], {}, ink}, {rim[(at + 1) % rim.size()], {}, ink}},
                          {white_texel});
        EXPECT_EQ(image, Image({30, 30}, ink));
    });
}

TEST(Triangle, EnlargesAPictureWithHardEdges) {
    for_seeds(60, [](Random& random) {
        const Image art = random_image(random, {random.between(1, 700), random.between(1, 9)});
        const int zoom = random.between(1, 5);
        const Rect box{random.between(-9, 9), random.between(-9, 9), art.size().width * zoom, art.size().height * zoom};
        Image image({3000, 30}), expected = image;
        draw_box(image, to_real(box), {art.view()});
        copy(expected.view(), box.origin(), resized(art.view(), box.size()).view());
        EXPECT_EQ(image, expected);
    });
}

TEST(Triangle, BlursWhatShrinksAndWhatAsksForIt) {
    Image stripe({2, 1}, 0xFF000000), small({1, 1}), large({4, 1});
    stripe.at({1, 0}) = 0xFF0000C0;
    draw_box(small, {0, 0, 1, 1}, {stripe.view()});
    EXPECT_EQ(small.at({0, 0}), 0xFF000060);
    draw_box(large, {0, 0, 4, 1}, {stripe.view(), true});
    EXPECT_THAT(large.pixels(), testing::ElementsAre(0xFF000000, 0xFF000030, 0xFF000090, 0xFF0000C0));
}

TEST(Triangle, TintsChangeEvenlyAndBlend) {
    Image image({4, 1}, 0xFF000080);
    draw_box(image, {0, 0, 4, 1}, {white_texel}, 0, 0x80800000);
    EXPECT_THAT(image.pixels(), testing::ElementsAre(0xFF100078, 0xFF300068, 0xFF500058, 0xFF700048));
    const Image art({1, 1}, 0xFF8040FF);
    draw_box(image, {0, 0, 4, 1}, {art.view()}, 0xFF80FF00, 0xFF80FF00);
    EXPECT_EQ(image, Image({4, 1}, 0xFF404000));
}

TEST(Triangle, StaysInsideItsTargetWhateverItsCorners) {
    for_seeds(300, [](Random& random) {
        const std::array far{1e-30, -3e9, 3e38, double{INFINITY}, double{NAN}};
        const auto number = [&] { return random.chance(15) ? far[random.below(5)] : random.fraction() * 40 - 10; };
        const auto corner = [&] { return Vertex{{number(), number()}, {number(), number()}}; };
        const Image art({3, 3}, opaque_white);
        const Rect window{5, 5, 10, 10};
        Image image({20, 20});
        draw_triangle({image.view().view(window), window.origin()}, {corner(), corner(), corner()}, {art.view()});
        fill(image.view().view(window), 0);
        EXPECT_EQ(image, Image({20, 20}));
    });
}

} // namespace
} // namespace gulch::test
