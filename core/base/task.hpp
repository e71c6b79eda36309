#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>

namespace gulch {

// What long work gets from its caller: when to give up, and where to say how far it is.
struct Task {
    std::stop_token stop;
    std::optional<std::chrono::steady_clock::time_point> deadline;
    std::atomic<float>* progress = nullptr; // 0 to 1

    bool should_stop() const {
        return stop.stop_requested() || (deadline && std::chrono::steady_clock::now() >= *deadline);
    }
    void report(double share) const {
        if (progress) progress->store(static_cast<float>(share), std::memory_order_relaxed);
    }
};

std::size_t worker_count();

// Calls work(0) to work(count - 1), spread over the machine's cores, and waits for all of them.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

} // namespace gulch
