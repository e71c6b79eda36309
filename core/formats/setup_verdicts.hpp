#pragma once

#include "core/base/task.hpp"
#include "core/level/report.hpp"

#include <string>
#include <vector>

namespace gulch::setup {

// A folder may hold many hard levels, and setting it up must not take all day.
inline constexpr int default_check_seconds = 10;

struct MapVerdict {
    Path file;
    Verdict verdict = Verdict::undecided; // Also for a map that cannot be played yet.
    std::string line;                     // "Unsafe: ..."
};

// Checks the files as they are on disk, each for at most that long. Maps may share tilesets, so call it once all are
// written.
std::vector<MapVerdict> verdicts_of(const std::vector<Path>& files, double seconds, const Task& task = {});

} // namespace gulch::setup
