#include "core/base/image_io.hpp"
#include "core/base/png/row_filters.hpp"
#include "core/base/png/row_packer.hpp"

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <memory>
#include <span>
#include <utility>

namespace gulch {
namespace {

using png::Effort;
using png::Filter;
using Byte = std::uint8_t;

std::string big_endian(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    file += big_endian(data.size());
    const std::size_t start = file.size();
    file.append(type).append(data);
    file += big_endian(libdeflate_crc32(0, &file[start], file.size() - start));
}

// Some rows of a picture, compressed on their own.
struct Strip {
    std::string packed;
    std::uint32_t checksum = 1;
    std::size_t unpacked_bytes = 0;
    bool filtered = false;
};

int rows_in_a_strip(Size size) {
    constexpr int strip_pixels = 1 << 18, usual_rows = 64, most_pixels = 1 << 22;
    return std::clamp(std::max(strip_pixels / size.width, usual_rows), 1, std::max(1, most_pixels / size.width));
}

class StripPacker {
public:
    StripPacker(int width, int most_rows)
        : row_bytes_(1 + width * static_cast<int>(sizeof(Colour))),
          plain_(std::make_unique_for_overwrite<Byte[]>(bytes_in(most_rows))),
          filtered_(std::make_unique_for_overwrite<Byte[]>(bytes_in(most_rows))) {}

    // Where to store the row's colours before packing.
    Byte* row(int y) { return &plain_[bytes_in(y) + 1]; }

    // Pixel art packs best as it is, and painted art as differences. A few rows show which this is, unless they are
    // nearly empty; but then packing all rows both ways is quick.
    Strip pack(int rows, Effort effort) {
        constexpr int least_trial_bytes = 48 << 10, nearly_empty_ratio = 100;
        for (int y = 0; y < rows; ++y)
            plain_[bytes_in(y)] = std::to_underlying(Filter::none);
        const int trial_rows = std::max(3, least_trial_bytes / row_bytes_);
        if (effort == Effort::quick && 2 * trial_rows < rows) {
            const Strip trial = pack_best((rows - trial_rows) / 2, trial_rows, effort);
            if (trial.packed.size() * nearly_empty_ratio > trial.unpacked_bytes)
                return pack(0, rows, trial.filtered, effort);
        }
        return pack_best(0, rows, Effort::thorough);
    }

private:
    std::size_t bytes_in(int rows) const { return static_cast<std::size_t>(area({row_bytes_, rows})); }

    Strip pack_best(int first, int count, Effort effort) {
        Strip as_is = pack(first, count, false, effort), as_differences = pack(first, count, true, effort);
        return std::move(as_differences.packed.size() < as_is.packed.size() ? as_differences : as_is);
    }

    void filter_row(int y) {
        const std::span<const Byte> colours(row(y), bytes_in(1) - 1);
        Byte* out = &filtered_[bytes_in(y)];
        // Blank rows, left as they are, join into one run of zeros.
        if (std::memcmp(row(y) - 1, row(y), colours.size()) == 0) {
            std::memset(out, 0, bytes_in(1));
            return;
        }
        *out = std::to_underlying(y == 0 ? Filter::left : Filter::paeth);
        png::store_differences(colours, y == 0 ? nullptr : row(y - 1), out + 1);
    }

    Strip pack(int first, int count, bool filtered, Effort effort) {
        for (int y = first; filtered && y < first + count; ++y)
            filter_row(y);
        const std::span<const Byte> bytes(&(filtered ? filtered_ : plain_)[bytes_in(first)], bytes_in(count));
        return {packer_.pack(bytes, row_bytes_, filtered, effort), libdeflate_adler32(1, bytes.data(), bytes.size()),
                bytes.size(), filtered};
    }

    int row_bytes_;
    std::unique_ptr<Byte[]> plain_;
    std::unique_ptr<Byte[]> filtered_;
    png::RowPacker packer_;
};

std::string assemble(Size size, std::span<const Strip> strips) {
    constexpr std::string_view eight_bit_rgba("\x08\x06\0\0\0", 5), zlib_header = "\x78\x5E", last_block("\x03\0", 2);
    std::string stream(zlib_header);
    uLong checksum = 1;
    for (const Strip& strip : strips) {
        stream += strip.packed;
        checksum = adler32_combine(checksum, strip.checksum, static_cast<z_off_t>(strip.unpacked_bytes));
    }
    stream.append(last_block).append(big_endian(checksum));

    std::string file = "\x89PNG\r\n\x1A\n";
    file.reserve(stream.size() + 64);
    append_chunk(file, "IHDR", (big_endian(size.width) + big_endian(size.height)).append(eight_bit_rgba));
    append_chunk(file, "IDAT", stream);
    append_chunk(file, "IEND", {});
    return file;
}

// Stores `rows` rows of the picture, from row `top`, in the packer.
using StripSource = std::function<void(int top, int rows, StripPacker&)>;

Result<std::string> encode(Size size, const std::function<StripSource()>& make_source, const Task& task) {
    if (size.empty()) return assemble(size, {});
    const int rows = std::min(size.height, rows_in_a_strip(size));
    std::vector<Strip> strips(ceil_div(size.height, rows));
    std::atomic<int> next = 0;
    parallel_for(std::min(strips.size(), worker_count()), [&](std::size_t) {
        const StripSource source = make_source();
        const auto packer = std::make_unique<StripPacker>(size.width, rows);
        for (int index = next++; index < std::ssize(strips) && !task.should_stop(); index = next++) {
            const int count = std::min(rows, size.height - index * rows);
            source(index * rows, count, *packer);
            strips[index] = packer->pack(count, strips.size() == 1 ? Effort::thorough : Effort::quick);
            task.report(index / static_cast<double>(strips.size()));
        }
    });
    if (task.should_stop()) return fail("stopped before the picture was finished");
    return assemble(size, strips);
}

void store(ConstImageView image, StripPacker& packer) {
    for (int y = 0; y < image.size.height; ++y)
        png::store_straight({image.row(y), static_cast<std::size_t>(image.size.width)}, packer.row(y));
}

} // namespace

std::string encode_png(ConstImageView image) {
    const StripSource source = [&](int top, int rows, StripPacker& packer) {
        store(image.view({0, top, image.size.width, rows}), packer);
    };
    return *encode(image.size, [&]() -> const StripSource& { return source; }, {});
}

Result<std::string> encode_png(Size size, const std::function<RowSource()>& make_source, const Task& task) {
    const auto make_strip_source = [&]() -> StripSource {
        return [size, draw = make_source(), pixels = std::vector<Pixel>()](int top, int rows,
                                                                           StripPacker& packer) mutable {
            pixels.clear();
            pixels.resize(area({size.width, rows}));
            const ImageView strip{pixels.data(), {size.width, rows}, size.width};
            draw(top, strip);
            store(strip, packer);
        };
    };
    return encode(size, make_strip_source, task);
}

std::string encode_exact_png(const ExactImage& image) {
    const StripSource source = [&](int top, int rows, StripPacker& packer) {
        for (int y = 0; y < rows; ++y)
            std::memcpy(packer.row(y), &image.pixels[area({image.size.width, top + y})],
                        image.size.width * sizeof(Colour));
    };
    return *encode(image.size, [&]() -> const StripSource& { return source; }, {});
}

} // namespace gulch
