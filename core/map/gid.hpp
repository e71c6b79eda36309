#pragma once

#include <compare>
#include <cstdint>

namespace gulch {

// A cell or a tile object's tile, as Tiled stores it: a map-wide tile number and four flags. 0 is empty.
struct Gid {
    static constexpr std::uint32_t flip_horizontal = 0x80000000;
    static constexpr std::uint32_t flip_vertical = 0x40000000;
    static constexpr std::uint32_t flip_diagonal = 0x20000000; // On hexagonal maps, a turn of 60 degrees.
    static constexpr std::uint32_t turn_120 = 0x10000000;
    static constexpr std::uint32_t number_mask = 0x0FFFFFFF;

    std::uint32_t bits = 0;

    constexpr std::uint32_t number() const { return bits & number_mask; }
    constexpr std::uint32_t flags() const { return bits & ~number_mask; }
    constexpr bool has(std::uint32_t flag) const { return (bits & flag) != 0; }
    constexpr bool empty() const { return number() == 0; }
    constexpr Gid with_number(std::uint32_t new_number) const { return {flags() | new_number}; }

    friend constexpr auto operator<=>(Gid, Gid) = default;
};

} // namespace gulch
