#pragma once

#include "core/base/error.hpp"
#include "core/base/image.hpp"

#include <memory>

struct GLFWwindow;

namespace gulch::desktop {

// A way to get ImGui's frames into a window. While it lives, it keeps the UI's textures.
class Screen {
public:
    virtual ~Screen() = default;

    virtual void new_frame() {}
    // Draws the frame that ImGui has just rendered, which present() then shows.
    virtual void paint() = 0;
    virtual Image read_pixels() const = 0;
    // `exposed` says that the window has lost what it showed.
    virtual void present(bool exposed) = 0;
};

// Needs a window with OpenGL 3.3.
Result<std::unique_ptr<Screen>> make_gl_screen(GLFWwindow* window);
// Draws on the processor, for a window without OpenGL. Only where can_show_pixels() does anyone see it.
std::unique_ptr<Screen> make_cpu_screen(GLFWwindow* window);

} // namespace gulch::desktop
