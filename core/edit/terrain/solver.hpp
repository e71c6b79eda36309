#pragma once

#include "core/edit/terrain/palette.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace gulch::terrain {

// Which nodes must get which terrain.
struct Wish {
    std::vector<std::pair<Node, ColourId>> nodes;
    ColourId colour = 0; // What is being painted: it spreads rather than yields, where the set leaves a choice.
    std::uint64_t seed = 0;
};

struct Choice {
    Point square;
    const Palette::Pattern* pattern = nullptr;
};

// What a square holds now; nothing if it lies outside the map.
using SquareReader = std::function<std::optional<Gid>(Point square)>;

// Patterns for the squares at the wished nodes, and for as few around them as it takes to join up with the rest.
// Nothing if the set lacks the tiles for that.
std::optional<std::vector<Choice>> solve(const Palette& palette, const Wish& wish, const SquareReader& read);

// The same number, at least 0 and below 1, whenever it is asked for the same square: a preview shows the real result.
double luck_at(Point square, std::uint64_t seed);

} // namespace gulch::terrain
