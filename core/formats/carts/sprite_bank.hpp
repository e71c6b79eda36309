#pragma once

#include "core/formats/carts/plan.hpp"

#include <compare>
#include <map>

namespace gulch::carts {

// A sprite that a map needs.
struct Wish {
    Sprite pixels{};
    std::uint8_t kinds = 0; // The bits of a KindSet, which are its flags in a cart of ours.
    int number = 0;         // Where it stood on its own sheet; 0 if anywhere will do.

    friend auto operator<=>(const Wish&, const Wish&) = default;
};

// Gives each wish a sprite number below `limit`, and draws it into `rom` unless the cart has it already. Sprites that
// somebody else drew, flagged or placed are never taken. Those without a place keep the number 0.
void find_sprites(std::map<Wish, int>& wishes, int limit, const Canvas& canvas, Rom& rom);

} // namespace gulch::carts
