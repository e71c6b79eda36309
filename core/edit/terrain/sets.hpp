#pragma once

#include "core/edit/terrain/palette.hpp"

#include <string>

// Making and changing Wang sets.
namespace gulch::terrain {

inline constexpr std::size_t max_colours = 254; // As in Tiled.

// A set with one terrain of the same name, and no marks.
WangSet new_set(std::string name, WangType type);
// Does nothing once there are max_colours.
void add_colour(WangSet& set, std::string name);
// Takes its marks off the tiles, and renumbers the terrains after it.
void remove_colour(WangSet& set, ColourId colour);
// Colour 0 takes a mark off.
void mark(WangSet& set, TileId tile, int slot, ColourId colour);

} // namespace gulch::terrain
