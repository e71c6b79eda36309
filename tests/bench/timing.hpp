#pragma once

#include "core/base/task.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <functional>

namespace gulch {

inline constexpr double frame_ms = 1000.0 / 60;

inline void print_threads() {
    std::printf("Threads: Gulch may use %zu, and a baseline uses 1.\n", worker_count());
}

// `prepare` is not timed.
inline double median_ms(const std::function<void()>& work, const std::function<void()>& prepare = [] {}) {
    std::array<double, 9> times{};
    for (double& time : times) {
        prepare();
        const auto start = std::chrono::steady_clock::now();
        work();
        time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

} // namespace gulch
