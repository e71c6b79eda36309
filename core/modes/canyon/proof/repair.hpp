#pragma once

#include "core/modes/canyon/proof/search.hpp"

#include <functional>
#include <map>
#include <set>
#include <vector>

namespace gulch::canyon {

// New terrain for some cells of the map.
using Edits = std::map<Point, Terrain>;
// Whether the map has the tiles for an edit.
using CanEdit = std::function<bool(Point, Terrain)>;
// Whether a pocket must not be there after a repair.
using Unwanted = std::function<bool(const PocketKey&)>;

Shapes edited(Shapes shapes, const Edits& edits);

// True only if a finished search found no unwanted pocket.
bool is_free_of(const Shapes& shapes, const Unwanted& unwanted, const Task& task);

// The edits that can undo this pocket in this world, the most natural first: open what closes it, fill it, or shut
// the way in. Any repair holds one of them.
std::vector<std::pair<Point, Terrain>> remedies_for(const Shapes& shapes, const Pocket& pocket);

// Up to `most` of the smallest repairs: it tries every remedy for what is left, one more edit at a time. If that
// takes too long, it gives one repair of which no edit can be spared.
std::vector<Edits> repairs(const Shapes& shapes, const Unwanted& unwanted, const CanEdit& can_edit, std::size_t most,
                           const Task& task);

// Takes back each edit without which no unwanted pocket returns.
void drop_needless(const Shapes& shapes, Edits& edits, const Unwanted& unwanted, const Task& task);

} // namespace gulch::canyon
