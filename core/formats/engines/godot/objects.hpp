#pragma once

#include "core/formats/engines/godot/scene.hpp"

namespace gulch::engines::godot {

// A node for each object of the layer, in drawing order, with its properties as metadata.
void add_objects(Scene& scene, Parent& parent, const Layer& layer);

} // namespace gulch::engines::godot
