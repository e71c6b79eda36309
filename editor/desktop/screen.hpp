#pragma once

#include "editor/ui/texture.hpp"

#include <vector>

namespace gulch::desktop {

// While it lives, the UI's textures are OpenGL's. It needs a current context.
class GlTextures : public ui::TextureStore {
public:
    GlTextures() { ui::Texture::use_store(this); }
    GlTextures(const GlTextures&) = delete;
    GlTextures& operator=(const GlTextures&) = delete;
    ~GlTextures() override { ui::Texture::use_store(nullptr); }

    ImTextureID upload(ImTextureID texture, ConstImageView pixels) override;
    void release(ImTextureID texture) override { released_.push_back(static_cast<unsigned>(texture)); }
    // After a frame has been drawn.
    void delete_released();

private:
    std::vector<unsigned> released_;
};

} // namespace gulch::desktop
