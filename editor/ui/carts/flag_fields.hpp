#pragma once

#include "core/formats/carts/cut.hpp"

#include <optional>
#include <string_view>

namespace gulch::ui {

// A choice among the kinds of tiles, or "No kind". True if it changed.
bool kind_choice(std::string_view name, std::optional<Kind>& kind);

// A choice of kind for each flag that some sprite has. Tests call them "Flag 0" and so on. True if one changed.
bool flag_fields(carts::KindRules& rules, const carts::Rom& rom);

} // namespace gulch::ui
