#include "editor/ui/page_textures.hpp"

#include <utility>

namespace gulch::ui {

void PageTextures::draw(const PageView& pages, const CanvasPainter& view) {
    for (const Page& page : pages.pages) {
        if (page.slot >= slots_.size()) slots_.resize(page.slot + 1);
        Slot& slot = slots_[page.slot];
        if (std::exchange(slot.version, page.version) != page.version) slot.texture.upload(page.image);
        view.list->AddImage(slot.texture.id(), view.to_screen(page.area.origin()),
                            view.to_screen({page.area.right(), page.area.bottom()}));
    }
}

} // namespace gulch::ui
