#pragma once

#include "core/modes/canyon/proof/causes.hpp"

#include <string>

namespace gulch::canyon {

// What is wrong and where, what causes it, and how likely it is: a sentence each.
std::string message_for(const Pool& pool, const Shapes& shapes, const Pocket& pocket, const Causes& causes);

} // namespace gulch::canyon
