#pragma once

#include "core/base/error.hpp"
#include "core/base/image.hpp"
#include "core/base/task.hpp"
#include "core/map/map.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gulch {

struct DrawOptions {
    std::int64_t time_ms = 0;          // For tile animations.
    LayerKey highlight;                // All layers but this one, or those in this group, are dimmed.
    std::vector<LayerKey> only;        // If not empty: these layers or groups alone, even if hidden.
    bool shapes = false;               // Also draw the objects that are not tiles, text included.
    bool placeholders = true;          // A crossed box stands for a missing tile.
    std::optional<PointF> view_centre; // Move layers by their parallax, for a view centred on this pixel.

    friend bool operator==(const DrawOptions&, const DrawOptions&) = default;
};

// Blends the map over `target`, whose top left corner shows map pixel `origin`, at `zoom` target pixels to a map
// pixel. The background colour is not drawn. To draw a map many times, use a PageCache or a TileRenderer.
void draw_map(ImageView target, const Map& map, PointF origin = {}, double zoom = 1, const DrawOptions& options = {});

// The pixels that a picture of the whole map shows: its cells, with room for layer offsets and image layers.
Rect picture_bounds(const Map& map);
// The whole map as Tiled's tmxrasterizer draws it. A picture above max_image_pixels is an error.
Result<Image> render_map(const Map& map, const DrawOptions& options = {.shapes = true}, double zoom = 1);

struct RenderedPng {
    std::string bytes;
    Warnings warnings; // Images that could not be decoded.
};
// The same picture as a PNG file, made faster than by encoding render_map's.
Result<RenderedPng> render_png(const Map& map, const DrawOptions& options = {.shapes = true}, double zoom = 1,
                               const Task& task = {});

} // namespace gulch
