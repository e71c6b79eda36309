#pragma once

#include "core/render/pixels/line_drawing.hpp"
#include "core/render/scene/paint_context.hpp"
#include "core/render/text/lettering.hpp"

namespace gulch::render {

// Draws an object layer.
class ObjectPainter {
public:
    ObjectPainter(PaintContext& context, const LayerStyle& style, const ObjectGroup& layer);

    // Takes the layer's next version, and adds the pixels that differ to `changed`.
    void follow(const ObjectGroup& layer, std::vector<Rect>& changed);
    void paint(const Target& target, std::int64_t time_ms, Painted& painted);
    void for_each_tile(Rect area, const TileVisitor& visit);
    bool empty() const { return items_.empty(); }

private:
    struct Item {
        Shared<Object> object;
        Rect bounds;
        std::shared_ptr<Palette> palette;
        TileArt* art = nullptr; // Null for a shape.
        Spot spot;
        std::vector<LineDrawing> drawings;
        Lettering lettering;
    };
    Item item_for(const Shared<Object>& object) const;
    std::vector<const Shared<Object>*> shown_objects() const;
    template <class Visit>
    void for_each_item(Rect area, Visit&& visit);

    PaintContext* context_;
    LayerStyle style_;
    ObjectGroup group_;
    std::vector<Item> items_;   // In drawing order.
    std::vector<Rect> batches_; // Around each few dozen items, so that a small target skips most of them.
};

} // namespace gulch::render
