#pragma once

#include "core/map/map.hpp"

// Giving a map, which is not resolved, no more `gulch.*` properties than it takes to mean something.
namespace gulch {

// `wanted` and `present` are two resolved states of `map`. Gives it each `gulch.*` property that the first has and the
// second lacks or has otherwise. False if that is not enough, since `present` has some that `wanted` has not.
bool spell_out(Map& map, const Map& wanted, const Map& present);

struct Moved {
    Map map;
    Warnings warnings;
};
// The map for a folder that belongs to another project, or with a null `project` to none. It takes along the `gulch.*`
// properties that it inherited, so that it stays the same level. A tileset that must hold some is embedded.
Moved moved_to(const Map& map, const std::shared_ptr<const Project>& project);

} // namespace gulch
