#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>

namespace gulch {

inline constexpr double frame_ms = 1000.0 / 60;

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
