#pragma once

#include "core/level/kinds.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace gulch::play {

// The keys of one tick. Each mode uses some of them.
struct Keys {
    bool left : 1 = false;
    bool right : 1 = false;
    bool forward : 1 = false;
    bool shoot : 1 = false;
    bool jump : 1 = false;

    bool any() const { return *this != Keys{}; }
    Keys without(Keys other) const {
        return {left && !other.left, right && !other.right, forward && !other.forward, shoot && !other.shoot,
                jump && !other.jump};
    }
    friend bool operator==(Keys, Keys) = default;
    friend Keys operator|(Keys a, Keys b) {
        return {a.left || b.left, a.right || b.right, a.forward || b.forward, a.shoot || b.shoot, a.jump || b.jump};
    }
};

// The letters L, R, F, S and J, in that order.
std::string keys_text(Keys keys);
// Nothing unless the mode allows them in one tick.
std::optional<Keys> parse_keys(std::string_view text, Mode mode);

} // namespace gulch::play
