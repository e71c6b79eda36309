#pragma once

#include "core/map/layer.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gulch {

// A tile's number within its tileset.
using TileId = int;

struct AnimationFrame {
    TileId tile = 0;
    int duration_ms = 100;
    Origin origin;

    friend bool operator==(const AnimationFrame&, const AnimationFrame&) = default;
};

// What a tileset says about one tile. A tile of a sheet needs no entry.
struct Tile {
    std::string class_name;
    double probability = 1;
    Properties properties;
    ImageRef image;                 // In an image collection.
    std::optional<Rect> image_part; // In an image collection: less than the whole image.
    std::optional<Layer> collision; // Holds an ObjectGroup.
    std::vector<AnimationFrame> animation;
    Origin origin;

    friend bool operator==(const Tile&, const Tile&) = default;
};

// A colour (from 1; 0 is none) for top, top right, right, and so on clockwise to top left.
using WangId = std::array<std::uint8_t, 8>;
enum class WangType { corner, edge, mixed };

struct WangColour {
    std::string name;
    std::string class_name;
    Colour colour;
    TileId tile = -1;
    double probability = 1;
    Properties properties;
    Origin origin;

    friend bool operator==(const WangColour&, const WangColour&) = default;
};

struct WangSet {
    std::string name;
    std::string class_name;
    WangType type = WangType::corner;
    TileId tile = -1;
    std::vector<WangColour> colours;
    std::map<TileId, WangId> tiles;
    Properties properties;
    Origin origin;

    friend bool operator==(const WangSet&, const WangSet&) = default;
};

enum class Alignment { unspecified, top_left, top, top_right, left, centre, right, bottom_left, bottom, bottom_right };

// How the terrain brush may turn tiles to fill gaps in a Wang set.
struct Transformations {
    bool flip_horizontal = false;
    bool flip_vertical = false;
    bool rotate = false;
    bool prefer_untransformed = false;

    friend bool operator==(const Transformations&, const Transformations&) = default;
};

// Where a tile's pixels are. `picture` is null if its image is missing.
struct TileSource {
    const Picture* picture = nullptr;
    Rect area;
};

// A sheet cut into a grid, or with no `image` a collection of separate images.
struct Tileset {
    std::string name;
    std::string class_name;
    Size tile_size;
    int spacing = 0;
    int margin = 0;
    int declared_tile_count = 0; // As the file says. It may be stale or missing.
    int declared_columns = 0;    // Likewise.
    Point tile_offset;
    Alignment object_alignment = Alignment::unspecified;
    bool render_at_grid_size = false;
    bool preserve_aspect = false;
    Transformations transformations;
    ImageRef image;
    std::map<TileId, Shared<Tile>> tiles;
    std::vector<WangSet> wang_sets;
    Properties properties;
    Origin origin;

    bool is_collection() const { return image.empty(); }
    // Of a sheet, measured on its image.
    int columns() const;
    int rows() const;
    int tile_count() const;
    // One above the highest id: how many gids the tileset takes up.
    int id_limit() const;
    bool has_tile(TileId id) const;
    // Null if the tileset says nothing about it.
    const Tile* find_tile(TileId id) const;
    Tile& edit_tile(TileId id) { return tiles[id].edit(); }
    TileSource source_of(TileId id) const;

    friend bool operator==(const Tileset&, const Tileset&) = default;
};

} // namespace gulch
