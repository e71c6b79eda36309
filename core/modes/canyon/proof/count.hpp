#pragma once

#include "core/base/task.hpp"
#include "core/modes/canyon/proof/shapes.hpp"

#include <cstdint>
#include <optional>

namespace gulch::canyon {

inline constexpr std::uint64_t max_counted_bands = std::uint64_t{1} << 30;

// Bands that hold a pocket below their top row.
struct BandCounts {
    std::uint64_t trap = 0;
    std::uint64_t ammo_trap = 0;
    std::uint64_t either = 0;

    void add(const BandCounts& other, std::uint64_t times) {
        trap += other.trap * times;
        ammo_trap += other.ammo_trap * times;
        either += other.either * times;
    }
    friend bool operator==(const BandCounts&, const BandCounts&) = default;
};

// Nothing above 2^53, where JSON readers lose digits.
std::optional<std::uint64_t> number_of_bands(const Shapes& shapes);

// Builds the distinct flanks from each wall to the middle, and joins each left one to 64 right ones at a time.
// Nothing above max_counted_bands, or if the task is stopped.
std::optional<BandCounts> count_bands(const Shapes& shapes, const Task& task);

} // namespace gulch::canyon
