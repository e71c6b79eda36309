#pragma once

#include "core/formats/engines/game_data.hpp"

#include <string_view>
#include <vector>

namespace gulch::engines {

// Where the check found something in a player's way, with all layers and objects weighed.
struct Colliders {
    // Of the layer that holds them in an export.
    static constexpr std::string_view name = "gulch.colliders";

    struct Box {
        Kind kind = Kind::solid;
        Rect cells;
    };

    explicit Colliders(const GameData& game);

    Rect bounds;
    CellGrid cells; // Each "gid" is a place in blocking_kinds, counted from 1.

    ExactShapes shapes; // Where there are any, `cells` holds every cell that one of them is placed in.

    static Kind kind_of(Gid cell) { return blocking_kinds[cell.bits - 1]; }
    // Whether the cell is in the level and lets a player through, as a wall does that an exit lies on.
    bool is_open(Point cell) const { return bounds.contains(cell) && cells.at(cell).empty(); }
    // Few boxes that cover those in `area`. Each breakable cell has its own, and so has each row of platforms.
    std::vector<Box> boxes(Rect area) const;
    // What blocks within these cells, to the pixel, without what moves.
    std::vector<KindBox> pixel_boxes(Rect area, Size tile) const;
};

// A hidden layer on top, with a rectangle for each box that has its `gulch.kind`.
void add_box_layer(Map& map, std::string_view name, std::span<const KindBox> boxes);

} // namespace gulch::engines
