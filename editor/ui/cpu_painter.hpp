#pragma once

#include "editor/ui/texture.hpp"

#include <map>
#include <vector>

namespace gulch::ui {

// Does a GPU's work for ImGui on the processor: keeps the textures, and paints frames into an image.
class CpuPainter : public TextureStore {
public:
    // Tells the current ImGui context what it can do.
    CpuPainter();

    ImTextureID upload(ImTextureID texture, ConstImageView pixels) override;
    void release(ImTextureID texture) override { released_.push_back(texture); }
    // After a frame has been drawn.
    void delete_released();
    const Image& texture(ImTextureID id) const { return images_.at(id); }

    // `picture` takes the frame's size.
    void paint(const ImDrawData& frame, Image& picture);

private:
    void update(ImTextureData& atlas);
    void paint_band(const ImDrawData& frame, ImageView target, Rect band) const;

    std::map<ImTextureID, Image> images_;
    std::vector<ImTextureID> released_;
    ImTextureID last_id_ = 0;
};

} // namespace gulch::ui
