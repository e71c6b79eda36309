#pragma once

#include "core/formats/carts/rom.hpp"
#include "core/level/kinds.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gulch::carts {

// Which kind a sprite has. Its number comes before its flags, and a lower flag before a higher.
struct KindRules {
    std::map<int, Kind> sprites;
    std::map<int, Kind> flags;

    std::optional<Kind> of(int sprite, const Rom& rom) const;
    friend bool operator==(const KindRules&, const KindRules&) = default;
};
// "32=solid, 40-43=breakable, flag0=solid"
Result<KindRules> parse_kind_rules(std::string_view text);
std::string to_text(const KindRules& rules);

// How a cart's cells become a map's.
struct Cut {
    bool lower_half = false;  // The shared half holds map rows 32 to 63, not sprites.
    int group = 1;            // A tile is this many cells wide and tall.
    Size region;              // In tiles. The map is divided into slots of this size, row by row. Empty for no regions.
    std::optional<int> floor; // The slot that is the floor.
    std::optional<int> region_count; // How many of the other slots are regions, if not all.
    KindRules kinds;
    bool is_tic = false; // The map is TIC-80's.

    // These are in tiles.
    Size map_size() const;
    int slot_count() const;
    Rect slot(int number) const;
    std::vector<Rect> region_slots() const;

    friend bool operator==(const Cut&, const Cut&) = default;
};
// An error says what does not fit.
Result<> validate(const Cut& cut);

// "4x16"
Result<Size> parse_size(std::string_view text);

} // namespace gulch::carts
