#include "core/formats/format.hpp"
#include "core/formats/tiled/tiled.hpp"

namespace gulch {

std::vector<Format> tiled_formats() {
    return {
        {.name = "tmx",
         .title = "Tiled map",
         .extensions = {".tmx"},
         .read = read_tiled_map,
         .write = write_tmx,
         .lossless = true},
        {.name = "tmj",
         .title = "Tiled JSON map",
         .extensions = {".tmj", ".json"},
         .read = read_tiled_map,
         .write = write_tmj,
         .lossless = true},
    };
}

} // namespace gulch
