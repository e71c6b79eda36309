#pragma once

#include "core/game/platformer/physics.hpp"

namespace gulch::ui {

// A designer's figures, in as many columns as fit. True if they changed the physics. `tile` is in units.
bool platformer_physics_fields(platformer::Physics& physics, Size tile);

} // namespace gulch::ui
