#pragma once

#include "core/map/object.hpp"
#include "core/render/pixels/figure.hpp"

namespace gulch::render {

// Text laid out in a box whose top left corner is (0, 0), in our own stroke font whatever family it names.
Figure lettering(const Text& text, SizeF box);

} // namespace gulch::render
