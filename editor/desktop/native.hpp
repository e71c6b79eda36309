#pragma once

// What GLFW lacks, asked of X11 or Windows directly.

#include "core/base/colour.hpp"

#include <span>

struct GLFWwindow;

namespace gulch::desktop {

// False only where the display is known to have none, and OpenGL would be emulated.
bool may_have_gpu();
// Whether show_rows() works on this display.
bool can_show_pixels();
// Puts whole rows of opaque pixels into a window that has no OpenGL.
void show_rows(GLFWwindow* window, int top, std::span<const Pixel> pixels, int width);

} // namespace gulch::desktop
