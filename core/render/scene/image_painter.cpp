#include "core/render/scene/image_painter.hpp"

#include "core/render/blit.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::render {
namespace {

// Long runs are faster to draw than many short ones.
Size repeated_size(const ImageLayer& layer, Size size) {
    constexpr int shortest = 256, longest_other_side = 1 << 14;
    if (std::max(size.width, size.height) > longest_other_side) return size;
    return {layer.repeat_x ? size.width * ceil_div(shortest, size.width) : size.width,
            layer.repeat_y ? size.height * ceil_div(shortest, size.height) : size.height};
}

Image tiled(const Image& image, Size size) {
    Image result(size);
    for (int y = 0; y < size.height; y += image.size().height)
        for (int x = 0; x < size.width; x += image.size().width)
            copy(result.view(), {x, y}, image.view());
    return result;
}

// Calls visit(from, to) with the edges of each copy along one axis that overlaps `low` to `high`.
template <class Visit>
void along_axis(double start, double length, bool repeats, int low, int high, Visit&& visit) {
    length = std::max(length, 1.);
    if (repeats) start = std::fmod(start, length);
    if (std::isnan(start)) return;
    for (double index = repeats ? std::floor((low - start) / length) - 1 : 0;; ++index) {
        const int from = rounded(start + index * length), to = rounded(start + (index + 1) * length);
        if (to > low && from < high) visit(from, to);
        if (!repeats || to >= std::min(high, max_coordinate)) return;
    }
}

} // namespace

ImagePainter::ImagePainter(const LayerStyle& style, const ImageLayer& layer) : style_(style), layer_(layer) {
    const std::shared_ptr<const Picture>& picture = layer.image.picture;
    if (!picture || !picture->image()) return;
    const Image& image = *picture->image();
    const Size size = repeated_size(layer, image.size());
    if (size == image.size() && style.look == Look{})
        sprite_.emplace(std::shared_ptr<const Image>(picture, &image));
    else
        sprite_.emplace(with_look(tiled(image, size), style.look));
}

void ImagePainter::for_each_copy(Rect area, const std::function<void(Rect)>& visit) const {
    if (!sprite_) return;
    const RectF first = style_.to_picture(RectF::at({}, to_real(sprite_->size())));
    along_axis(first.y, first.height, layer_.repeat_y, area.y, area.bottom(), [&](int top, int bottom) {
        along_axis(first.x, first.width, layer_.repeat_x, area.x, area.right(),
                   [&](int left, int right) { visit(Rect::from_edges(left, top, right, bottom)); });
    });
}

std::size_t ImagePainter::most_copies(Size area) const {
    if (!sprite_) return 0;
    const std::size_t across = layer_.repeat_x ? area.width / sprite_->size().width + 2 : 1;
    return across * (layer_.repeat_y ? area.height / sprite_->size().height + 2 : 1);
}

void ImagePainter::paint(const Target& target, std::int64_t, Painted&) {
    for_each_copy(target.area(), [&](Rect place) {
        if (style_.zoom == 1) return sprite_->draw(target, place.origin());
        auto found = std::ranges::find(reduced_, place.size(), &Sprite::size);
        if (found == reduced_.end()) found = reduced_.emplace(found, resized(sprite_->pixels(), place.size()));
        found->draw(target, place.origin());
    });
}

} // namespace gulch::render
