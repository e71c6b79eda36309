#include "editor/desktop/window.hpp"

#include "core/base/image_io.hpp"
#include "core/base/text.hpp"
#include "editor/desktop/native.hpp"
#include "editor/ui/shell/new_frame.hpp"
#include "editor/ui/theme.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_internal.h>
#include <implot.h>

#include <algorithm>
#include <cstdlib>

namespace gulch::embedded {
std::string_view window_icon();
}

namespace gulch::desktop {
namespace {

std::string glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

Result<> start_glfw(bool may_be_unseen) {
#ifdef __linux__
    // Merely looking for Wayland makes its library print an error.
    if (!std::getenv("WAYLAND_DISPLAY")) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (glfwInit() && glfwGetPlatform() != GLFW_PLATFORM_NULL) return {};
    glfwTerminate();
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_NULL);
    if (may_be_unseen && glfwInit()) return {};
    return fail(
        "there is no display to open the editor on.\n"
        "These need none: gulch check, fix, info, render, export, import, setup and bench. See \"gulch --help\".");
}

GLFWwindow* create_window(Size size, int drawing_api) {
    glfwWindowHint(GLFW_CLIENT_API, drawing_api);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    return glfwCreateWindow(size.width, size.height, "Gulch", nullptr, nullptr);
}

// An emulated GPU takes longer to start than all the rest of Gulch, and longer for each frame.
bool prefers_opengl() {
    const char* choice = std::getenv("GULCH_OPENGL");
    return choice && *choice ? std::string_view(choice) != "0" : may_have_gpu();
}

void set_icon(GLFWwindow* handle) {
    Result<ExactImage> icon = decode_exact_png(embedded::window_icon());
    if (!icon) return;
    const GLFWimage image{icon->size.width, icon->size.height, reinterpret_cast<unsigned char*>(icon->pixels.data())};
    glfwSetWindowIcon(handle, 1, &image);
}

} // namespace

Result<std::unique_ptr<Window>> Window::connect(bool may_be_unseen) {
    GULCH_TRY(start_glfw(may_be_unseen));
    return std::unique_ptr<Window>(new Window);
}

Window::Window() {
    ImGui::CreateContext();
    ImPlot::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // The back end reads a gamepad only with this.
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableGamepad;
}

Result<> Window::open(Size size) {
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "gulch");
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "gulch");
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        const float scale = std::max(1.0F, ImGui_ImplGlfw_GetContentScaleForMonitor(monitor));
        Size room;
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
        if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) {
            // There it is the whole screen in its own pixels, and only a maximised window keeps clear of panels.
            float density = 1;
            glfwGetMonitorContentScale(monitor, &density, nullptr);
            room = {static_cast<int>(room.width / density), static_cast<int>(room.height / density)};
            glfwWindowHint(GLFW_MAXIMIZED, size.width > room.width * 0.9 || size.height > room.height * 0.9);
        }
        size = {std::min(room.width, static_cast<int>(size.width * scale)),
                std::min(room.height, static_cast<int>(size.height * scale))};
    }
    const bool unseen = glfwGetPlatform() == GLFW_PLATFORM_NULL, needs_opengl = !unseen && !can_show_pixels();
    if (needs_opengl || (!unseen && prefers_opengl())) {
        if (GLFWwindow* handle = create_window(size, GLFW_OPENGL_API)) {
            GULCH_LET(screen, make_gl_screen(handle));
            attach(handle, std::move(screen));
            return {};
        }
        if (needs_opengl)
            return fail("the editor needs OpenGL 3.3 here, and could not open a window with it: " + glfw_error());
    }
    GLFWwindow* handle = create_window(size, GLFW_NO_API);
    if (!handle) return fail("the editor could not open a window: " + glfw_error());
    attach(handle, make_cpu_screen(handle));
    return {};
}

void Window::attach(GLFWwindow* handle, std::unique_ptr<Screen> screen) {
    handle_ = handle;
    screen_ = std::move(screen);
    // A window in memory would shrink to its least height.
    if (glfwGetPlatform() != GLFW_PLATFORM_NULL)
        glfwSetWindowSizeLimits(handle, 800, 500, GLFW_DONT_CARE, GLFW_DONT_CARE);
    set_icon(handle);
    glfwSetWindowUserPointer(handle, this);
    glfwSetWindowRefreshCallback(handle, [](GLFWwindow* window) { of(window).contents_lost_ = true; });
    glfwSetFramebufferSizeCallback(handle, [](GLFWwindow* window, int, int) { of(window).contents_lost_ = true; });
    glfwSetDropCallback(handle, [](GLFWwindow* window, int count, const char** files) {
        for (const char* file : std::span(files, count))
            of(window).dropped_.push_back(path_from_utf8(file));
    });

    ImGui_ImplGlfw_InitForOther(handle, true);
}

Window::~Window() {
    screen_.reset();
    if (handle_) ImGui_ImplGlfw_Shutdown();
    ImPlot::DestroyContext();
    ImGui::DestroyContext();
    glfwTerminate();
}

Window& Window::of(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

bool Window::wait(double seconds) {
    // ImGui hands out a quick press and release over two frames.
    if (seconds > 0 && GImGui->InputEventsQueue.empty())
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    return contents_lost_ || !GImGui->InputEventsQueue.empty() || !dropped_.empty() || glfwWindowShouldClose(handle_);
}

void Window::wake() {
    glfwPostEmptyEvent();
}

void Window::lay_out(const std::function<void()>& frame) {
    const float scale = std::max(1.0F, ImGui_ImplGlfw_GetContentScaleForWindow(handle_)) * user_scale;
    if (std::exchange(scale_, scale) != scale) ui::apply_theme(scale);
    screen_->new_frame();
    ImGui_ImplGlfw_NewFrame();
    ui::new_frame();
    frame();
    ImGui::Render();
}

Size Window::size() const {
    Size size;
    glfwGetWindowSize(handle_, &size.width, &size.height);
    const float scale = std::max(1.0F, ImGui_ImplGlfw_GetContentScaleForWindow(handle_));
    return {static_cast<int>(size.width / scale), static_cast<int>(size.height / scale)};
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

bool Window::take_close_request() {
    const bool requested = glfwWindowShouldClose(handle_);
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    return requested;
}

} // namespace gulch::desktop
