#include "core/base/decoders/decoders.hpp"
#include "core/base/image_io.hpp"
#include "core/base/text.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace gulch {
namespace {

using namespace std::string_view_literals;

static_assert(std::endian::native == std::endian::little, "a Pixel is read as blue, green, red and alpha bytes");

bool has_at(std::string_view bytes, std::size_t place, std::string_view signature) {
    return bytes.size() >= place && bytes.substr(place).starts_with(signature);
}

bool is_png(std::string_view bytes) {
    return bytes.starts_with("\x89PNG\r\n\x1A\n");
}

bool is_svg(std::string_view bytes) {
    return (trimmed(bytes).starts_with('<') || bytes.starts_with("\xEF\xBB\xBF")) && bytes.contains("<svg");
}

// It has no signature, so go by its kind of palette, kind of image and bits in a pixel.
bool is_tga(std::string_view bytes) {
    return bytes.size() > 18 && "\0\1"sv.contains(bytes[1]) && "\1\2\3\x09\x0A\x0B"sv.contains(bytes[2]) &&
           "\x08\x0F\x10\x18\x20"sv.contains(bytes[16]);
}

bool is_aseprite(std::string_view bytes) {
    return has_at(bytes, 4, "\xE0\xA5");
}

struct Format {
    std::string_view name;
    std::string_view extension;
    bool (*matches)(std::string_view bytes);
    Result<Size> (*size)(std::string_view bytes);
    Result<> (*decode)(std::string_view bytes, Image& image);
    bool any_size_in_few_bytes = false;
};

constexpr std::array<Format, 7> formats{{
    {"PNG", ".png", is_png, decoders::png_size, decoders::decode_png},
    {"JPEG", ".jpg", [](std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }, decoders::jpeg_size,
     decoders::decode_jpeg},
    {"BMP", ".bmp", [](std::string_view bytes) { return bytes.starts_with("BM"); }, decoders::bmp_size,
     decoders::decode_bmp},
    {"GIF", ".gif", [](std::string_view bytes) { return bytes.starts_with("GIF8"); }, decoders::gif_size,
     decoders::decode_gif, true},
    {"WebP", ".webp", [](std::string_view bytes) { return has_at(bytes, 8, "WEBP"); }, decoders::webp_size,
     decoders::decode_webp, true},
    {"TGA", ".tga", is_tga, decoders::tga_size, decoders::decode_tga},
    {"SVG", ".svg", is_svg, decoders::svg_size, decoders::decode_svg, true},
}};

Result<const Format*> format_of(std::string_view bytes) {
    for (const Format& format : formats)
        if (format.matches(bytes)) return &format;
    if (is_aseprite(bytes)) return fail("this is an Aseprite file: export it as a PNG, and use that");
    return fail("this is not a PNG, JPEG, BMP, GIF, WebP, TGA or SVG image");
}

std::unexpected<Error> unreadable(const Format& format, std::string_view cause) {
    return fail(formatted("the {} image is damaged or unusual: {}", format.name, cause));
}

} // namespace

void decoders::premultiply(Image& image) {
    for (Pixel& pixel : image.pixels())
        if (const auto alpha = static_cast<std::uint8_t>(pixel >> 24); alpha != 255)
            pixel = alpha == 0 ? 0 : to_pixel(rgb(pixel, alpha));
}

std::vector<std::string> image_extensions() {
    std::vector<std::string> extensions;
    extensions.reserve(formats.size() + 1);
    for (const Format& format : formats)
        extensions.emplace_back(format.extension);
    extensions.emplace_back(".jpeg");
    return extensions;
}

std::string_view image_extension_for(std::string_view bytes) {
    return format_of(bytes).value_or(formats.data())->extension;
}

Result<Size> decode_image_size(std::string_view bytes) {
    // One bit a pixel, packed as tightly as deflate can.
    constexpr std::int64_t most_pixels_in_a_byte = 8 * 1032;
    GULCH_LET(format, format_of(bytes));
    const Result<Size> size = format->size(bytes);
    if (!size) return unreadable(*format, size.error().cause);
    if (size->empty()) return unreadable(*format, "it states no width and height");
    if (area(*size) > max_image_pixels)
        return fail(formatted("the image is {}x{} pixels, and the limit is {} in all", size->width, size->height,
                              with_commas(max_image_pixels)));
    if (!format->any_size_in_few_bytes && area(*size) / most_pixels_in_a_byte > std::ssize(bytes))
        return unreadable(*format, formatted("it is too short to hold {}x{} pixels", size->width, size->height));
    return size;
}

Result<Image> decode_image(std::string_view bytes) {
    GULCH_LET(format, format_of(bytes));
    GULCH_LET(size, decode_image_size(bytes));
    Image image(size);
    if (const Result<> decoded = format->decode(bytes, image); !decoded)
        return unreadable(*format, decoded.error().cause);
    return image;
}

Result<ExactImage> decode_exact_png(std::string_view bytes) {
    if (!is_png(bytes)) return fail("this is not a PNG image");
    GULCH_LET(size, decode_image_size(bytes));
    ExactImage image{size, std::vector<Colour>(static_cast<std::size_t>(area(size)))};
    if (const Result<> decoded = decoders::decode_png_exactly(bytes, image.pixels.data()); !decoded)
        return unreadable(formats.front(), decoded.error().cause);
    return image;
}

} // namespace gulch
