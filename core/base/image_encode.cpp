#include "core/base/image_io.hpp"

#include <libdeflate.h>

#include <cstring>
#include <functional>
#include <memory>

namespace gulch {
namespace {

void append_number(std::string& out, std::size_t number) {
    for (int shift = 24; shift >= 0; shift -= 8)
        out += static_cast<char>(number >> shift);
}

void append_chunk(std::string& out, std::string_view type, std::string_view data) {
    append_number(out, data.size());
    const std::size_t start = out.size();
    out.append(type).append(data);
    append_number(out, libdeflate_crc32(0, &out[start], out.size() - start));
}

std::string encode(Size size, const std::function<Colour(Point)>& colour_at) {
    std::string rows;
    for (int y = 0; y < size.height; ++y) {
        rows += '\0';
        for (int x = 0; x < size.width; ++x) {
            const Colour colour = colour_at({x, y});
            rows.append(reinterpret_cast<const char*>(&colour), 4);
        }
    }
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(4);
    std::string packed(libdeflate_zlib_compress_bound(compressor, rows.size()), 0);
    packed.resize(libdeflate_zlib_compress(compressor, rows.data(), rows.size(), packed.data(), packed.size()));
    libdeflate_free_compressor(compressor);
    std::string header, file = "\x89PNG\r\n\x1A\n";
    append_number(header, size.width);
    append_number(header, size.height);
    header += {8, 6, 0, 0, 0};
    append_chunk(file, "IHDR", header);
    append_chunk(file, "IDAT", packed);
    append_chunk(file, "IEND", {});
    return file;
}

} // namespace

std::string encode_png(ConstImageView image) {
    return encode(image.size, [&](Point p) { return to_colour(image.at(p)); });
}

std::string encode_exact_png(const ExactImage& image) {
    return encode(image.size, [&](Point p) { return image.pixels[area({image.size.width, p.y}) + p.x]; });
}

} // namespace gulch
namespace gulch {
Result<std::string> encode_png(Size size, const std::function<RowSource()>& make_source, const Task&) {
    Image image(size);
    make_source()(0, image.view());
    return encode_png(image.view());
}
} // namespace gulch
