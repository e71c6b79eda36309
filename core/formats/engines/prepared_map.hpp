#pragma once

#include "core/formats/engines/losses.hpp"
#include "core/formats/format.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gulch::engines {

// For a format that stores empty cells too: a finite map's rectangle, or the one around this layer's tiles.
Rect dense_area(const Map& map, const Layer& layer);
// Refuses an infinite map whose tiles lie so far apart that those rectangles would fill the memory.
Result<> require_dense(const Map& map);

// The nearest folder around `file` that holds `marker`. Empty if there is none.
Path project_of(const Path& file, const Path& marker);

struct ImageRules {
    bool keep_colour_keys = false; // The engine can make a colour of a sheet transparent by itself.
    bool whole_images = false;     // The engine cannot make a tile of a part of an image.
    Path project;                  // If set, the engine sees no file outside this folder.
};

// A map on its way into an engine. Its tilesets are embedded and in order, its templates are spelled out, its objects
// have ids and sizes, each of its gids names a tile, each of its images is a PNG or JPEG file, and its paths are
// those that were found, however the map spelled them.
struct PreparedMap {
    static Result<PreparedMap> of(const Map& map, const Path& file, const ImageRules& rules = {});

    Map map;
    Path file;
    Path folder;
    Losses losses;
    std::vector<OutputFile> images; // To be written beside `file`.
    std::map<LayerKey, std::vector<TileUse>> uses;

    std::string path_of(const ImageRef& image) const { return image.file.text_from(folder); }
    // Changes the gids of cells and objects.
    void change_gids(const std::function<Gid(Gid)>& change);
    // Reports the cells that have any of `flags`, and takes those flags off.
    void drop_flags(std::uint32_t flags, std::string_view cause);

    Output output(std::string bytes) &&;
};

// The flags that turn a tile in steps of 60 degrees on this map.
std::uint32_t hexagonal_turns(const Map& map);

// Reports tile objects that stand on another point than the one that Tiled uses by default.
void report_alignments(PreparedMap& prepared, std::string_view cause);

// None, unless it is an object layer.
std::span<const Shared<Object>> objects_of(const Layer& layer);
void edit_objects(Layer& layer, const std::function<void(Object&)>& edit);
// Tiled's word for it: "tilelayer".
std::string_view type_of(const Layer& layer);

inline bool is_animated(TileRef ref) {
    return ref.tile() && ref.tile()->animation.size() > 1;
}
inline bool has_own_image(TileRef ref) {
    return ref.tile() && !ref.tile()->image.empty();
}
inline Point rounded(PointF point) {
    return floored(point + PointF{0.5, 0.5});
}

} // namespace gulch::engines
