#pragma once

#include "core/render/pixels/target.hpp"

#include <cstdint>
#include <memory>

namespace gulch::render {

// How a layer changes the colours of what is in it.
struct Look {
    Colour tint{255, 255, 255};
    std::uint8_t opacity = 255;

    friend bool operator==(Look, Look) = default;
};
std::uint8_t to_opacity(double share);
Image with_look(Image image, Look look);

// An image that knows which of its pixels need no blending.
class Sprite {
public:
    explicit Sprite(Image image) : Sprite(std::make_shared<const Image>(std::move(image))) {}
    explicit Sprite(std::shared_ptr<const Image> image);

    Size size() const { return pixels_.size; }
    ConstImageView pixels() const { return pixels_; }

    void draw(const Target& target, Point at) const;
    // Stretched smoothly over `box`, then turned clockwise about its centre.
    void draw(const Target& target, RectF box, double degrees) const;

private:
    std::shared_ptr<const Image> owner_;
    ConstImageView pixels_;
    Rect ink_;    // Outside it, all is transparent.
    bool opaque_; // Inside it.
};

// The pixels that `box` may cover once it is turned about its centre.
Rect turned_bounds(RectF box, double degrees);

} // namespace gulch::render
