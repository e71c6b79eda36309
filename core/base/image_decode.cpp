#include "core/base/image_io.hpp"
#include "core/base/text.hpp"

#include <png.h>
#include <turbojpeg.h>

#include <bit>
#include <csetjmp>
#include <cstring>
#include <memory>

namespace gulch {
namespace {

static_assert(std::endian::native == std::endian::little, "a Pixel is read as blue, green, red and alpha bytes");

bool is_png(std::string_view bytes) {
    return bytes.starts_with("\x89PNG\r\n\x1A\n");
}

bool is_jpeg(std::string_view bytes) {
    return bytes.starts_with("\xFF\xD8\xFF");
}

Result<Size> within_limits(Size size, std::size_t file_bytes) {
    // One bit a pixel, packed as tightly as deflate can. JPEG comes nowhere near.
    constexpr std::int64_t most_pixels_in_a_byte = 8 * 1032;
    if (area(size) > max_image_pixels)
        return fail(formatted("the image is {}x{} pixels, and the limit is {} in all", size.width, size.height,
                              with_commas(max_image_pixels)));
    if (size.empty() || area(size) / most_pixels_in_a_byte > static_cast<std::int64_t>(file_bytes))
        return fail(formatted("the image is damaged: it is too short to hold {}x{} pixels", size.width, size.height));
    return size;
}

// libpng reports errors by a long jump, so the functions that call it hold nothing with a destructor.
// NOLINTBEGIN(modernize-avoid-setjmp-longjmp)
class PngReader {
public:
    explicit PngReader(std::string_view bytes) : file_bytes_(bytes.size()), rest_(bytes) {
        png_set_read_fn(png_, this, read_bytes);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Colour profiles and text change no pixel, and may be slow to unpack.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Result<Size> read_size() {
        if (setjmp(png_jmpbuf(png_))) return damaged();
        png_read_info(png_, info_);
        size_ = {static_cast<int>(png_get_image_width(png_, info_)),
                 static_cast<int>(png_get_image_height(png_, info_))};
        return within_limits(size_, file_bytes_);
    }

    // Four bytes a pixel with straight alpha last, after read_size.
    Result<> read_pixels(void* pixels, bool blue_first) {
        if (setjmp(png_jmpbuf(png_))) return damaged();
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
        if (blue_first) png_set_bgr(png_);
        read_rows(static_cast<png_bytep>(pixels));
        return {};
    }

private:
    void read_rows(png_bytep pixels) {
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass)
            for (int y = 0; y < size_.height; ++y)
                png_read_row(png_, pixels + 4 * area({size_.width, y}), nullptr);
    }

    static void read_bytes(png_structp png, png_bytep out, std::size_t count) {
        std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) png_error(png, "the file ends too soon");
        std::memcpy(out, rest.data(), count);
        rest.remove_prefix(count);
    }

    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->message_ = message;
        png_longjmp(png, 1);
    }

    std::unexpected<Error> damaged() const { return fail("the PNG image is damaged: " + message_); }

    std::size_t file_bytes_;
    std::string_view rest_;
    std::string message_;
    Size size_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, const char*) {});
    png_infop info_ = png_create_info_struct(png_);
};
// NOLINTEND(modernize-avoid-setjmp-longjmp)

class JpegReader {
public:
    explicit JpegReader(std::string_view bytes) : bytes_(bytes) {}

    Result<Size> read_size() {
        if (tj3DecompressHeader(jpeg_.get(), data(), bytes_.size()) != 0 && is_fatal()) return damaged();
        return within_limits({tj3Get(jpeg_.get(), TJPARAM_JPEGWIDTH), tj3Get(jpeg_.get(), TJPARAM_JPEGHEIGHT)},
                             bytes_.size());
    }

    Result<> read_pixels(void* pixels) {
        constexpr int most_scans = 500; // Each scan of a progressive image costs a pass over all of it.
        tj3Set(jpeg_.get(), TJPARAM_SCANLIMIT, most_scans);
        auto* out = static_cast<unsigned char*>(pixels);
        if (tj3Decompress8(jpeg_.get(), data(), bytes_.size(), out, 0, TJPF_BGRA) != 0 && is_fatal()) return damaged();
        return {};
    }

private:
    const unsigned char* data() const { return reinterpret_cast<const unsigned char*>(bytes_.data()); }
    bool is_fatal() const { return tj3GetErrorCode(jpeg_.get()) == TJERR_FATAL; }
    std::unexpected<Error> damaged() const {
        return fail(formatted("the JPEG image is damaged: {}", tj3GetErrorStr(jpeg_.get())));
    }

    std::string_view bytes_;
    std::unique_ptr<void, decltype(&tj3Destroy)> jpeg_{tj3Init(TJINIT_DECOMPRESS), tj3Destroy};
};

Result<Image> decode_png(std::string_view bytes) {
    PngReader reader(bytes);
    GULCH_LET(size, reader.read_size());
    Image image(size);
    GULCH_TRY(reader.read_pixels(image.pixels().data(), true));
    for (Pixel& pixel : image.pixels())
        if (const auto alpha = static_cast<std::uint8_t>(pixel >> 24); alpha != 255)
            pixel = alpha == 0 ? 0 : to_pixel(rgb(pixel, alpha));
    return image;
}

Result<Image> decode_jpeg(std::string_view bytes) {
    JpegReader reader(bytes);
    GULCH_LET(size, reader.read_size());
    Image image(size);
    GULCH_TRY(reader.read_pixels(image.pixels().data()));
    return image;
}

std::unexpected<Error> not_an_image() {
    return fail("this is not a PNG or JPEG image");
}

} // namespace

Result<Image> decode_image(std::string_view bytes) {
    if (is_png(bytes)) return decode_png(bytes);
    if (is_jpeg(bytes)) return decode_jpeg(bytes);
    return not_an_image();
}

Result<Size> decode_image_size(std::string_view bytes) {
    if (is_png(bytes)) return PngReader(bytes).read_size();
    if (is_jpeg(bytes)) return JpegReader(bytes).read_size();
    return not_an_image();
}

Result<ExactImage> decode_exact_png(std::string_view bytes) {
    if (!is_png(bytes)) return fail("this is not a PNG image");
    PngReader reader(bytes);
    GULCH_LET(size, reader.read_size());
    ExactImage image{size, std::vector<Colour>(static_cast<std::size_t>(area(size)))};
    GULCH_TRY(reader.read_pixels(image.pixels.data(), false));
    return image;
}

} // namespace gulch
