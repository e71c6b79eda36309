#pragma once

#include "core/base/image.hpp"

#include <imgui.h>

namespace gulch::ui {

// What the UI needs of a GPU. While one lives, all textures are kept there.
class TextureStore {
public:
    TextureStore();
    TextureStore(const TextureStore&) = delete;
    TextureStore& operator=(const TextureStore&) = delete;
    virtual ~TextureStore();

    // With `texture` 0 it makes a new one. Enlarging never blurs.
    virtual ImTextureID upload(ImTextureID texture, ConstImageView pixels) = 0;
    // The texture must last until the current frame has been drawn.
    virtual void release(ImTextureID texture) = 0;
};

// An image for ImGui to draw.
class Texture {
public:
    Texture() = default;
    Texture(Texture&& other) noexcept;
    Texture& operator=(Texture&& other) noexcept;
    ~Texture();

    void upload(ConstImageView image);
    ImTextureID id() const { return id_; }
    Size size() const { return size_; }
    explicit operator bool() const { return id_ != 0; }

private:
    ImTextureID id_ = 0;
    Size size_;
};

} // namespace gulch::ui
