#include "core/base/decoders/decoders.hpp"

#include <webp/decode.h>

namespace gulch::decoders {

Result<Size> webp_size(std::string_view bytes) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(unsigned_bytes(bytes), bytes.size(), &features) != VP8_STATUS_OK)
        return fail("its header is damaged");
    if (features.has_animation != 0) return fail("it is animated; export one frame as a PNG");
    return Size{features.width, features.height};
}

Result<> decode_webp(std::string_view bytes, Image& image) {
    auto* out = reinterpret_cast<std::uint8_t*>(image.pixels().data());
    const int stride = image.size().width * static_cast<int>(sizeof(Pixel));
    if (!WebPDecodeBGRAInto(unsigned_bytes(bytes), bytes.size(), out, image.pixels().size_bytes(), stride))
        return fail("its pixels are damaged or cut short");
    premultiply(image);
    return {};
}

} // namespace gulch::decoders
