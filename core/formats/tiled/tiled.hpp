#pragma once

#include "core/formats/format.hpp"

#include <string>
#include <string_view>

namespace gulch {

namespace tiled {
struct Shelf;
}

// TMX or TMJ, whichever the bytes hold. References start at the folder of `file`.
Result<LoadedMap> read_tiled_map(std::string_view bytes, const Path& file, const Task& task = {});
// The same, with the tilesets and images that are on the shelf. It gets those that are not.
Result<LoadedMap> read_shelved_map(std::string_view bytes, const Path& file, const Task& task, tiled::Shelf* shelf);

// The map comes first among the files, then each external tileset that differs from its `on_disk`.
Result<Output> write_tmx(const Map& map, const Path& file, const WriteOptions& options = {});
Result<Output> write_tmj(const Map& map, const Path& file, const WriteOptions& options = {});
// For game engines: only what the model holds, spelled as today's Tiled does, whatever the map was read from.
Result<Output> write_plain_tmj(const Map& map, const Path& file, const WriteOptions& options = {});

struct LoadedTileset {
    MapTileset entry; // Its first_gid is 1.
    Warnings warnings;
};
// TSX or TSJ.
Result<LoadedTileset> load_tileset(const Path& file);
// The bytes of a tileset's own file: TSJ if `file` ends in .tsj or .json, else TSX.
Result<std::string> write_tileset(const Tileset& tileset, const Path& file);

} // namespace gulch
