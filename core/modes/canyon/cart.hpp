#pragma once

#include "core/formats/carts/code.hpp"

namespace gulch::canyon {

std::optional<carts::Stitching> cart_stitching(const Map& map);
// Nothing for other code, or if its lines of settings no longer make sense.
std::optional<carts::OwnCode> read_cart_code(std::string_view code, bool is_tic);

} // namespace gulch::canyon
