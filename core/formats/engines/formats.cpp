#include "core/formats/engines/writers.hpp"
#include "core/render/draw_map.hpp"

#include <utility>

namespace gulch {
namespace {

Result<Output> write_png(const Map& map, const Path& file, const WriteOptions& options) {
    GULCH_LET(picture, render_png(map, {.shapes = true}, 1, options.task));
    Output output{.warnings = std::move(picture.warnings)};
    output.files.push_back({file, std::move(picture.bytes)});
    return output;
}

} // namespace

std::vector<Format> engine_formats() {
    using namespace engines;
    // Phaser comes after Tiled's own JSON in the table, so its extensions alone never choose it.
    return {
        {.name = "phaser", .title = "Phaser", .extensions = {".json", ".tmj"}, .write = write_phaser},
        {.name = "lua", .title = "LÖVE (Lua)", .extensions = {".lua"}, .write = write_lua},
        {.name = "py", .title = "pygame (Python)", .extensions = {".py"}, .write = write_python},
        {.name = "h", .title = "C and C++ header", .extensions = {".h", ".hpp"}, .write = write_c_header},
        {.name = "tscn", .title = "Godot 4 scene", .extensions = {".tscn"}, .write = write_godot_scene},
        {.name = "ldtk", .title = "LDtk project", .extensions = {".ldtk"}, .write = write_ldtk},
        {.name = "csv", .title = "CSV, a file per layer", .extensions = {".csv"}, .write = write_csv},
        {.name = "png", .title = "PNG picture", .extensions = {".png"}, .write = write_png},
    };
}

} // namespace gulch
