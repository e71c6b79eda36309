#pragma once

// What a game or a tool uses of gulch::core.

#include "core/base/image_io.hpp"
#include "core/base/random.hpp"
#include "core/formats/format.hpp"
#include "core/level/check.hpp"
#include "core/level/fix.hpp"
#include "core/level/kinds.hpp"
#include "core/map/map.hpp"
#include "core/modes/canyon/proof/check.hpp"
#include "core/modes/canyon/rules/pool.hpp"
#include "core/modes/canyon/rules/replay.hpp"
#include "core/modes/canyon/rules/world.hpp"
#include "core/modes/platformer/proof/facts.hpp"
#include "core/modes/platformer/rules/level.hpp"
#include "core/modes/platformer/rules/replay.hpp"
#include "core/modes/platformer/rules/step.hpp"
#include "core/render/aligned_image.hpp"
#include "core/render/blit.hpp"
#include "core/render/draw_map.hpp"
#include "core/render/placement.hpp"
#include "core/render/tile_renderer.hpp"
