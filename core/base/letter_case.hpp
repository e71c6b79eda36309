#pragma once

#include "core/base/paths.hpp"

namespace gulch {

// The absolute `path`; or if nothing is there, the one file whose path differs from it only in letter case.
Path with_real_case(const Path& path);

} // namespace gulch
