#include "editor/desktop/screen.hpp"
#include "editor/ui/texture.hpp"
#include "editor/ui/theme.hpp"

#include <glad/glad.h>
// After glad, which stands in for the system's GL header.
#include <GLFW/glfw3.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <vector>

namespace gulch::desktop {
namespace {

bool is_translucent(Pixel pixel) {
    return (pixel >> 24) - 1 < 254;
}

bool has_translucent_pixels(ConstImageView image) {
    for (int y = 0; y < image.size.height; ++y)
        if (std::any_of(image.row(y), image.row(y) + image.size.width, is_translucent)) return true;
    return false;
}

Image with_straight_alpha(ConstImageView image) {
    Image straight(image.size);
    for (int y = 0; y < image.size.height; ++y) {
        std::transform(image.row(y), image.row(y) + image.size.width, straight.view().row(y), [](Pixel pixel) {
            if (!is_translucent(pixel)) return pixel;
            const Colour c = to_colour(pixel);
            return Pixel{c.alpha} << 24 | Pixel{c.red} << 16 | Pixel{c.green} << 8 | c.blue;
        });
    }
    return straight;
}

class GlScreen : public Screen, ui::TextureStore {
public:
    explicit GlScreen(GLFWwindow* window) : window_(window) {
        // Wayland never tears, and would keep a hidden window waiting, with its saving and its snapshots.
        glfwSwapInterval(glfwGetPlatform() == GLFW_PLATFORM_WAYLAND ? 0 : 1);
        ImGui_ImplOpenGL3_Init("#version 330 core");
    }
    ~GlScreen() override { ImGui_ImplOpenGL3_Shutdown(); }

    void new_frame() override { ImGui_ImplOpenGL3_NewFrame(); }

    void paint() override {
        const ImVec4 backdrop = ui::to_vec4(ui::colour::backdrop);
        glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glDeleteTextures(static_cast<GLsizei>(released_.size()), released_.data());
        released_.clear();
    }

    Image read_pixels() const override {
        Size size;
        glfwGetFramebufferSize(window_, &size.width, &size.height);
        Image image(size);
        for (int y = 0; y < size.height; ++y)
            glReadPixels(0, size.height - 1 - y, size.width, 1, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                         image.view().row(y));
        for (Pixel& pixel : image.pixels())
            pixel |= 0xFF000000;
        return image;
    }

    void present(bool) override { glfwSwapBuffers(window_); }

    ImTextureID upload(ImTextureID texture, ConstImageView pixels) override {
        // ImGui's back end blends straight alpha.
        const Image straight = has_translucent_pixels(pixels) ? with_straight_alpha(pixels) : Image();
        if (!straight.size().empty()) pixels = straight.view();
        auto name = static_cast<GLuint>(texture);
        if (name == 0) glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(pixels.stride));
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixels.size.width, pixels.size.height, 0, GL_BGRA,
                     GL_UNSIGNED_INT_8_8_8_8_REV, pixels.pixels);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        return name;
    }

    void release(ImTextureID texture) override { released_.push_back(static_cast<GLuint>(texture)); }

private:
    GLFWwindow* window_;
    std::vector<GLuint> released_;
};

} // namespace

Result<std::unique_ptr<Screen>> make_gl_screen(GLFWwindow* window) {
    glfwMakeContextCurrent(window);
    if (!gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress)))
        return fail("OpenGL could not be loaded");
    return std::make_unique<GlScreen>(window);
}

} // namespace gulch::desktop
