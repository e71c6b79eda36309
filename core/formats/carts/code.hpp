#pragma once

#include "core/formats/carts/plan.hpp"

#include <optional>
#include <string>
#include <vector>

namespace gulch::carts {

// The Lua of a new cart: a canyon to play, or any other map to scroll over.
std::string code_for(const Plan& plan, const std::optional<canyon::Pool>& pool);
bool is_our_code(std::string_view code);

// What the canyon needs that `code` does not do, a sentence each. An export never changes code.
std::vector<std::string> code_changes(std::string_view code, const Plan& plan, const canyon::Pool& pool);

} // namespace gulch::carts
