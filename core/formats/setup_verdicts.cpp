#include "core/formats/setup_verdicts.hpp"

#include "core/formats/format.hpp"
#include "core/level/check.hpp"

#include <algorithm>

namespace gulch::setup {

MapVerdict verdict_of(const Path& file, double seconds, const Task& task) {
    const Result<Report> report = load_map(file).and_then([&](const LoadedMap& loaded) {
        const std::chrono::milliseconds limit(static_cast<std::int64_t>(std::min(seconds, 1e9) * 1000));
        return check_map(loaded.map, {task.stop, std::chrono::steady_clock::now() + limit});
    });
    if (!report) return {file, Verdict::undecided, "Cannot be checked yet: " + report.error().cause};
    return {file, report->verdict(), headline(*report)};
}

} // namespace gulch::setup
