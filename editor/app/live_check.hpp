#pragma once

#include "core/level/report.hpp"
#include "editor/app/derived.hpp"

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
        const Timed* timed = check_.value_for(revision);
        const Result<Report>* early = early_.value_for(revision);
        return timed ? &timed->report : early && *early ? early : nullptr;
    }
    bool running() const { return check_.job().running(); }
    float progress() const { return check_.job().progress(); }
    // How long the last finished check took.
    std::chrono::duration<double> duration() const { return check_.latest() ? check_.latest()->duration : Seconds{}; }

private:
    using Seconds = std::chrono::duration<double>;
    struct Timed {
        Result<Report> report = fail("the check could not be finished");
        Seconds duration;
    };
    Derived<Timed> check_;
    Derived<Result<Report>> early_; // Stands in while a slow check runs, if it shows the map safe.
};

} // namespace gulch::app
