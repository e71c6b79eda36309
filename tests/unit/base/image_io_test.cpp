#include "core/base/image_io.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"

#include <algorithm>
#include <span>
#include <stop_token>

namespace gulch::test {
namespace {

using testing::HasSubstr;

// Runs, repeats, slopes and noise, which take different paths through the compressor.
Image varied_image(Random& random, Size size) {
    Image image(size);
    const std::span<Pixel> pixels = image.pixels();
    const int longest = random.chance(50) ? 20 : 3000, count = static_cast<int>(pixels.size());
    for (int at = 0; at < count;) {
        const int kind = random.below(4), back = random.chance(50) ? size.width : random.between(1, 9000);
        auto bits = static_cast<std::uint32_t>(random.next());
        for (const int end = std::min(count, at + random.between(1, longest)); at < end; ++at) {
            bits += kind == 0 ? 0x010203 : kind == 1 ? static_cast<std::uint32_t>(random.next()) : 0;
            pixels[at] = kind == 2 && at >= back ? pixels[at - back] : to_pixel(rgb(bits, bits >> 24));
        }
    }
    return image;
}

TEST(ImageIo, APngGivesBackEveryPixel) {
    for_seeds(60, [](Random& random) {
        const Size size{random.between(1, random.chance(30) ? 4 : 300), random.between(1, 90)};
        const Image image = varied_image(random, size);
        const std::string png = encode_png(image.view());
        EXPECT_EQ(must(decode_image_size(png)), size);
        EXPECT_TRUE(must(decode_image(png)) == image);
    });
}

TEST(ImageIo, APictureDrawnInStripsIsWhole) {
    Random random(1);
    const Image image = varied_image(random, {1500, 500});
    const auto make_source = [&]() -> RowSource {
        return [&](int top, ImageView rows) {
            for (int y = 0; y < rows.size.height; ++y)
                std::copy_n(image.view().row(top + y), rows.size.width, rows.row(y));
        };
    };
    EXPECT_TRUE(must(decode_image(must(encode_png(image.size(), make_source)))) == image);

    std::stop_source stop;
    stop.request_stop();
    EXPECT_THAT(error_of(encode_png(image.size(), make_source, {stop.get_token()})), HasSubstr("stopped"));
}

TEST(ImageIo, AFlatImagePacksToAlmostNothing) {
    const Image image({1000, 700}, 0xFF336699);
    const std::string png = encode_png(image.view());
    EXPECT_LT(png.size(), 6000U);
    EXPECT_TRUE(must(decode_image(png)) == image);
}

TEST(ImageIo, AnExactPngKeepsTheColourOfTransparentPixels) {
    const ExactImage image{{2, 1}, {{1, 2, 3, 0}, {255, 254, 253, 252}}};
    EXPECT_EQ(must(decode_exact_png(encode_exact_png(image))).pixels, image.pixels);
}

TEST(ImageIo, DamageIsAnError) {
    Random random(2);
    const std::string png = encode_png(varied_image(random, {20, 20}).view());
    EXPECT_THAT(error_of(decode_image("GIF89a")), HasSubstr("not a PNG or JPEG"));
    EXPECT_THAT(error_of(decode_image("\xFF\xD8\xFF")), HasSubstr("damaged"));
    for (std::size_t length = 8; length < png.size() - 30; length += 7)
        EXPECT_THAT(error_of(decode_image(png.substr(0, length))), HasSubstr("damaged"));
}

TEST(ImageIo, AHugeImageIsRefusedFromItsHeader) {
    using namespace std::string_literals;
    const std::string start = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s, rest = "\0\0\0\0IDAT"s;
    EXPECT_THAT(error_of(decode_image(start + "\0\0\x75\x30\0\0\x75\x30\x08\x06\0\0\0\x66\x27\xF8\xBA"s + rest)),
                HasSubstr("30000x30000 pixels, and the limit is 268,435,456"));
    EXPECT_THAT(error_of(decode_image(start + "\0\0\x3E\x80\0\0\x3E\x80\x08\x06\0\0\0\x41\x7E\xDF\xDE"s + rest)),
                HasSubstr("too short to hold 16000x16000"));
}

} // namespace
} // namespace gulch::test
