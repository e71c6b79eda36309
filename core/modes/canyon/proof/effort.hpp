#pragma once

#include "core/base/task.hpp"

#include <algorithm>
#include <cstdint>

namespace gulch::canyon {

// The limit of one search for pockets. A step is one walk through part of a band.
inline constexpr std::int64_t max_search_steps = 100'000'000;

// How much more a search may do. Counting steps, not time, gives one answer on every machine.
class Effort {
public:
    explicit Effort(const Task& task, std::int64_t steps = max_search_steps)
        : task_(&task), left_(task.should_stop() ? -1 : steps) {}

    // False once the steps are used up or the task is stopped.
    bool spend(std::int64_t steps = 1) {
        left_ -= steps;
        since_poll_ += steps;
        if (since_poll_ >= 1024) {
            since_poll_ = 0;
            if (task_->should_stop()) left_ = -1;
        }
        return !exhausted();
    }
    void limit_to(std::int64_t steps) { left_ = std::min(left_, steps); }
    bool exhausted() const { return left_ < 0; }

private:
    const Task* task_;
    std::int64_t left_;
    std::int64_t since_poll_ = 0;
};

} // namespace gulch::canyon
