#pragma once

#include "core/base/error.hpp"
#include "core/base/image.hpp"

#include <functional>
#include <memory>
#include <string>
#include <vector>

struct GLFWwindow;

namespace gulch::desktop {

// The one window, with OpenGL and ImGui set up in it.
class Window {
public:
    // `size` is before the display's scale. With `may_be_unseen`, a machine with no display gets a window in memory.
    static Result<std::unique_ptr<Window>> open(Size size, bool may_be_unseen);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    // Sleeps until there is input, wake() or the time is up. True if there was input or the window needs drawing.
    bool wait(double seconds);
    // From any thread.
    static void wake();

    // Draws a frame, which present() shows.
    void draw(const std::function<void()>& frame);
    Image read_pixels() const;
    void present();

    Size size() const;
    void set_title(const std::string& title);
    // Each says what happened since it was last called.
    bool take_close_request();
    std::vector<Path> take_dropped_files() { return std::exchange(dropped_, {}); }

    // On top of the display's own scale.
    float user_scale = 1;

private:
    explicit Window(GLFWwindow* handle);
    static Window& of(GLFWwindow* handle);

    GLFWwindow* handle_;
    std::string title_;
    std::vector<Path> dropped_;
    float scale_ = 0;
    bool exposed_ = true;
};

} // namespace gulch::desktop
