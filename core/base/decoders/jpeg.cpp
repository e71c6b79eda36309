#include "core/base/decoders/decoders.hpp"

#include <turbojpeg.h>

#include <algorithm>
#include <memory>

namespace gulch::decoders {
namespace {

using Decompressor = std::unique_ptr<void, decltype(&tj3Destroy)>;

Result<> checked(const Decompressor& jpeg, int status) {
    if (status != 0 && tj3GetErrorCode(jpeg.get()) == TJERR_FATAL) return fail(tj3GetErrorStr(jpeg.get()));
    return {};
}

Result<Decompressor> read_header(std::string_view bytes) {
    Decompressor jpeg(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    GULCH_TRY(checked(jpeg, tj3DecompressHeader(jpeg.get(), unsigned_bytes(bytes), bytes.size())));
    return jpeg;
}

// Files hold each ink inverted, as Photoshop writes it: 255 is none.
Pixel from_inks(Pixel inks) {
    const auto light = [&](int shift) { return (inks >> shift & 255) * (inks >> 24) / 255; };
    return 0xFF000000 | light(0) << 16 | light(8) << 8 | light(16);
}

} // namespace

Result<Size> jpeg_size(std::string_view bytes) {
    GULCH_LET(jpeg, read_header(bytes));
    return Size{tj3Get(jpeg.get(), TJPARAM_JPEGWIDTH), tj3Get(jpeg.get(), TJPARAM_JPEGHEIGHT)};
}

Result<> decode_jpeg(std::string_view bytes, Image& image) {
    constexpr int most_scans = 500; // Each scan of a progressive image costs a pass over all of it.
    GULCH_LET(jpeg, read_header(bytes));
    tj3Set(jpeg.get(), TJPARAM_SCANLIMIT, most_scans);
    const int space = tj3Get(jpeg.get(), TJPARAM_COLORSPACE);
    const bool inked = space == TJCS_CMYK || space == TJCS_YCCK;
    auto* out = reinterpret_cast<unsigned char*>(image.pixels().data());
    GULCH_TRY(checked(
        jpeg, tj3Decompress8(jpeg.get(), unsigned_bytes(bytes), bytes.size(), out, 0, inked ? TJPF_CMYK : TJPF_BGRA)));
    if (inked) std::ranges::transform(image.pixels(), image.pixels().begin(), from_inks);
    return {};
}

} // namespace gulch::decoders
