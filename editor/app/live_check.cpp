#include "editor/app/live_check.hpp"

#include "core/level/check.hpp"

namespace gulch::app {

void LiveCheck::follow(Jobs& jobs, const Map& map, std::uint64_t revision) {
    using Clock = std::chrono::steady_clock;
    if (revision == revision_) return;
    revision_ = revision;
    result_.reset();
    job_ = {};
    if (const auto mode = declared_mode(map); mode && !*mode) return;

    job_ = jobs.start(
        "",
        [map](const Task& task) {
            const Clock::time_point start = Clock::now();
            Result<Report> result = check_map(map, task);
            return std::pair(std::move(result), Clock::now() - start);
        },
        [this](auto timed) { std::tie(result_, duration_) = std::move(timed); });

    // Half a frame: the verdict then lands in the same frame as the stroke, with no "checking" in between.
    constexpr std::chrono::milliseconds patience(8);
    if (duration_ < patience) job_.wait_for(patience);
}

} // namespace gulch::app
