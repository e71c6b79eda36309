#pragma once

#include "core/base/files.hpp"

// What Gulch last wrote to each file, kept in the user's state folder, so that the command line and the editor both
// notice when something else has written there since.
namespace gulch {

enum class OnDisk {
    replaceable, // No file, an empty one, Gulch's unchanged output, or the very bytes that are to be written.
    unknown,     // There is no record of it.
    changed,
};

OnDisk examine(const OutputFile& file);
Result<> record(const OutputFile& file);

} // namespace gulch
