#pragma once

#include "core/formats/carts/plan.hpp"

#include <optional>
#include <string>
#include <vector>

namespace gulch::carts {

// The Lua of a new cart: a stitched world to play, or any other map to scroll over.
std::string code_for(const Plan& plan, const std::optional<Stitching>& stitching);
bool is_our_code(std::string_view code);

// What our code say of its world.
struct OwnCode {
    Cut cut;
    std::function<Result<>(Map&, std::size_t regions)> restore; // Gives an imported map those settings.
    // In a TIC-80 cart they lie where the map had them, not in the slots of `cut`.
    std::vector<Rect> regions;
    std::optional<Rect> floor;
};

} // namespace gulch::carts
