#pragma once

#include "editor/app/jobs.hpp"

#include <cstdint>
#include <optional>
#include <utility>

namespace gulch::app {

// A value that is worked out in the background from one revision of a map, and is never taken for that of another.
template <class T>
class Derived {
public:
    bool is_for(std::uint64_t revision) const { return revision == revision_; }

    // Runs `work(const Task&)` in place of any earlier work, and hands its value to `then` once it is kept.
    template <class Work>
    void start(Jobs& jobs, std::uint64_t revision, std::string label, Work work, std::function<void(T&)> then = {}) {
        revision_ = revision;
        is_current_ = false;
        job_ = jobs.start(std::move(label), std::move(work), [this, then = std::move(then)](T value) {
            value_ = std::move(value);
            is_current_ = true;
            if (then) then(*value_);
        });
    }
    // Stops the work, unless it is for this revision.
    void keep_only(std::uint64_t revision) {
        if (!is_for(revision)) *this = {};
    }

    // Null until the work for that revision is done.
    const T* value_for(std::uint64_t revision) const { return is_current_ && is_for(revision) ? &*value_ : nullptr; }
    // Of whichever revision was finished last.
    const std::optional<T>& latest() const { return value_; }
    const Job& job() const { return job_; }

private:
    Job job_;
    std::uint64_t revision_ = 0;
    bool is_current_ = false;
    std::optional<T> value_;
};

} // namespace gulch::app
