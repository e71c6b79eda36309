#pragma once

#include "core/render/frames/coverage.hpp"

#include <span>
#include <vector>

namespace gulch::render {

// Part of an image, laid on the screen.
struct Patch {
    ConstImageView image;
    const Coverage* coverage = nullptr;
    Point image_origin; // Where on the screen the image's top left corner lies.
    Rect area;          // Inside both the screen and the image.
    BlendMode blend = BlendMode::normal;
};

// Stacks patches over a flat colour. It reads nothing that is empty or hidden, and blends only mixed blocks.
class Compositor {
public:
    void reserve(std::size_t patches) { steps_.reserve(patches); }
    // `patches` are bottom first.
    void compose(ImageView frame, Pixel sky, std::span<const Patch> patches);

private:
    struct Step {
        const Patch* patch;
        Rect area;
        std::uint64_t copied;
        std::uint64_t blended;
    };
    std::uint64_t plan(Rect strip, Rect frame, std::span<const Patch> patches);

    std::vector<Step> steps_;
};

} // namespace gulch::render
