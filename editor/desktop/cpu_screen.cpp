#include "editor/desktop/native.hpp"
#include "editor/desktop/screen.hpp"
#include "editor/ui/cpu_painter.hpp"

#include <algorithm>

namespace gulch::desktop {
namespace {

class CpuScreen : public Screen {
public:
    explicit CpuScreen(GLFWwindow* window) : window_(window) {}

    void paint() override {
        painter_.paint(*ImGui::GetDrawData(), painted_);
        painter_.delete_released();
    }

    Image read_pixels() const override { return painted_; }

    // Sends only the bands that changed, since a remote desktop pays for each pixel.
    void present(bool exposed) override {
        constexpr int band = 32;
        const Size size = painted_.size();
        exposed |= shown_.size() != size;
        for (int y = 0; y < size.height; y += band) {
            const Size part{size.width, std::min(band, size.height - y)};
            const Pixel* first = painted_.view().row(y);
            if (exposed || !std::equal(first, first + area(part), shown_.view().row(y)))
                show_rows(window_, y, std::span(first, area(part)), size.width);
        }
        std::swap(painted_, shown_);
    }

private:
    GLFWwindow* window_;
    ui::CpuPainter painter_;
    Image painted_;
    Image shown_;
};

} // namespace

std::unique_ptr<Screen> make_cpu_screen(GLFWwindow* window) {
    return std::make_unique<CpuScreen>(window);
}

} // namespace gulch::desktop
