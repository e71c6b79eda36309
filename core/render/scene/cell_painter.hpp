#pragma once

#include "core/render/scene/paint_context.hpp"
#include "core/render/scene/row_nudges.hpp"

namespace gulch::render {

// Draws a tile layer.
class CellPainter {
public:
    CellPainter(PaintContext& context, const LayerStyle& style, const TileLayer& layer);

    // Takes the layer's next version, and adds the pixels that differ to `changed`.
    void follow(const TileLayer& layer, std::vector<Rect>& changed);
    // Makes the art of every cell now, and not when it first shows.
    void prepare();
    void paint(const Target& target, std::int64_t time_ms, Painted& painted);
    void for_each_tile(Rect area, const TileVisitor& visit);

private:
    template <class Visit>
    void for_each_spot(Rect area, Visit&& visit);
    Spot spot_of(const TileArt& art, PointF foot) const;
    PointF foot_of(Point cell) const;
    void paint_dots(const Target& target);
    void add_changed_cells(const CellGrid& before, Rect cells, std::vector<Rect>& changed);

    const PaintContext* context_;
    LayerStyle style_;
    std::shared_ptr<Palette> palette_;
    CellGrid cells_;
    Rect limits_; // No cell lies outside.
    RectF spill_; // A cell's box, grown to hold any tile in it, from its bottom left corner.
    RowNudges nudges_;
    bool as_dots_; // Cells are too small to show more than a colour.
};

} // namespace gulch::render
