#pragma once

#include "core/edit/paint.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

// Stamps that come in several forms, of which chance picks one for each place.
namespace gulch {

struct Variation {
    Stamp stamp;
    Map grid; // Of the map that it came from.
    double probability = 1;
};

struct NamedStamp {
    std::string name;
    int key = 0;                       // The digit that recalls it, or 0.
    std::vector<Variation> variations; // At least one.
};

// The same seed and place give the same one. If no probability is above 0, it is the first.
const Variation& variation_at(std::span<const Variation> variations, std::uint64_t seed, Point place);
// As paint_pattern, with a variation drawn for each repeat.
Result<> paint_variations(Map& map, const PaintTarget& target, std::span<const Variation> variations,
                          const CellSelection& cells, std::uint64_t seed);

} // namespace gulch
