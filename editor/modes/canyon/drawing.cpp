#include "editor/modes/canyon/drawing.hpp"

#include "core/render/draw_map.hpp"
#include "editor/ui/texture.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>

namespace gulch::ui {
namespace {

constexpr double longest_picture_side = 2048;

// Pictures of a few parts of a document's map, each kept while it is drawn in every frame.
class Pictures {
public:
    const Texture& of(const Document& document, Rect cells, double view_zoom) {
        const int frame = ImGui::GetFrameCount();
        std::erase_if(entries_, [&](const auto& entry) { return entry.second.frame < frame - 1; });
        const RectF pixels = Placement(document.map()).pixel_bounds(cells);
        const double zoom = std::min({view_zoom, 1.0, longest_picture_side / std::max(pixels.width, pixels.height)});
        Entry& entry = entries_[{cells.x, cells.y, cells.width, cells.height, zoom}];
        entry.frame = frame;
        if (std::exchange(entry.revision, document.revision()) == document.revision()) return entry.texture;
        Image image({std::max(1, floor_to_int(pixels.width * zoom + 0.5)),
                     std::max(1, floor_to_int(pixels.height * zoom + 0.5))});
        draw_map(image.view(), document.map(), pixels.origin(), zoom);
        entry.texture.upload(image.view());
        return entry.texture;
    }

private:
    struct Entry {
        Texture texture;
        std::uint64_t revision = 0;
        int frame = 0;
    };
    std::map<std::tuple<int, int, int, int, double>, Entry> entries_;
};

std::pair<ImVec2, ImVec2> corners_of(const CanvasPainter& view, Rect cells) {
    const RectF box = view.placement.pixel_bounds(cells);
    return {view.to_screen(box.origin()), view.to_screen({box.right(), box.bottom()})};
}

} // namespace

VerdictStyle style_of(app::RegionVerdict verdict) {
    return std::array<VerdictStyle, 4>{{{icon::circle_question, colour::quiet, "Not known"},
                                        {icon::circle_check, colour::good, "No pocket"},
                                        {icon::circle_xmark, colour::bad, "Has a pocket"},
                                        {icon::ban, colour::quiet, "Switched off"}}}[std::to_underlying(verdict)];
}

void draw_pocket(const CanvasPainter& view, Rect cells) {
    if (!cells.overlaps(view.visible_cells())) return;
    view.fill_cells(cells, packed(rgb(0xE5252A), 0.6F));
    const auto [min, max] = corners_of(view, cells);
    const float height = max.y - min.y, pitch = std::max(px(5), height / 4);
    view.list->PushClipRect(min, max, true);
    for (int stripe = 0; stripe * pitch < max.x - min.x + height; ++stripe)
        view.list->AddLine({min.x + stripe * pitch - height, max.y}, {min.x + stripe * pitch, min.y},
                           packed(colour::backdrop, 0.45F), px(1));
    view.list->PopClipRect();
    mark("Pocket", min, max);
    view.outline_cells(cells, packed(rgb(0xB3121A)), 2);
}

void draw_cells_at(Document& document, const CanvasPainter& view, Rect cells, Point place) {
    const Rect target = Rect::at(place, cells.size());
    if (!target.overlaps(view.visible_cells())) return;
    const auto [min, max] = corners_of(view, target);
    view.list->AddImage(document.attachments.get<Pictures>().of(document, cells, view.zoom).id(), min, max);
}

void draw_floor(Document& document, const CanvasPainter& view, Rect floor, Rect place) {
    for (int y = 0; y < place.height; y += floor.height)
        for (int x = 0; x < place.width; x += floor.width) {
            const Size part{std::min(floor.width, place.width - x), std::min(floor.height, place.height - y)};
            draw_cells_at(document, view, Rect::at(floor.origin(), part), place.origin() + Point{x, y});
        }
}

} // namespace gulch::ui
