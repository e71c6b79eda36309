#pragma once

#include "core/formats/carts/plan.hpp"

#include <optional>
#include <string>
#include <vector>

namespace gulch::carts {

// The Lua of a new cart: a canyon to play, or any other map to scroll over.
std::string code_for(const Plan& plan, const std::optional<canyon::Pool>& pool);
bool is_our_code(std::string_view code);

// What our code says of its canyon.
struct OwnCanyon {
    Cut cut;
    int lanes = 0;
    int ammo = 0;
    std::vector<int> weights;
    // In a TIC-80 cart they lie where the map had them, not in the slots of `cut`.
    std::vector<Rect> regions;
    std::optional<Rect> floor;
};
// Nothing for other code, or if those lines no longer make sense.
std::optional<OwnCanyon> canyon_in(std::string_view code);
std::optional<OwnCanyon> tic_canyon_in(std::string_view code);

// The lines of Lua that describe a canyon in a TIC-80 cart, whose first cell is the map's `origin`.
std::vector<std::string> tic_settings(const canyon::Pool& pool, Point origin);
// A sentence for each of those lines that `code` lacks, if it describes a canyon at all.
std::vector<std::string> tic_code_changes(std::string_view code, const canyon::Pool& pool, Point origin);

// What the canyon needs that `code` does not do, a sentence each. An export never changes code.
std::vector<std::string> code_changes(std::string_view code, const Plan& plan, const canyon::Pool& pool);

} // namespace gulch::carts
