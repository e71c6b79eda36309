#include "core/base/image_io.hpp"

#include <zlib-ng.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <functional>
#include <new>
#include <span>
#include <utility>

// libpng packs a picture on one thread. Here zlib-ng packs strips of it on all of them, and the strips are joined.
namespace gulch {
namespace {

using Byte = std::uint8_t;

// What PNG predicts each byte from.
enum class Filter : Byte { none = 0, left = 1, above = 2 };

std::string big_endian(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    file += big_endian(data.size());
    const std::size_t start = file.size();
    file.append(type).append(data);
    file += big_endian(zng_crc32_z(0, reinterpret_cast<const Byte*>(&file[start]), file.size() - start));
}

// Some rows of a picture, compressed on their own.
struct Strip {
    std::string packed;
    std::uint32_t checksum = 1;
    std::size_t unpacked_bytes = 0;
};

int rows_in_a_strip(Size size) {
    constexpr int strip_pixels = 1 << 18, usual_rows = 64, most_pixels = 1 << 22;
    return std::clamp(std::max(strip_pixels / size.width, usual_rows), 1, std::max(1, most_pixels / size.width));
}

Strip pack(std::span<const Colour> colours, std::size_t width, Filter filter, int level) {
    zng_stream stream{};
    constexpr int bare_with_widest_window = -15, memory_level = 8;
    if (zng_deflateInit2(&stream, level, Z_DEFLATED, bare_with_widest_window, memory_level, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    Strip strip;
    const std::size_t row_bytes = width * sizeof(Colour);
    std::vector<Byte> line(1 + row_bytes), out(1 << 16);
    for (std::size_t first = 0; first < colours.size(); first += width) {
        const auto* row = reinterpret_cast<const Byte*>(&colours[first]);
        const Filter used = filter == Filter::above && first == 0 ? Filter::left : filter;
        const std::size_t as_is = used == Filter::none ? row_bytes : used == Filter::left ? sizeof(Colour) : 0;
        line[0] = std::to_underlying(used);
        std::copy_n(row, as_is, &line[1]);
        std::transform(row + as_is, row + row_bytes, used == Filter::above ? row - row_bytes : row,
                       line.data() + 1 + as_is, std::minus<Byte>());

        strip.checksum = zng_adler32_z(strip.checksum, line.data(), line.size());
        strip.unpacked_bytes += line.size();
        stream.next_in = line.data();
        stream.avail_in = line.size();
        do {
            stream.next_out = out.data();
            stream.avail_out = out.size();
            zng_deflate(&stream, first + width == colours.size() ? Z_SYNC_FLUSH : Z_NO_FLUSH);
            strip.packed.append(reinterpret_cast<const char*>(out.data()), out.size() - stream.avail_out);
        } while (stream.avail_out == 0);
    }
    zng_deflateEnd(&stream);
    return strip;
}

std::pair<Filter, Strip> pack_smallest(std::span<const Colour> colours, std::size_t width, int level) {
    const auto with = [&](Filter filter) { return std::pair(filter, pack(colours, width, filter, level)); };
    return std::ranges::min({with(Filter::none), with(Filter::left), with(Filter::above)}, {},
                            [](const auto& tried) { return tried.second.packed.size(); });
}

// A few rows show what suits the strip. Pixel art packs best as it is, and painted art as differences. A thorough
// search pays only where much repeats, and there it is quick.
Strip pack_best(std::span<const Colour> colours, std::size_t width, bool is_small_picture) {
    constexpr int quick = 4, thorough = 7;
    const std::size_t trial_pixels = (is_small_picture ? 32 : 12) << 10;
    constexpr std::size_t repetitive_ratio = 24, nearly_empty_ratio = 60;
    const std::size_t rows = colours.size() / width;
    const std::size_t trial_rows = std::min(rows, std::max<std::size_t>(4, trial_pixels / width));
    const auto [filter, trial] =
        pack_smallest(colours.subspan((rows - trial_rows) / 2 * width, trial_rows * width), width, quick);
    const std::size_t ratio = trial.unpacked_bytes / trial.packed.size();
    // Rows that are nearly empty show nothing.
    if (is_small_picture && ratio > nearly_empty_ratio) return pack_smallest(colours, width, thorough + 1).second;
    return pack(colours, width, filter, ratio < repetitive_ratio ? quick : thorough);
}

std::string assemble(Size size, std::span<const Strip> strips) {
    constexpr std::string_view eight_bit_rgba("\x08\x06\0\0\0", 5), zlib_header = "\x78\x5E", last_block("\x03\0", 2);
    std::string stream(zlib_header);
    std::uint32_t checksum = 1;
    for (const Strip& strip : strips) {
        stream += strip.packed;
        checksum = zng_adler32_combine(checksum, strip.checksum, static_cast<z_off64_t>(strip.unpacked_bytes));
    }
    stream.append(last_block).append(big_endian(checksum));

    std::string file = "\x89PNG\r\n\x1A\n";
    file.reserve(stream.size() + 64);
    append_chunk(file, "IHDR", (big_endian(size.width) + big_endian(size.height)).append(eight_bit_rgba));
    append_chunk(file, "IDAT", stream);
    append_chunk(file, "IEND", {});
    return file;
}

// Fills `rows` with whole rows of the picture, from row `top`.
using StripSource = std::function<void(int top, std::span<Colour> rows)>;

Result<std::string> encode(Size size, const std::function<StripSource()>& make_source, const Task& task) {
    if (size.empty()) return assemble(size, {});
    const int rows = std::min(size.height, rows_in_a_strip(size));
    std::vector<Strip> strips(ceil_div(size.height, rows));
    std::atomic<int> next = 0;
    parallel_for(std::min(strips.size(), worker_count()), [&](std::size_t) {
        const StripSource source = make_source();
        std::vector<Colour> colours;
        for (int index = next++; index < std::ssize(strips) && !task.should_stop(); index = next++) {
            colours.resize(area({size.width, std::min(rows, size.height - index * rows)}));
            source(index * rows, colours);
            strips[index] = pack_best(colours, size.width, strips.size() <= 4);
            task.report(index / static_cast<double>(strips.size()));
        }
    });
    if (task.should_stop()) return fail("stopped before the picture was finished");
    return assemble(size, strips);
}

} // namespace

std::string encode_png(ConstImageView image) {
    const RowSource source = [&](int top, ImageView rows) {
        for (int y = 0; y < rows.size.height; ++y)
            std::copy_n(image.row(top + y), rows.size.width, rows.row(y));
    };
    return *encode_png(image.size, [&]() -> const RowSource& { return source; });
}

Result<std::string> encode_png(Size size, const std::function<RowSource()>& make_source, const Task& task) {
    const auto make_strip_source = [&]() -> StripSource {
        return [size, draw = make_source(), pixels = std::vector<Pixel>()](int top, std::span<Colour> rows) mutable {
            pixels.assign(rows.size(), 0);
            draw(top, {pixels.data(), {size.width, static_cast<int>(rows.size() / size.width)}, size.width});
            std::ranges::transform(pixels, rows.begin(), [](Pixel pixel) {
                // Most are opaque, and need only their bytes reordered.
                return pixel >> 24 == 255 ? std::bit_cast<Colour>(std::rotr(std::byteswap(pixel), 8))
                                          : to_colour(pixel);
            });
        };
    };
    return encode(size, make_strip_source, task);
}

std::string encode_exact_png(const ExactImage& image) {
    const StripSource source = [&](int top, std::span<Colour> rows) {
        std::copy_n(&image.pixels[area({image.size.width, top})], rows.size(), rows.begin());
    };
    return *encode(image.size, [&]() -> const StripSource& { return source; }, {});
}

} // namespace gulch
