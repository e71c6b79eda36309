#pragma once

#include "core/render/placement.hpp"
#include "core/render/scene/tile_art.hpp"

#include <functional>
#include <memory>
#include <vector>

namespace gulch::render {

// What the painters of one map's layers share.
class PaintContext {
public:
    // Only the map's grid and tilesets matter.
    PaintContext(const Map& map, bool placeholders);

    bool suits(const Map& map, bool placeholders) const;
    const Map& map() const { return *map_; }
    const Placement& placement() const { return placement_; }
    RectF reach() const { return reach_; }

    std::shared_ptr<Palette> palette(Look look);
    void drop_unused_palettes();
    bool differs_between(std::int64_t time_ms, std::int64_t other_ms) const;

private:
    std::shared_ptr<const Map> map_;
    bool placeholders_;
    Placement placement_;
    RectF reach_;
    std::vector<std::shared_ptr<Palette>> palettes_;
};

// How one layer appears in the picture.
struct LayerStyle {
    Look look;
    BlendMode blend = BlendMode::normal;
    PointF offset; // In map pixels.
    PointF parallax{1, 1};
    double zoom = 1; // At most 1.
    bool shapes = false;

    RectF to_picture(RectF box) const { return scaled(box.moved(offset), zoom); }
    friend bool operator==(const LayerStyle&, const LayerStyle&) = default;
};

// Gets a tile's art and the pixels that it may cover.
using TileVisitor = std::function<void(TileArt&, Rect)>;

} // namespace gulch::render
