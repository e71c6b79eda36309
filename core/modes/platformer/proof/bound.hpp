#pragma once

#include "core/modes/platformer/proof/places.hpp"

#include <functional>
#include <map>
#include <set>
#include <vector>

namespace gulch::platformer {

// All that a player may get to, and perhaps more. It forgets the speed across, takes heights in buckets, and has each
// mover everywhere on its path at once. So what it does not hold is impossible.
struct Bound {
    bool may_win = false;
    bool may_die = false;
    bool is_complete = true;          // If not, it ran out of its budget or stopped early, and rules nothing out.
    std::vector<RestId> places;       // With the one that it began at.
    std::vector<const Mover*> movers; // That may be ridden.
    std::vector<bool> floors;         // By number: may be stood on.
    std::vector<RectF> flight;        // Where the feet may be, in pixels, if that was asked for.
    std::set<int> things;             // That may be touched.
    std::map<int, std::vector<UnitRect>> beside_doors; // By door: where the feet may be while it is touched.
};

struct BoundQuestion {
    RestId from = RestPlaces::start;
    Units bucket = 1;                // The height of one.
    std::span<const UnitRect> seeds; // In place of `from`: the feet are anywhere in these, at rest in the air.
    std::optional<int> ends_at;      // A key: only what comes before it counts.
    bool shades = false;
    bool follows_pushes = false; // Slower, but it knows how long a wall jump keeps the player from that wall.
    // Called on reaching a place or an end, with what is known so far, to which it may add.
    enum class Next { go_on, skip_this_place, stop };
    std::function<Next(Bound&, std::optional<RestId>)> on_reaching;
};

Bound bound(const RestPlaces& places, const BoundQuestion& question, Budget& budget);

} // namespace gulch::platformer
