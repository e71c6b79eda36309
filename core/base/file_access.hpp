#pragma once

#include "core/base/paths.hpp"

namespace gulch {

// Lets the same people use `to` as may use `from`, as far as the file system and our own rights allow.
void copy_access(const Path& from, const Path& to);

} // namespace gulch
