#pragma once

#include "core/base/task.hpp"
#include "core/level/report.hpp"
#include "core/modes/canyon/rules/replay.hpp"

namespace gulch::canyon {

// Proves every world of the pool. The counts and the tiles without a kind in the basis are left to check_map.
// What a proof learned besides its findings. A count that is too large, or was cut short, is absent.
struct Facts {
    Pool pool;
    std::optional<std::uint64_t> bands;
    std::optional<std::uint64_t> bands_with_trap;
    std::optional<std::uint64_t> bands_with_ammo_trap;
    std::optional<std::uint64_t> bands_with_pocket; // Of either kind.
    // By region number: it holds part of a pocket. In a report that is cut or not finished, false means "not known".
    std::vector<bool> holds_pocket;
};

Result<Report> check(const Map& map, const Task& task = {});

} // namespace gulch::canyon
