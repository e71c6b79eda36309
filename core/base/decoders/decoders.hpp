#pragma once

#include "core/base/error.hpp"
#include "core/base/image.hpp"

#include <string_view>

// For each format: the size from the header alone, and the pixels, into a transparent image of that size.
namespace gulch::decoders {

Result<Size> png_size(std::string_view bytes);
Result<> decode_png(std::string_view bytes, Image& image);
// Red, green, blue and straight alpha bytes, for as many pixels as png_size gives.
Result<> decode_png_exactly(std::string_view bytes, Colour* pixels);

Result<Size> jpeg_size(std::string_view bytes);
Result<> decode_jpeg(std::string_view bytes, Image& image);

Result<Size> gif_size(std::string_view bytes);
Result<> decode_gif(std::string_view bytes, Image& image);

Result<Size> webp_size(std::string_view bytes);
Result<> decode_webp(std::string_view bytes, Image& image);

Result<Size> bmp_size(std::string_view bytes);
Result<> decode_bmp(std::string_view bytes, Image& image);

Result<Size> tga_size(std::string_view bytes);
Result<> decode_tga(std::string_view bytes, Image& image);

Result<Size> svg_size(std::string_view bytes);
Result<> decode_svg(std::string_view bytes, Image& image);

// For pixels that a library left with straight alpha.
void premultiply(Image& image);

inline const unsigned char* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

} // namespace gulch::decoders
