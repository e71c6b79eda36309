#pragma once

#include "core/modes/platformer/rules/physics.hpp"

#include <functional>

namespace gulch::ui {

// A designer's figures, in as many columns as fit. True if they changed the physics. `tile` is in units. `beside` may
// continue the row of buttons above them.
bool platformer_physics_fields(platformer::Physics& physics, Size tile, const std::function<void()>& beside = [] {});

} // namespace gulch::ui
