#pragma once

// The rules as they are written, one move at a time through the step function. The proof is held to this.

#include "core/modes/canyon/proof/count.hpp"
#include "core/modes/canyon/proof/search.hpp"
#include "core/modes/canyon/rules/world.hpp"

#include <optional>
#include <ostream>
#include <set>
#include <vector>

namespace gulch::canyon {

void PrintTo(const PocketKey& key, std::ostream* out);
void PrintTo(const BandCounts& counts, std::ostream* out);

std::vector<Band> all_bands(const Pool& pool);
// The pocket that the player stands in, if any. The row above must be part of the world.
std::optional<PocketKey> pocket_around(const Pool& pool, World world);
// Those below the world's top row.
std::set<PocketKey> pockets_of_world(const Pool& pool, const std::vector<Band>& bands);
// Over all worlds of this many bands.
std::set<PocketKey> pockets_of_all_worlds(const Pool& pool, int length);
BandCounts plain_counts(const Pool& pool);

std::set<PocketKey> keys_of(const Report& report);
// Of at most `most_bands` bands, from nearly empty to nearly full, with every kind of gun.
Map random_canyon(Random& random, int most_bands, Size largest_region);

} // namespace gulch::canyon
