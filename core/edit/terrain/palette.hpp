#pragma once

#include "core/edit/terrain/plane.hpp"
#include "core/map/map.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace gulch::terrain {

// A terrain of a Wang set, from 1. 0 is no terrain.
using ColourId = std::uint8_t;

// A Wang set made ready for painting on one map.
class Palette {
public:
    struct Variant {
        Gid gid;
        double weight = 1;
    };
    // All the tiles that may be painted for one arrangement of terrains.
    struct Pattern {
        WangId colours{};
        double weight = 0;
        std::vector<Variant> variants;
    };

    Palette(const MapTileset& tileset, const WangSet& set, GridGeometry geometry);

    WangType type() const { return type_; }
    GridGeometry geometry() const { return geometry_; }
    std::span<const Pattern> patterns() const { return patterns_; }
    // The same terrain in each place that the set's type uses.
    WangId plain(ColourId colour) const;

    // Nothing for a tile that is not in the set. An empty cell has the background, if there is one.
    std::optional<WangId> colours_of(Gid gid) const;
    // The terrain that empty cells stand for: 0 if tiles fade into nothing, or one whose plain tile is blank.
    std::optional<ColourId> background() const { return background_; }
    // The tile for a cell of this terrain that touches no other. Tiled has no place for it in an edge or mixed set,
    // so it is the terrain's image, if that tile has no terrain marks. Empty if there is none.
    Gid lone_tile(ColourId colour) const;
    // How many transitions lead from one terrain to another.
    int distance(ColourId from, ColourId to) const { return distances_[from * colour_count_ + to]; }
    // The most transitions that any two joined terrains are apart.
    int widest_transition() const { return widest_transition_; }
    bool has_colour(ColourId colour) const { return colour > 0 && colour < colour_count_; }

private:
    void add_tiles(const MapTileset& tileset, const WangSet& set);
    void find_background(const MapTileset& tileset, const WangSet& set);
    void measure_distances();

    WangType type_;
    GridGeometry geometry_;
    std::size_t colour_count_; // With 0.
    std::map<Gid, WangId> colours_;
    std::vector<Pattern> patterns_;
    std::optional<ColourId> background_;
    std::vector<Gid> lone_tiles_;
    std::vector<int> distances_;
    int widest_transition_ = 0;
};

// True if every pixel of the tile is transparent.
bool is_blank(const Tileset& tileset, TileId id);

} // namespace gulch::terrain
