#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

// A map's tilesets are named by their index in Map::tilesets. A function that fails leaves the map as it was.
namespace gulch {

inline constexpr int max_sheet_tiles = 1 << 20;

// How an image is cut into tiles.
struct SheetGrid {
    Size tile_size;
    int margin = 0;
    int spacing = 0;

    friend bool operator==(const SheetGrid&, const SheetGrid&) = default;
};

// An error if not one tile fits.
Result<Tileset> sheet_tileset(std::string name, ImageRef image, SheetGrid grid);

// The map's tileset that draws the same tiles: the same file, or else an equal embedded one.
std::optional<std::size_t> find_tileset(const Map& map, const MapTileset& wanted);
// Adds a tileset, say from another map, unless find_tileset finds it. Returns its first gid in `map`.
Result<std::uint32_t> add_tileset(Map& map, MapTileset tileset);
Result<std::uint32_t> add_tileset(Map& map, Tileset embedded);
// Its cells become empty and its tile objects go.
void remove_tileset(Map& map, std::size_t index);
// How many cells and objects show one of its tiles.
std::uint64_t count_uses(const Map& map, std::size_t index);

void embed_tileset(Map& map, std::size_t index);
// Saving the map then writes `file` too.
void make_tileset_external(Map& map, std::size_t index, const Path& file);

// For image collections. Removing a tile empties its cells and removes its objects.
Result<> add_images(Map& map, std::size_t index, std::span<const ImageRef> images);
void remove_tiles(Map& map, std::size_t index, std::span<const TileId> ids);

// Gives the tile of this tileset that takes the place of another, or nothing if it goes.
using TileMove = std::function<std::optional<TileId>(TileId)>;
// Puts `tileset` in the place of another. Cells and objects follow `move`, if there is one, and later tilesets are
// renumbered if it needs more gids.
Result<> replace_tileset(Map& map, std::size_t index, Shared<Tileset> tileset, const TileMove& move = {});

} // namespace gulch
