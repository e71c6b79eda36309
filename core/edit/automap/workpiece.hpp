#pragma once

#include "core/edit/automap/matching.hpp"
#include "core/edit/carry.hpp"

#include <deque>
#include <string>
#include <vector>

namespace gulch::automap {

// A layer that rules read or write. The map may not have it yet.
struct Target {
    OutputLayer id;
    LayerKey key;
    bool locked = false;
    bool touched = false; // By the stroke, or by a rule since.
    Draft draft;
    std::vector<Object> added;
    Properties properties;

    Target(OutputLayer name, const PlacedLayer& placed);
};

// A map while rules work on it. It gains only the layers and tilesets that end up in use.
class Workpiece {
public:
    explicit Workpiece(const Map& map);

    const Map& map() const { return map_; }
    // The lowest layer of that name and type.
    Target& target(const OutputLayer& layer);
    Result<GidTranslation> adopt(std::vector<MapTileset> tilesets);
    void erase(Target& target, const CellSelection& cells);
    // Gives them ids of their own.
    void add_objects(Target& target, std::vector<Object> objects);
    // An object is not added where its like already lies.
    Map finish();

private:
    Map map_;
    std::size_t own_tilesets_;
    std::deque<Target> targets_;
    Map ids_; // It has no objects, so that taking an id searches none.
};

} // namespace gulch::automap
