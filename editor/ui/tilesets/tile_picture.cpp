#include "editor/ui/tilesets/tile_picture.hpp"

#include "editor/ui/texture.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace gulch::ui {
namespace {

// A sheet may be larger than any texture, and only its visible part is worth uploading.
constexpr int page_side = 1024;

class PictureTextures {
public:
    const Texture& page(const std::shared_ptr<const Picture>& picture, Rect area) {
        if (!pictures_.contains(picture))
            std::erase_if(pictures_, [](const auto& entry) { return entry.first.expired(); });
        Texture& texture = pictures_[picture][area.origin()];
        if (!texture) texture.upload(picture->image()->view().view(area));
        return texture;
    }

private:
    std::map<std::weak_ptr<const Picture>, std::map<Point, Texture>, std::owner_less<>> pictures_;
};

// Where `part` of `whole` lands when `whole` fills `target`.
RectF mapped(Rect part, Rect whole, RectF target) {
    const double across = target.width / whole.width, down = target.height / whole.height;
    return {target.x + (part.x - whole.x) * across, target.y + (part.y - whole.y) * down, part.width * across,
            part.height * down};
}

void draw_cross(RectF screen) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 min = top_left(screen.grown(-2)), max = bottom_right(screen.grown(-2));
    const ImU32 stroke = packed(colour::bad, 0.5F);
    list.AddRect(min, max, stroke);
    list.AddLine(min, max, stroke);
    list.AddLine({min.x, max.y}, {max.x, min.y}, stroke);
}

} // namespace

void draw_image(Editor& editor, const ImageRef& image, Rect part, RectF screen) {
    if (!image.picture || !image.picture->image()) return draw_cross(screen);
    const Rect bounds = image.picture->image()->bounds(), shown = part.intersected(bounds);
    for (int y = shown.y / page_side * page_side; y < shown.bottom(); y += page_side)
        for (int x = shown.x / page_side * page_side; x < shown.right(); x += page_side) {
            const Rect page = Rect{x, y, page_side, page_side}.intersected(bounds), piece = page.intersected(shown);
            const RectF target = mapped(piece, part, screen), source = mapped(piece, page, {0, 0, 1, 1});
            if (!ImGui::IsRectVisible(top_left(target), bottom_right(target))) continue;
            ImGui::GetWindowDrawList()->AddImage(
                editor.attachments.get<PictureTextures>().page(image.picture, page).id(), top_left(target),
                bottom_right(target), top_left(source), bottom_right(source));
        }
}

void draw_tile_picture(Editor& editor, const Tileset& tileset, TileId id, RectF screen) {
    const TileSource source = tileset.source_of(id);
    if (!source.picture || source.area.empty()) return draw_cross(screen);
    double zoom = std::min(screen.width / source.area.width, screen.height / source.area.height);
    if (zoom > 1) zoom = std::floor(zoom);
    const SizeF size{source.area.width * zoom, source.area.height * zoom};
    const PointF corner = to_real(floored(screen.centre() - PointF{size.width, size.height} * 0.5));
    const bool in_sheet = source.picture == tileset.image.picture.get();
    draw_image(editor, in_sheet ? tileset.image : tileset.find_tile(id)->image, source.area, RectF::at(corner, size));
}

} // namespace gulch::ui
