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
    // After this, composing so many patches, at most `depth` of them over any pixel, allocates nothing.
    void reserve(std::size_t patches, std::size_t depth, Size frame);
    // `patches` are bottom first.
    void compose(ImageView frame, Pixel sky, std::span<const Patch> patches);

private:
    struct Step {
        const Patch* patch;
        Rect area;
        std::uint64_t copied;
        std::uint64_t blended;
    };
    std::uint64_t plan(Rect strip, Rect shown, std::span<const Patch> patches);

    void draw(ImageView frame, Rect strip, const Step& step);
    void flush(ImageView frame, int top);

    std::vector<Step> steps_;
    std::vector<Run> runs_; // As tall as the strip, and not yet drawn.
};

} // namespace gulch::render
