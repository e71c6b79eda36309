#pragma once

#include "core/map/map.hpp"

namespace gulch {

// The map as a game sees it, with all that it inherits spelled out as plain properties: its classes' defaults, the
// members of `gulch` class values, its project's settings, and the kinds that `gulch.kinds` gives. Layers and objects
// keep their keys. It is for reading, never for saving. A map that is resolved already comes back as it is.
Result<Map> resolved(const Map& map);
// Only the properties of the map itself.
Result<Properties> resolved_settings(const Map& map);

// A property that comes from the project has its line there, negated. This gives an error on such a line its true place.
Error located(Error error, const Map& map);

// What `read` makes of the resolved map.
template <class Read>
auto read_resolved(const Map& map, const Read& read) {
    auto result = map.home.is_resolved ? read(map) : resolved(map).and_then(read);
    if (!result) result.error() = located(std::move(result.error()), map);
    return result;
}

} // namespace gulch
