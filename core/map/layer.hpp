#pragma once

#include "core/map/cell_grid.hpp"
#include "core/map/object.hpp"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace gulch {

// How a file stores a tile layer. The last three are compressed, then base64.
enum class Encoding { csv, xml, base64, zlib, gzip, zstd };

enum class BlendMode {
    normal,
    add,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    colour_dodge,
    colour_burn,
    hard_light,
    soft_light,
    difference,
    exclusion
};

// On a finite map, no cell lies outside the map.
struct TileLayer {
    CellGrid cells;
    Encoding encoding = Encoding::csv;
    Origin data_origin;

    friend bool operator==(const TileLayer&, const TileLayer&) = default;
};

struct ImageLayer {
    ImageRef image;
    bool repeat_x = false;
    bool repeat_y = false;

    friend bool operator==(const ImageLayer&, const ImageLayer&) = default;
};

struct GroupLayer {
    std::vector<Layer> layers; // Bottom first.

    bool operator==(const GroupLayer& other) const;
};

struct Layer {
    LayerKey key = LayerKey::make();
    int id = 0; // 0 if the file gives none.
    std::string name;
    std::string class_name;
    bool visible = true;
    bool locked = false;
    double opacity = 1;
    std::optional<Colour> tint;
    PointF offset;
    PointF parallax{1, 1};
    BlendMode blend = BlendMode::normal;
    Properties properties;
    std::variant<TileLayer, ObjectGroup, ImageLayer, GroupLayer> content;
    Origin origin;

    // Each is null for a layer of another type.
    auto* tiles(this auto& self) { return std::get_if<TileLayer>(&self.content); }
    auto* objects(this auto& self) { return std::get_if<ObjectGroup>(&self.content); }
    auto* image(this auto& self) { return std::get_if<ImageLayer>(&self.content); }
    auto* group(this auto& self) { return std::get_if<GroupLayer>(&self.content); }

    friend bool operator==(const Layer&, const Layer&) = default;
};

inline bool GroupLayer::operator==(const GroupLayer& other) const {
    return layers == other.layers;
}

} // namespace gulch
