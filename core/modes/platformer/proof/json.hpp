#pragma once

#include "core/modes/platformer/proof/facts.hpp"

#include <nlohmann/json_fwd.hpp>

namespace gulch::platformer {

void add_fields(nlohmann::ordered_json& report, const Facts& facts);
nlohmann::ordered_json replay_json(const Replay& replay);

} // namespace gulch::platformer
