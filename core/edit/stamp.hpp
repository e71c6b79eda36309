#pragma once

#include "core/base/random.hpp"
#include "core/edit/grid_geometry.hpp"
#include "core/edit/selection.hpp"

#include <span>
#include <string>
#include <vector>

namespace gulch {

struct StampLayer {
    LayerKey source; // The layer that it was taken from, if any.
    std::string name;
    CellGrid cells;

    friend bool operator==(const StampLayer&, const StampLayer&) = default;
};

// Cells to paint with, for one or more layers. It carries its tilesets, so it can be painted on any map.
struct Stamp {
    Size size;                      // Its cells lie between [0, 0] and this.
    std::vector<StampLayer> layers; // Bottom first. None is empty.
    GridGeometry geometry;
    std::vector<MapTileset> tilesets; // Those that its gids refer to.
    bool layered = false;             // Taken from several layers, so each of its own goes back to its like.

    bool empty() const { return layers.empty(); }
    // The cell that lies under the pointer.
    Point anchor() const { return {size.width / 2, size.height / 2}; }

    friend bool operator==(const Stamp&, const Stamp&) = default;
};

// `cells` holds gids of `map`, row by row: a block picked in a tileset, for example.
Stamp make_stamp(const Map& map, Size size, std::span<const Gid> cells);
Stamp make_stamp(const Map& map, Gid gid);
// What the visible tile layers among `layers`, and in their groups, hold in `cells`.
Stamp capture_stamp(const Map& map, std::span<const LayerKey> layers, const CellSelection& cells);

// Mirrors or turns both its shape and its tiles.
Stamp turned(const Stamp& stamp, Turn turn);

// Draws among a stamp's cells, each as often as its tile's probability says.
class TilePicker {
public:
    explicit TilePicker(const Stamp& stamp);
    // Empty if every probability is 0.
    Gid pick(Random& random) const;

private:
    std::vector<Gid> gids_;
    std::vector<double> running_total_;
};

} // namespace gulch
