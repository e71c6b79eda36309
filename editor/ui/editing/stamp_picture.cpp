#include "editor/ui/editing/stamp_picture.hpp"

#include "core/edit/stamp_map.hpp"
#include "core/render/draw_map.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::ui {
namespace {

// Empty cells count, as they show where the tiles land. Tiles may be larger than their cells, or lie beside them.
RectF drawn_bounds(const Map& map) {
    const Placement placement(map);
    RectF bounds = placement.pixel_bounds(Rect::at({}, map.size));
    for (const Layer& layer : map.layers)
        layer.tiles()->cells.for_each_cell([&](Point cell, Gid gid) {
            const TileRef tile = resolve(map, gid);
            const RectF box = placement.cell_box(cell);
            SizeF size = to_real(drawn_tile_size(map, tile));
            if (gid.has(Gid::flip_diagonal) && map.orientation != Orientation::hexagonal)
                std::swap(size.width, size.height);
            if (tile.owner && tile.owner->tileset->render_at_grid_size) size = box.size();
            const PointF offset = tile.owner ? to_real(tile.owner->tileset->tile_offset) : PointF{};
            bounds = bounds.united(RectF::at(PointF{box.x, box.bottom() - size.height} + offset, size));
        });
    return bounds;
}

} // namespace

void StampPicture::draw(const Map& map, const Stamp& stamp, ImVec2 min, ImVec2 max) {
    const Size room{static_cast<int>(max.x - min.x), static_cast<int>(max.y - min.y)};
    if (stamp.empty() || room.empty() || !ImGui::IsRectVisible(min, max)) return;
    if (stamp != shown_ || room != room_) {
        shown_ = stamp;
        room_ = room;
        const Map small = stamp_as_map(stamp, map);
        const RectF pixels = drawn_bounds(small);
        const double fitting =
            std::min(room.width / std::max(1.0, pixels.width), room.height / std::max(1.0, pixels.height));
        const double zoom = std::min(1.0, fitting);
        Image image({std::max(1, floor_to_int(pixels.width * zoom)), std::max(1, floor_to_int(pixels.height * zoom))});
        draw_map(image.view(), small, pixels.origin(), zoom);
        texture_.upload(image.view());
    }
    const ImVec2 size(static_cast<float>(texture_.size().width), static_cast<float>(texture_.size().height));
    const float fit = std::min((max.x - min.x) / size.x, (max.y - min.y) / size.y);
    const float scale = fit < 2 ? fit : std::floor(fit);
    const ImVec2 corner{std::floor((min.x + max.x - size.x * scale) / 2),
                        std::floor((min.y + max.y - size.y * scale) / 2)};
    ImGui::GetWindowDrawList()->AddImage(texture_.id(), corner, {corner.x + size.x * scale, corner.y + size.y * scale});
}

} // namespace gulch::ui
