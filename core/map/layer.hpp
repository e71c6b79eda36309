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

// The lines of its file that a tile layer's cells stood on. Like an Origin, it never makes two values differ.
struct CellLines {
    struct Run {
        Rect area;
        int first_line = 0;
        bool line_per_row = false;
    };
    Shared<std::vector<Run>> runs;

    // 0 if the file did not hold the cell.
    int line_of(Point cell) const {
        for (const Run& run : *runs)
            if (run.area.contains(cell)) return run.first_line + (run.line_per_row ? cell.y - run.area.y : 0);
        return 0;
    }
    friend bool operator==(const CellLines&, const CellLines&) { return true; }
};

// On a finite map, no cell lies outside the map.
struct TileLayer {
    CellGrid cells;
    Encoding encoding = Encoding::csv;
    Origin data_origin;
    CellLines lines;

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

// The line of the map's file that holds a cell: its own row in a CSV layer, else the nearest there is.
inline int line_of_cell(const Layer& layer, Point cell) {
    const int line = layer.tiles() ? layer.tiles()->lines.line_of(cell) : 0;
    return line != 0 ? line : layer.origin.line;
}

inline bool GroupLayer::operator==(const GroupLayer& other) const {
    return layers == other.layers;
}

} // namespace gulch
