#pragma once

#include "core/base/files.hpp"

// What each export last wrote, kept in the user's state folder, so that the command line and the editor both notice
// when something else has written there since.
namespace gulch::engines {

enum class OnDisk {
    replaceable, // No file, or one that holds what the last export wrote or what this one writes.
    unknown,     // No export wrote it.
    changed,
};

OnDisk examine(const OutputFile& file);
Result<> record(const OutputFile& file);

} // namespace gulch::engines
