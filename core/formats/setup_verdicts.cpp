#include "core/formats/setup_verdicts.hpp"

#include "core/formats/map_loader.hpp"
#include "core/level/check.hpp"
#include "core/level/linked/sharing.hpp"

#include <algorithm>

namespace gulch::setup {
namespace {

MapVerdict verdict_of(const Path& file, const MapLoader& loader, const OtherMaps::Shared& others, double seconds,
                      const Task& task) {
    const Result<Report> report = loader.load(file).and_then([&](const LoadedMap& loaded) {
        const std::chrono::milliseconds limit(static_cast<std::int64_t>(std::min(seconds, 1e9) * 1000));
        return check_for_verdict(among(others, loaded.map), {task.stop, std::chrono::steady_clock::now() + limit});
    });
    if (!report) return {file, Verdict::undecided, "Cannot be checked yet: " + report.error().cause};
    return {file, report->verdict(), headline(*report)};
}

} // namespace

std::vector<MapVerdict> verdicts_of(const std::vector<Path>& files, double seconds, const Task& task) {
    const MapLoader loader;
    const auto others = std::make_shared<const OtherMaps>(maps_on_disk());
    std::vector<MapVerdict> verdicts(files.size());
    std::atomic<std::size_t> done = 0;
    parallel_for(files.size(), [&](std::size_t index) {
        verdicts[index] = verdict_of(files[index], loader, others, seconds, task);
        task.report(static_cast<double>(++done) / static_cast<double>(files.size()));
    });
    return verdicts;
}

} // namespace gulch::setup
