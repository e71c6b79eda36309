#include "core/formats/engines/writers.hpp"
#include "core/render/draw_map.hpp"

#include <utility>

namespace gulch::engines {

Result<Output> write_png(const Map& map, const Path& file, const WriteOptions& options) {
    GULCH_LET(picture, render_png(map, {.shapes = true}, 1, options.task));
    Output output{.warnings = std::move(picture.warnings)};
    output.files.push_back({file, std::move(picture.bytes)});
    return output;
}

} // namespace gulch::engines
