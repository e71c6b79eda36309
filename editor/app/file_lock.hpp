#pragma once

#include "core/base/paths.hpp"

#include <memory>

namespace gulch::app {

// Held until it is dropped or the program ends in any way, a kill included.
using FileLock = std::shared_ptr<void>;

// Makes the file if need be. Null if it is locked already or cannot be made.
FileLock try_lock(const Path& file);

} // namespace gulch::app
