#pragma once

#include "core/map/map.hpp"

#include <string_view>
#include <vector>

namespace gulch::ui {

// Properties that a thing has without stating them.
struct Inherited {
    std::string_view source; // "template"
    Properties properties;
};

// Each lists the nearest first. `level` is `map`, resolved.
std::vector<Inherited> inherited_by(const Map& map);
std::vector<Inherited> inherited_by(const Map& map, const Map& level, const Layer& layer);
std::vector<Inherited> inherited_by(const Map& map, const Map& level, const Object& object);
std::vector<Inherited> inherited_by(const Map& map, const Tileset& tileset);
std::vector<Inherited> inherited_by(const Map& map, const Map& level, Gid tile);

} // namespace gulch::ui
