#pragma once

#include "core/modes/canyon/rules/world.hpp"
#include "playtest/playable.hpp"
#include "playtest/screen/sprites.hpp"

#include <map>
#include <optional>
#include <vector>

namespace gulch::play {

// The art of a canyon's live bands, copied from the regions on the map. Cells are at their places in the world.
class Scenery {
public:
    // Something that no tile shows, such as dropped ammo.
    struct StandIn {
        Point place;
        Sprite sprite;
    };

    explicit Scenery(SharedPlayable playable);

    // Takes an edited map. The layers keep their keys, so a renderer redraws only what differs.
    void set_playable(SharedPlayable playable);
    // Whether anything changed.
    bool update(const canyon::World& world);

    // The places that have art: the live bands, their walls, and at first the start row.
    Rect area() const { return area_; }
    // Ground, floor, walls, and the tiles that stay inside their cells.
    const Map& flat() const { return flat_; }
    // By row: taller tiles and tile objects, which hide those who stand behind them.
    const std::map<int, Map>& upright() const { return upright_; }
    const std::vector<StandIn>& stand_ins() const { return stand_ins_; }

private:
    // A visible tile layer or object layer of the map.
    struct Source {
        const Layer* layer = nullptr;
        Layer blank; // Looks as the layer does, and is empty.
        Point shift; // Its cell c counts at c + shift.
        std::optional<Kind> kind;
        LayerKey floor_key;
    };
    // A tile or a tile object, in the cell where it stands.
    struct Piece {
        std::size_t source = 0;
        Gid gid;
        std::optional<Kind> kind;
        std::optional<Shared<Object>> object;
    };

    void read_sources();
    void read_objects();
    void add_own_tiles();
    std::vector<Piece> pieces_at(Point cell) const;
    void lay_ground(Point place, Size region);
    void furnish(Point place, const canyon::World& world);
    void put_upright(const Piece& piece, Point cell, Point place);

    SharedPlayable playable_;
    std::vector<Source> sources_;
    std::multimap<Point, Piece> objects_; // By map cell.
    std::map<LayerKey, LayerKey> floor_keys_;
    Layer ground_layer_{.content = TileLayer{}};
    Map blank_; // The map's tilesets and ours, with no layers.
    Gid ground_;
    Gid wall_;

    std::optional<canyon::World> shown_;
    Rect area_;
    Map flat_;
    std::map<int, Map> upright_;
    std::vector<StandIn> stand_ins_;
};

} // namespace gulch::play
