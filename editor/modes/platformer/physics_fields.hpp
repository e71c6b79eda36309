#pragma once

#include "core/modes/platformer/rules/physics.hpp"

#include <functional>

namespace gulch::ui {

// A designer's figures, in as many columns as fit. True if they changed the physics. `tile` is in units. The last
// column has room for one row of the caller's.
bool platformer_physics_fields(platformer::Physics& physics, Size tile, const std::function<void()>& last_row = [] {});

} // namespace gulch::ui
