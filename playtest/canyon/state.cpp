#include "playtest/canyon/state.hpp"

#include <algorithm>

namespace gulch::play {

bool CanyonState::is_bare(Point place) const {
    return world.at(place).empty() && !std::ranges::contains(sodas, place);
}

bool CanyonState::take(Kind kind, Point place) {
    if (!world.at(place).has(kind)) return false;
    world.set(place, world.at(place).without(kind));
    return true;
}

} // namespace gulch::play
