#pragma once

// What a game or a tool uses of gulch::core.

#include "core/base/image_io.hpp"
#include "core/base/random.hpp"
#include "core/check/check.hpp"
#include "core/check/fix.hpp"
#include "core/formats/format.hpp"
#include "core/game/canyon/pool.hpp"
#include "core/game/canyon/replay.hpp"
#include "core/game/canyon/world.hpp"
#include "core/game/kinds.hpp"
#include "core/game/platformer/level.hpp"
#include "core/game/platformer/replay.hpp"
#include "core/game/platformer/step.hpp"
#include "core/map/map.hpp"
#include "core/render/aligned_image.hpp"
#include "core/render/blit.hpp"
#include "core/render/draw_map.hpp"
#include "core/render/placement.hpp"
#include "core/render/tile_renderer.hpp"
