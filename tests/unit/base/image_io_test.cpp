#include "core/base/image_io.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"

#include <algorithm>
#include <ranges>
#include <span>
#include <stop_token>

namespace gulch::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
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

// Each holds a red pixel and a blue one, side by side. The BMP has no alpha, and the blue is clear in the others.
const std::string bmp = "BM\x3E\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\2\0\0\0\1\0\0\0\1\0\x18\0"s + std::string(24, 0) +
                        "\0\0\xFF\xFF\0\0\0\0"s;
const std::string tga = "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x28\0\0\xFF\xFF\xFF\0\0\0"s;
const std::string gif = "GIF89a\2\0\1\0\x80\0\0\xFF\0\0\0\0\xFF!\xF9\4\1\0\0\1\0,\0\0\0\0\2\0\1\0\0\2\2\x44\x0A\0;"s;

std::string svg(const std::string& attributes) {
    return "<?xml version='1.0'?><svg " + attributes + "><rect width='1' height='1' fill='red'/></svg>";
}

TEST(ImageIo, OtherFormatsAreKnownByTheirBytes) {
    const auto pixels = [](const std::string& file) {
        return std::ranges::to<std::vector>(must(decode_image(file)).pixels());
    };
    EXPECT_THAT(pixels(bmp), ElementsAre(0xFFFF0000, 0xFF0000FF));
    for (const auto& [file, extension] :
         {std::pair(tga, ".tga"), {gif, ".gif"}, {svg("width='2' height='1'"), ".svg"}}) {
        EXPECT_THAT(pixels(file), ElementsAre(0xFFFF0000, 0)) << extension;
        EXPECT_EQ(image_extension_for(file), extension);
        EXPECT_THAT(image_extensions(), testing::Contains(extension));
    }
    EXPECT_THAT(error_of(decode_image("\x80\0\0\0\xE0\xA5\1\0"s)), HasSubstr("Aseprite file: export it as a PNG"));
}

TEST(ImageIo, AnSvgHasTheSizeThatItsRootStates) {
    EXPECT_EQ(must(decode_image_size(svg("viewBox='0,0 64  32'"))), (Size{64, 32}));
    EXPECT_EQ(must(decode_image_size(svg("width='50%' height='8px' viewBox='0 0 64 32'"))), (Size{32, 8}));
    EXPECT_EQ(must(decode_image_size(svg("width='1in' height='10mm'"))), (Size{90, 35}));
    EXPECT_THAT(error_of(decode_image(svg(""))), HasSubstr("no width and height"));
    const Image scaled = must(decode_image(svg("width='8' height='4' viewBox='0 0 2 1'")));
    EXPECT_EQ(scaled.at({3, 3}), 0xFFFF0000);
    EXPECT_EQ(scaled.at({4, 3}), 0U);
}

TEST(ImageIo, EveryFormatKeepsToThePixelLimitAndNoticesACut) {
    const std::string side = "\x30\x75"; // 30,000
    for (const std::string& file :
         {std::string(bmp).replace(18, 2, side).replace(22, 2, side), std::string(tga).replace(12, 4, side + side),
          std::string(gif).replace(6, 4, side + side), svg("width='30000' height='30000'")})
        EXPECT_THAT(error_of(decode_image(file)), HasSubstr("30000x30000 pixels, and the limit is"));
    for (const std::string& file : {bmp, tga, gif, svg("width='2' height='1'")})
        EXPECT_THAT(error_of(decode_image(file.substr(0, file.size() - 5))), HasSubstr("damaged")) << file;
}

TEST(ImageIo, DamageIsAnError) {
    Random random(2);
    const std::string png = encode_png(varied_image(random, {20, 20}).view());
    EXPECT_THAT(error_of(decode_image("8BPS")), HasSubstr("not a PNG, JPEG, BMP, GIF, WebP, TGA or SVG"));
    EXPECT_THAT(error_of(decode_image("\xFF\xD8\xFF")), HasSubstr("damaged"));
    for (std::size_t length = 8; length < png.size() - 30; length += 7)
        EXPECT_THAT(error_of(decode_image(png.substr(0, length))), HasSubstr("damaged"));
}

TEST(ImageIo, AHugeImageIsRefusedFromItsHeader) {
    const std::string start = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s, rest = "\0\0\0\0IDAT"s;
    EXPECT_THAT(error_of(decode_image(start + "\0\0\x75\x30\0\0\x75\x30\x08\x06\0\0\0\x66\x27\xF8\xBA"s + rest)),
                HasSubstr("30000x30000 pixels, and the limit is 268,435,456"));
    EXPECT_THAT(error_of(decode_image(start + "\0\0\x3E\x80\0\0\x3E\x80\x08\x06\0\0\0\x41\x7E\xDF\xDE"s + rest)),
                HasSubstr("too short to hold 16000x16000"));
}

} // namespace
} // namespace gulch::test
