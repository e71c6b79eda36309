#pragma once

#include "core/level/report.hpp"
#include "editor/app/jobs.hpp"

#include <cstdint>
#include <optional>

namespace gulch::app {

// Keeps a document's verdict up with its edits.
class LiveCheck {
public:
    // Starts over if `revision` is new. A check that is known to be quick ends within the call.
    void follow(Jobs& jobs, const Map& map, std::uint64_t revision);

    // Null while that revision is being checked, and for a map without a mode.
    const Result<Report>* result_for(std::uint64_t revision) const {
        return result_ && revision == revision_ ? &*result_ : nullptr;
    }
    bool running() const { return job_.running(); }
    float progress() const { return job_.progress(); }
    // How long the last finished check took.
    std::chrono::duration<double> duration() const { return duration_; }

private:
    Job job_;
    std::uint64_t revision_ = 0;
    std::optional<Result<Report>> result_;
    std::chrono::duration<double> duration_{};
};

} // namespace gulch::app
