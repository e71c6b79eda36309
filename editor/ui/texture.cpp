#include "editor/ui/texture.hpp"

#include <algorithm>
#include <utility>

namespace gulch::ui {
namespace {

TextureStore* current_store = nullptr;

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

} // namespace

void Texture::use_store(TextureStore* store) {
    current_store = store;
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
    if (has_translucent_pixels(image))
        id_ = current_store->upload(id_, with_straight_alpha(image).view());
    else
        id_ = current_store->upload(id_, image);
}

} // namespace gulch::ui
