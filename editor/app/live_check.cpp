#include "editor/app/live_check.hpp"

#include "core/level/check.hpp"

namespace gulch::app {

void LiveCheck::follow(Jobs& jobs, const Map& map, std::uint64_t revision) {
    using Clock = std::chrono::steady_clock;
    if (check_.is_for(revision)) return;
    early_.keep_only(revision);
    if (const auto mode = declared_mode(map); mode && !*mode) return check_.keep_only(revision);
    check_.start(jobs, revision, "", [map](const Task& task) {
        const Clock::time_point start = Clock::now();
        return Timed{check_map(map, task), Clock::now() - start};
    });
    if (duration() > std::chrono::milliseconds(40))
        early_.start(jobs, revision, "", [map](const Task& task) -> Result<Report> {
            if (std::optional<Report> report = show_safe(map, task)) return *std::move(report);
            return fail("not shown to be safe");
        });
    // Half a frame: the verdict then lands in the same frame as the stroke, with no "checking" in between.
    constexpr std::chrono::milliseconds patience(8);
    if (duration() < patience) check_.job().wait_for(patience);
}

} // namespace gulch::app
