#pragma once

#include "core/base/files.hpp"
#include "core/formats/carts/link.hpp"

#include <optional>

// Taking an artist's changes to a cart into the map that was imported from it. What the designer has changed too stays
// as the designer has it.
namespace gulch::carts {

// Each returns how many sprites or tiles it took.
Result<int> take_sprites(Map& map, const Rom& cart);
Result<int> take_cells(Map& map, const Rom& cart);

// Whether the picture of the cart's tileset is a file of its own.
bool has_image_file(const Map& map);
// The file of the cart's tileset image with what `after` shows, if that is new and the file still holds what `before`
// shows.
std::optional<OutputFile> refreshed_image(const Map& before, const Map& after);

} // namespace gulch::carts
