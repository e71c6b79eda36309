#include "core/render/pixels/kernels.hpp"

#include <pixman.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

namespace gulch::render {
namespace {

// In the order of BlendMode.
constexpr std::array operators{PIXMAN_OP_OVER,       PIXMAN_OP_ADD,        PIXMAN_OP_MULTIPLY,   PIXMAN_OP_SCREEN,
                               PIXMAN_OP_OVERLAY,    PIXMAN_OP_DARKEN,     PIXMAN_OP_LIGHTEN,    PIXMAN_OP_COLOR_DODGE,
                               PIXMAN_OP_COLOR_BURN, PIXMAN_OP_HARD_LIGHT, PIXMAN_OP_SOFT_LIGHT, PIXMAN_OP_DIFFERENCE,
                               PIXMAN_OP_EXCLUSION};

// Wrapping pixels for pixman allocates, so they pass through a square that is wrapped once.
struct Square {
    static constexpr int side = 64;

    Image pixels{{side, side}};
    std::unique_ptr<pixman_image_t, decltype(&pixman_image_unref)> wrapped{
        pixman_image_create_bits(PIXMAN_a8r8g8b8, side, side, pixels.pixels().data(), side * sizeof(Pixel)),
        pixman_image_unref};

    ImageView corner(Size size) { return pixels.view().view(Rect::at({}, size)); }
};

} // namespace

void blend_pixels(ImageView target, ConstImageView source, BlendMode mode) {
    if (mode == BlendMode::normal) return blend_pixels(target, source);
    thread_local Square above, below;
    for (int y = 0; y < target.size.height; y += Square::side)
        for (int x = 0; x < target.size.width; x += Square::side) {
            const Rect part = target.bounds().intersected({x, y, Square::side, Square::side});
            copy_pixels(above.corner(part.size()), source.view(part));
            copy_pixels(below.corner(part.size()), target.view(part));
            pixman_image_composite32(operators[std::to_underlying(mode)], above.wrapped.get(), nullptr,
                                     below.wrapped.get(), 0, 0, 0, 0, 0, 0, part.width, part.height);
            copy_pixels(target.view(part), below.corner(part.size()));
        }
}

} // namespace gulch::render
