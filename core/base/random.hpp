#pragma once

#include <cstdint>

namespace gulch {

// SplitMix64. The standard distributions differ between libraries, and a seed must give one run everywhere.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed = 0) : state_(seed) {}

    constexpr std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31);
    }
    // 0 to count - 1.
    constexpr int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }
    // Both ends included.
    constexpr int between(int low, int high) { return low + below(high - low + 1); }
    constexpr bool chance(int percent) { return below(100) < percent; }
    // At least 0 and below 1.
    constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    constexpr std::uint64_t state() const { return state_; }
    friend constexpr bool operator==(Random, Random) = default;

private:
    std::uint64_t state_;
};

} // namespace gulch
