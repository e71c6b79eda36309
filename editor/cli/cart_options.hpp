#pragma once

#include "core/formats/format.hpp"
#include "editor/cli/command.hpp"
#include "core/formats/map_loader.hpp"

namespace gulch::cli {

// `parameters`, followed by the options that say how to read a cart.
std::vector<Parameter> with_cart_options(std::vector<Parameter> parameters);

// Loads a cart as those options say.
Result<LoadedMap> import_input(const Path& file, const Arguments& arguments);
// Loads a map, or a cart as those options say.
Result<LoadedMap> load_input(const Path& file, const Arguments& arguments, const Task& task = {}, const MapLoader& loader = {});

} // namespace gulch::cli
