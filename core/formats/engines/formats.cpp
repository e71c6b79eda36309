#include "core/formats/format.hpp"

namespace gulch {

std::vector<Format> engine_formats() {
    return {};
}

} // namespace gulch
