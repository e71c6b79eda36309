#pragma once

#include "core/render/draw_map.hpp"
#include "core/render/scene/cell_painter.hpp"
#include "core/render/scene/image_painter.hpp"
#include "core/render/scene/object_painter.hpp"

#include <span>
#include <variant>

namespace gulch::render {

struct SceneLayer {
    LayerStyle style;
    std::variant<CellPainter, ObjectPainter, ImagePainter> painter;
    std::vector<Rect> changed; // By the last Scene::show.

    void paint(const Target& target, std::int64_t time_ms, Painted& painted);
    // Cells and tile objects.
    void for_each_tile(Rect area, const TileVisitor& visit);
};

// A map made ready to draw, for one thread. Its picture has map pixel (0, 0) at (0, 0).
class Scene {
public:
    enum class Change { in_layers, everything };

    // `zoom` is at most 1. With `in_layers`, the layers are the same ones, and each lists what differs in it.
    Change show(const Map& map, double zoom, const DrawOptions& options);

    // The visible ones, bottom first, without groups.
    std::span<SceneLayer> layers() { return layers_; }
    Painted paint(ImageView pixels, Point origin, std::int64_t time_ms);
    // Whether any tile drawn so far looks different at the two times.
    bool differs_between(std::int64_t time_ms, std::int64_t other_ms) const {
        return context_ && context_->differs_between(time_ms, other_ms);
    }

private:
    std::unique_ptr<PaintContext> context_;
    std::vector<SceneLayer> layers_;
};

// How far a layer moves, for a view centred on that map pixel.
PointF parallax_shift(const Map& map, PointF factor, PointF view_centre);

} // namespace gulch::render
