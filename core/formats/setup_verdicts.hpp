#pragma once

#include "core/base/task.hpp"
#include "core/level/report.hpp"

#include <string>

namespace gulch::setup {

// A folder may hold many hard levels, and setting it up must not take all day.
inline constexpr int default_check_seconds = 10;

struct MapVerdict {
    Path file;
    Verdict verdict = Verdict::undecided; // Also for a map that cannot be played yet.
    std::string line;                     // "Unsafe: ..."
};

// Checks the file as it is on disk. Maps may share tilesets, so call it once all are written.
MapVerdict verdict_of(const Path& file, double seconds, const Task& task = {});

} // namespace gulch::setup
