#include "core/formats/format.hpp"

namespace gulch {

std::vector<Format> tiled_formats() {
    return {};
}

} // namespace gulch
