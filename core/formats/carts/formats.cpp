#include "core/formats/format.hpp"

namespace gulch {

std::vector<Format> cart_formats() {
    return {};
}

} // namespace gulch
