#include "core/edit/terrain/sets.hpp"

#include <array>
#include <utility>

namespace gulch::terrain {

WangSet new_set(std::string name, WangType type) {
    WangSet set{.name = name, .type = type};
    add_colour(set, std::move(name));
    return set;
}

void add_colour(WangSet& set, std::string name) {
    constexpr std::array colours{rgb(0xE69F00), rgb(0x56B4E9), rgb(0x009E73), rgb(0xCC79A7),
                                 rgb(0xF0E442), rgb(0x0072B2), rgb(0xD55E00)};
    if (set.colours.size() < max_colours)
        set.colours.push_back({.name = std::move(name), .colour = colours[set.colours.size() % colours.size()]});
}

void remove_colour(WangSet& set, ColourId colour) {
    set.colours.erase(set.colours.begin() + (colour - 1));
    for (auto& [tile, marks] : set.tiles)
        for (ColourId& other : marks)
            if (other >= colour) other = other == colour ? 0 : other - 1;
    std::erase_if(set.tiles, [](const auto& entry) { return entry.second == WangId{}; });
}

void mark(WangSet& set, TileId tile, int slot, ColourId colour) {
    set.tiles[tile][slot] = colour;
    if (set.tiles[tile] == WangId{}) set.tiles.erase(tile);
}

} // namespace gulch::terrain
