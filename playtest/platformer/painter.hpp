#pragma once

#include "playtest/mode.hpp"

namespace gulch::play {

std::unique_ptr<Painter> make_platformer_painter();

} // namespace gulch::play
