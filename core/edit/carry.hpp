#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

#include <vector>

// Taking tiles to another map, or to the same one after its tilesets changed.
namespace gulch {

// Gathers the tilesets that some gids of a map belong to.
class TilesetUse {
public:
    explicit TilesetUse(const Map& map) : map_(&map), used_(map.tilesets.size()) {}

    void note(Gid gid) {
        if (gid.number() - begin_ >= end_ - begin_) note_tileset(gid);
    }
    std::vector<MapTileset> tilesets() const;

private:
    void note_tileset(Gid gid);

    const Map* map_;
    std::vector<bool> used_;
    std::uint32_t begin_ = 0; // The gids of the tileset noted last.
    std::uint32_t end_ = 0;
};

// Turns gids of some tilesets into gids of a map.
class GidTranslation {
public:
    // Adds the tilesets that `map` lacks. After an error it may hold some of them.
    static Result<GidTranslation> into(Map& map, const std::vector<MapTileset>& tilesets);

    bool changes_nothing() const;
    // Empty for a tile that its tileset no longer has.
    Gid operator()(Gid gid) const;

private:
    struct Range {
        MapTileset from;
        MapTileset to;
        bool same_tiles = false;
        int from_columns = 0;
        int to_columns = 0;
    };

    std::vector<Range> ranges_; // In order of from.first_gid.
};

} // namespace gulch
