#include "core/base/decoders/decoders.hpp"

#include <png.h>

#include <csetjmp>
#include <cstring>

namespace gulch::decoders {
namespace {

// libpng reports errors by a long jump, so the functions that call it hold nothing with a destructor.
// NOLINTBEGIN(modernize-avoid-setjmp-longjmp)
class PngReader {
public:
    explicit PngReader(std::string_view bytes) : rest_(bytes) {
        png_set_read_fn(png_, this, read_bytes);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Colour profiles and text change no pixel, and may be slow to unpack.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Result<Size> read_size() {
        if (setjmp(png_jmpbuf(png_))) return fail(message_);
        png_read_info(png_, info_);
        size_ = {static_cast<int>(png_get_image_width(png_, info_)),
                 static_cast<int>(png_get_image_height(png_, info_))};
        return size_;
    }

    // Four bytes a pixel with straight alpha last, after read_size.
    Result<> read_pixels(void* pixels, bool blue_first) {
        if (setjmp(png_jmpbuf(png_))) return fail(message_);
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

    std::string_view rest_;
    std::string message_;
    Size size_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, const char*) {});
    png_infop info_ = png_create_info_struct(png_);
};
// NOLINTEND(modernize-avoid-setjmp-longjmp)

Result<> read_pixels(std::string_view bytes, void* pixels, bool blue_first) {
    PngReader reader(bytes);
    GULCH_TRY(reader.read_size());
    return reader.read_pixels(pixels, blue_first);
}

} // namespace

Result<Size> png_size(std::string_view bytes) {
    return PngReader(bytes).read_size();
}

Result<> decode_png(std::string_view bytes, Image& image) {
    GULCH_TRY(read_pixels(bytes, image.pixels().data(), true));
    premultiply(image);
    return {};
}

Result<> decode_png_exactly(std::string_view bytes, Colour* pixels) {
    return read_pixels(bytes, pixels, false);
}

} // namespace gulch::decoders
