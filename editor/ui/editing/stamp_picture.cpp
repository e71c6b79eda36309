#include "editor/ui/editing/stamp_picture.hpp"

#include "core/render/draw_map.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::ui {
namespace {

constexpr double longest_side = 128;

Map as_map(Map map, const Stamp& stamp) {
    map.size = stamp.size;
    map.infinite = false;
    map.background.reset();
    map.stagger_index = stamp.geometry.index;
    map.tilesets = stamp.tilesets;
    map.layers.clear();
    for (const StampLayer& layer : stamp.layers)
        map.layers.push_back({.content = TileLayer{layer.cells}});
    return map;
}

} // namespace

void StampPicture::draw(const Map& map, const Stamp& stamp, ImVec2 min, ImVec2 max) {
    if (stamp.empty()) return;
    if (stamp != shown_) {
        shown_ = stamp;
        texture_ = {};
        const Map small = as_map(map, stamp);
        const Rect pixels = picture_bounds(small);
        const double zoom = std::min(1.0, longest_side / std::max({1, pixels.width, pixels.height}));
        if (const Result<Image> image = render_map(small, {}, zoom); image && !image->size().empty())
            texture_.upload(image->view());
    }
    if (!texture_) return;
    const ImVec2 size(static_cast<float>(texture_.size().width), static_cast<float>(texture_.size().height));
    const float fitting = std::min((max.x - min.x) / size.x, (max.y - min.y) / size.y);
    const float scale = fitting > 1 ? std::floor(fitting) : fitting;
    const ImVec2 corner{std::floor((min.x + max.x - size.x * scale) / 2),
                        std::floor((min.y + max.y - size.y * scale) / 2)};
    ImGui::GetWindowDrawList()->AddImage(texture_.id(), corner, {corner.x + size.x * scale, corner.y + size.y * scale});
}

} // namespace gulch::ui
