#pragma once

#include "core/base/image.hpp"
#include "core/edit/tilesets.hpp"

#include <optional>
#include <string_view>

// First guesses for a new tileset, which the designer then sees and corrects.
namespace gulch {

// From the pixels, from a size in the file's name ("forest_16x16.png"), and from the tile size of the map that the
// tileset is for, if there is one.
SheetGrid guess_grid(ConstImageView image, std::string_view file_name = {}, Size map_tile = {});

// The loud colour that stands for "transparent" in an image with no transparency of its own.
std::optional<Colour> guess_transparent_colour(ConstImageView image);

} // namespace gulch
