#pragma once

#include "core/formats/tiled/text_builder.hpp"

namespace gulch {

using Rope = TextBuilder;

} // namespace gulch
