#pragma once

#include "core/level/kinds.hpp"

#include <span>

// What a rectangle of cells holds on all layers: its tiles, and the objects whose middle lies in it. `frames` are the
// regions and the floor, which are never contents.
namespace gulch::canyon {

// It has no tile on any layer.
bool is_empty(const Map& map, Rect cells);

void copy_contents(Map& map, Rect cells, Point to, std::span<const Mark> frames);
void mirror_contents(Map& map, Rect cells, std::span<const Mark> frames);
// Leaves what lies in one of the frames too.
void erase_contents(Map& map, Rect cells, std::span<const Mark> frames);

} // namespace gulch::canyon
