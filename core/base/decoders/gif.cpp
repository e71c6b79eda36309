#include "core/base/decoders/decoders.hpp"

#include <gif_lib.h>

#include <utility>
#include <vector>

namespace gulch::decoders {
namespace {

// Reads as far as the first frame, which is all that Tiled shows.
class GifReader {
public:
    explicit GifReader(std::string_view bytes) : rest_(bytes) {}
    GifReader(const GifReader&) = delete;
    GifReader& operator=(const GifReader&) = delete;
    ~GifReader() { DGifCloseFile(gif_, nullptr); }

    Result<Size> size() const {
        if (!gif_) return fail("its header is damaged");
        return Size{gif_->SWidth, gif_->SHeight};
    }

    Result<> read_pixels(Image& image) {
        GULCH_TRY(reach_first_frame());
        const GifImageDesc& frame = gif_->Image;
        const ColorMapObject* palette = frame.ColorMap ? frame.ColorMap : gif_->SColorMap;
        if (!palette) return fail("it has no colours");
        if (frame.Width > image.size().width || frame.Height > image.size().height)
            return fail("its first frame is larger than the picture");
        std::vector<GifPixelType> row(frame.Width);
        using Passes = std::vector<std::pair<int, int>>;
        for (const auto& [first, step] : frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}})
            for (int y = first; y < frame.Height; y += step) {
                GULCH_TRY(checked(DGifGetLine(gif_, row.data(), frame.Width)));
                for (int x = 0; x < frame.Width; ++x)
                    if (const Point place{frame.Left + x, frame.Top + y}; image.bounds().contains(place))
                        image.at(place) = colour_of(*palette, row[x]);
            }
        return {};
    }

private:
    Result<> reach_first_frame() {
        for (GifRecordType record = UNDEFINED_RECORD_TYPE; record != TERMINATE_RECORD_TYPE;) {
            GULCH_TRY(checked(DGifGetRecordType(gif_, &record)));
            if (record == IMAGE_DESC_RECORD_TYPE) return checked(DGifGetImageDesc(gif_));
            if (record == EXTENSION_RECORD_TYPE) GULCH_TRY(read_extension());
        }
        return fail("it has no frame");
    }

    Result<> read_extension() {
        int code = 0;
        GifByteType* block = nullptr;
        GULCH_TRY(checked(DGifGetExtension(gif_, &code, &block)));
        if (code == GRAPHICS_EXT_FUNC_CODE && block) DGifExtensionToGCB(block[0], block + 1, &control_);
        while (block)
            GULCH_TRY(checked(DGifGetExtensionNext(gif_, &block)));
        return {};
    }

    Pixel colour_of(const ColorMapObject& palette, int index) const {
        if (index == control_.TransparentColor || index >= palette.ColorCount) return 0;
        const GifColorType colour = palette.Colors[index];
        return to_pixel({colour.Red, colour.Green, colour.Blue});
    }

    static Result<> checked(int status) {
        if (status == GIF_OK) return {};
        return fail("it is damaged or cut short");
    }

    static int read_bytes(GifFileType* gif, GifByteType* out, int wanted) {
        std::string_view& rest = *static_cast<std::string_view*>(gif->UserData);
        const std::size_t count = rest.copy(reinterpret_cast<char*>(out), wanted);
        rest.remove_prefix(count);
        return static_cast<int>(count);
    }

    std::string_view rest_;
    GifFileType* gif_ = DGifOpen(&rest_, read_bytes, nullptr);
    GraphicsControlBlock control_{.TransparentColor = NO_TRANSPARENT_COLOR};
};

} // namespace

Result<Size> gif_size(std::string_view bytes) {
    return GifReader(bytes).size();
}

Result<> decode_gif(std::string_view bytes, Image& image) {
    return GifReader(bytes).read_pixels(image);
}

} // namespace gulch::decoders
