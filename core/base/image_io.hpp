#pragma once

#include "core/base/error.hpp"
#include "core/base/image.hpp"
#include "core/base/task.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace gulch {

// 16,384 pixels square, in any shape. A larger image is refused from its header.
inline constexpr std::int64_t max_image_pixels = std::int64_t{1} << 28;

// Of all the formats that are read, in lower case and with their dots.
std::vector<std::string> image_extensions();
// The one that suits a file with these bytes.
std::string_view image_extension_for(std::string_view bytes);

// PNG, JPEG, BMP, GIF, WebP, TGA or SVG, whichever the bytes are. Errors carry no file name.
Result<Image> decode_image(std::string_view bytes);
// Reads the header alone.
Result<Size> decode_image_size(std::string_view bytes);
std::string encode_png(ConstImageView image);

// Draws into transparent rows of a picture, the first of which is `top`.
using RowSource = std::function<void(int top, ImageView rows)>;
// For a picture that need never exist whole. Each thread makes a source of its own. Fails only if it is stopped.
Result<std::string> encode_png(Size size, const std::function<RowSource()>& make_source, const Task& task = {});

// Every channel exactly as stored, for pictures that carry data in their low bits.
struct ExactImage {
    Size size;
    std::vector<Colour> pixels;
};
Result<ExactImage> decode_exact_png(std::string_view bytes);
std::string encode_exact_png(const ExactImage& image);

} // namespace gulch
