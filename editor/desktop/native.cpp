#include "editor/desktop/native.hpp"

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#define GLFW_EXPOSE_NATIVE_WIN32
#elifdef __linux__
#define GLFW_EXPOSE_NATIVE_X11
#endif
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

#include <algorithm>
#include <array>
#include <bit>

#ifdef __linux__
#include <X11/Xutil.h>
#endif

namespace gulch::desktop {

#ifdef __linux__

bool may_have_gpu() {
    if (glfwGetPlatform() != GLFW_PLATFORM_X11) return true;
    // Programs reach a GPU through one of these.
    return std::ranges::any_of(std::array{"DRI3", "DRI2", "NV-GLX"}, [](const char* extension) {
        int unused = 0;
        return XQueryExtension(glfwGetX11Display(), extension, &unused, &unused, &unused) != 0;
    });
}

bool can_show_pixels() {
    if (glfwGetPlatform() != GLFW_PLATFORM_X11) return false;
    // GLFW gives such a window the screen's own format.
    const ::Screen* screen = XDefaultScreenOfDisplay(glfwGetX11Display());
    return screen->root_depth == 24 && screen->root_visual->red_mask == 0xFF0000;
}

void show_rows(GLFWwindow* window, int top, std::span<const Pixel> pixels, int width) {
    Display* display = glfwGetX11Display();
    constexpr int order = std::endian::native == std::endian::little ? LSBFirst : MSBFirst;
    XImage image{.width = width,
                 .height = static_cast<int>(pixels.size()) / width,
                 .format = ZPixmap,
                 .data = const_cast<char*>(reinterpret_cast<const char*>(pixels.data())),
                 .byte_order = order,
                 .bitmap_unit = 32,
                 .bitmap_bit_order = order,
                 .bitmap_pad = 32,
                 .depth = 24,
                 .bits_per_pixel = 32};
    XInitImage(&image);
    XPutImage(display, glfwGetX11Window(window), XDefaultScreenOfDisplay(display)->default_gc, &image, 0, 0, 0, top,
              image.width, image.height);
    XFlush(display);
}

#elifdef _WIN32

bool may_have_gpu() {
    return true;
}

bool can_show_pixels() {
    return glfwGetPlatform() == GLFW_PLATFORM_WIN32;
}

void show_rows(GLFWwindow* window, int top, std::span<const Pixel> pixels, int width) {
    const int height = static_cast<int>(pixels.size()) / width;
    // A negative height puts the first row at the top.
    const BITMAPINFO format{.bmiHeader{.biSize = sizeof(BITMAPINFOHEADER),
                                       .biWidth = width,
                                       .biHeight = -height,
                                       .biPlanes = 1,
                                       .biBitCount = 32,
                                       .biCompression = BI_RGB}};
    const HWND handle = glfwGetWin32Window(window);
    const HDC context = GetDC(handle);
    SetDIBitsToDevice(context, 0, top, width, height, 0, 0, 0, height, pixels.data(), &format, DIB_RGB_COLORS);
    ReleaseDC(handle, context);
}

#else

bool may_have_gpu() {
    return true;
}

bool can_show_pixels() {
    return false;
}

void show_rows(GLFWwindow*, int, std::span<const Pixel>, int) {}

#endif

} // namespace gulch::desktop
