#include "editor/ui/texture.hpp"

#include <utility>

namespace gulch::ui {
namespace {

TextureStore* current_store = nullptr;

} // namespace

TextureStore::TextureStore() {
    current_store = this;
}

TextureStore::~TextureStore() {
    current_store = nullptr;
}

Texture::Texture(Texture&& other) noexcept : id_(std::exchange(other.id_, 0)), size_(other.size_) {}

Texture& Texture::operator=(Texture&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(size_, other.size_);
    return *this;
}

Texture::~Texture() {
    if (id_ != 0 && current_store) current_store->release(id_);
}

void Texture::upload(ConstImageView image) {
    if (image.size.empty()) return;
    size_ = image.size;
    id_ = current_store->upload(id_, image);
}

} // namespace gulch::ui
