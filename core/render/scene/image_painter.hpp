#pragma once

#include "core/render/scene/paint_context.hpp"

#include <optional>

namespace gulch::render {

// Draws an image layer.
class ImagePainter {
public:
    ImagePainter(const LayerStyle& style, const ImageLayer& layer);

    bool shows(const ImageLayer& layer) const { return layer == layer_; }
    void paint(const Target& target, std::int64_t time_ms, Painted& painted);
    // Null if the image is missing. A small image that repeats is there several times over.
    const Sprite* sprite() const { return sprite_ ? &*sprite_ : nullptr; }
    // Visits the place of each copy of the sprite that overlaps `area`.
    void for_each_copy(Rect area, const std::function<void(Rect)>& visit) const;
    std::size_t most_copies(Size area) const;

private:
    LayerStyle style_;
    ImageLayer layer_;
    std::optional<Sprite> sprite_;
    std::vector<Sprite> reduced_;
};

} // namespace gulch::render
