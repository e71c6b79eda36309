#pragma once

#include "core/base/colour.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>

namespace gulch {

// Each is the number of its row in the tables of modes.
enum class Mode { canyon, platformer };

// Each is the number of its row in the table below.
enum class Kind : std::uint8_t { solid, breakable, platform, hazard, start, exit, cow, ammo, region, floor, none };

class ModeSet {
public:
    constexpr ModeSet(std::initializer_list<Mode> modes) {
        for (const Mode mode : modes)
            bits_ |= 1U << std::to_underlying(mode);
    }
    constexpr bool has(Mode mode) const { return (bits_ >> std::to_underlying(mode) & 1) != 0; }

private:
    unsigned bits_ = 0;
};

struct KindRow {
    Kind kind;
    std::string_view name; // As `gulch.kind` spells it.
    ModeSet modes;         // In which it does something.
    // Its bit in a cell, which exports publish. 0 for decoration, and for a kind that only objects can have.
    std::uint32_t bit;
    Colour tint;
    std::string_view glyph; // In the editor's icon font. It tells kinds apart without their colours.

    constexpr bool marks_rectangle() const { return bit == 0 && kind != Kind::none; }
};

inline constexpr auto kind_table = [] {
    using enum Mode;
    return std::to_array<KindRow>({
        {Kind::solid, "solid", {canyon, platformer}, 1, rgb(0x3D7BF0), "\uf1b2"},
        {Kind::breakable, "breakable", {canyon}, 2, rgb(0xE69F00), "\uf6e3"},
        {Kind::platform, "platform", {platformer}, 4, rgb(0x3FD6C4), "\uf062"},
        {Kind::hazard, "hazard", {platformer}, 8, rgb(0xFF4D40), "\uf54c"},
        {Kind::start, "start", {platformer}, 16, rgb(0x4CD964), "\uf70c"},
        {Kind::exit, "exit", {platformer}, 32, rgb(0xF0D442), "\uf11e"},
        {Kind::cow, "cow", {canyon}, 64, rgb(0xE07BC4), "\uf6c8"},
        {Kind::ammo, "ammo", {canyon}, 128, rgb(0x4CD964), "\uf05b"},
        {Kind::region, "region", {canyon}, 0, rgb(0xF2A649), "\uf5cb"},
        {Kind::floor, "floor", {canyon}, 0, rgb(0xB08D6A), "\uf84c"},
        {Kind::none, "none", {}, 0, rgb(0x55535C), "\uf03e"},
    });
}();

constexpr const KindRow& row_of(Kind kind) {
    return kind_table[std::to_underlying(kind)];
}
static_assert(std::ranges::all_of(kind_table, [](const KindRow& row) { return &row_of(row.kind) == &row; }));

// What one cell is.
struct KindSet {
    std::uint32_t bits = 0;

    static constexpr KindSet of(Kind kind) { return {row_of(kind).bit}; }
    constexpr bool has(Kind kind) const { return (bits & of(kind).bits) != 0; }
    constexpr bool empty() const { return bits == 0; }
    constexpr KindSet with(Kind kind) const { return *this | of(kind); }
    constexpr KindSet without(Kind kind) const { return {bits & ~of(kind).bits}; }

    friend constexpr KindSet operator|(KindSet a, KindSet b) { return {a.bits | b.bits}; }
    friend constexpr bool operator==(KindSet, KindSet) = default;
};

} // namespace gulch
