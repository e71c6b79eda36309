#pragma once

#include "editor/desktop/screen.hpp"

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace gulch::desktop {

// The one window, with ImGui set up in it.
class Window {
public:
    // Reaches the display and starts ImGui. With `may_be_unseen`, a machine with no display gets a window in memory.
    static Result<std::unique_ptr<Window>> connect(bool may_be_unseen);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    // Takes a while. Only wake() may be called before it. `size` is before the display's scale.
    Result<> open(Size size);

    // Sleeps until there is input, wake() or the time is up. True if there was input or the window needs drawing.
    bool wait(double seconds);
    // From any thread.
    static void wake();

    // Runs a frame, which paint() draws and present() then shows.
    void lay_out(const std::function<void()>& frame);
    void paint() { screen_->paint(); }
    Image read_pixels() const { return screen_->read_pixels(); }
    void present() { screen_->present(std::exchange(contents_lost_, false)); }

    Size size() const;
    void set_title(const std::string& title);
    // Each says what happened since it was last called.
    bool take_close_request();
    std::vector<Path> take_dropped_files() { return std::exchange(dropped_, {}); }

    // On top of the display's own scale.
    float user_scale = 1;

private:
    Window();
    void attach(GLFWwindow* handle, std::unique_ptr<Screen> screen);
    static Window& of(GLFWwindow* handle);

    GLFWwindow* handle_ = nullptr;
    std::unique_ptr<Screen> screen_;
    std::string title_;
    std::vector<Path> dropped_;
    float scale_ = 0;
    bool contents_lost_ = true;
};

} // namespace gulch::desktop
