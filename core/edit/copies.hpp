#pragma once

#include "core/map/map.hpp"

#include <span>

// Copies get keys and ids of their own before they join a map. References among them follow.
namespace gulch {

void renew(Map& map, Layer& copy);
void renew(Map& map, std::span<Object> copies);

// Empties the copies' references to objects that are not among them, which mean nothing in another map.
void drop_outside_references(std::span<Object> copies);

} // namespace gulch
