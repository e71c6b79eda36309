#pragma once

#include "core/base/paths.hpp"

namespace gulch {

// Gulch's own folders for this user. They may not exist yet.
Path config_folder();
Path state_folder();
Path home_folder();

// Where the running program lies.
Path program_folder();

} // namespace gulch
