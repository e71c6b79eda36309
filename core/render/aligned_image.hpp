#pragma once

#include "core/base/image.hpp"

#include <memory>

namespace gulch {

// Transparent pixels whose rows begin on cache lines, which makes it the fastest thing to compose frames into.
class AlignedImage {
public:
    AlignedImage() = default;
    explicit AlignedImage(Size size) {
        constexpr int line_bytes = 64, line_pixels = line_bytes / sizeof(Pixel);
        // Rows an odd number of lines apart do not crowd each other out of the cache.
        const int stride = (ceil_div(size.width, line_pixels) | 1) * line_pixels;
        storage_ = std::make_unique<Pixel[]>(area({stride, size.height}) + line_pixels);
        void* start = storage_.get();
        std::size_t room = line_bytes;
        view_ = {static_cast<Pixel*>(std::align(line_bytes, 1, start, room)), size, stride};
    }

    ImageView view() { return view_; }

private:
    std::unique_ptr<Pixel[]> storage_;
    ImageView view_;
};

} // namespace gulch
