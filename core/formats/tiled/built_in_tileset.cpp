#include "core/formats/tiled/elements.hpp"

namespace gulch::embedded {
std::string_view automap_tiles_png();
} // namespace gulch::embedded

namespace gulch::tiled {
namespace {

Tileset automapping_tileset() {
    const auto picture = *Picture::from_bytes(std::string(embedded::automap_tiles_png()));
    Tileset tileset{.name = "AutoMap Rules",
                    .tile_size = {32, 32},
                    .declared_tile_count = 5,
                    .declared_columns = 5,
                    .render_at_grid_size = true,
                    .preserve_aspect = true,
                    .image = {.declared_size = picture->size(), .picture = picture}};
    TileId id = 0;
    for (const char* match : {"Negate", "Ignore", "NonEmpty", "Empty", "Other"})
        tileset.edit_tile(id++).properties = {Property{.name = "MatchType", .value = match}};
    return tileset;
}

} // namespace

std::optional<Shared<Tileset>> built_in_tileset(const FileRef& file) {
    if (file.written != ":/automap-tiles.tsx" && file.written != "qrc:/automap-tiles.tsx") return std::nullopt;
    static const Shared<Tileset> tileset = automapping_tileset();
    return tileset;
}

} // namespace gulch::tiled
