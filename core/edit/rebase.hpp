#pragma once

#include "core/map/project.hpp"

// Open maps share tilesets and a project, yet each has its own history. A change made through one is laid over every
// step of the others, so that an undo there takes back only that step's own edit.
namespace gulch {

// `value` with what changed from `before` to `after`. Where both changed the same thing, `after` wins.
Shared<Tileset> rebased(const Shared<Tileset>& value, const Shared<Tileset>& before, const Shared<Tileset>& after);
Project rebased(Project value, const Project& before, const Project& after);

} // namespace gulch
