#pragma once

#include <string>
#include <string_view>

namespace gulch {

// UTF-8 text of any script in one letter case, for comparing.
std::string case_folded(std::string_view text);

} // namespace gulch
