#include "core/level/resolved.hpp"

namespace gulch {

Result<Map> resolved(const Map& map) {
    return map;
}

} // namespace gulch
