#pragma once

#include "core/modes/platformer/proof/bound.hpp"
#include "core/modes/platformer/proof/ways.hpp"

#include <deque>

namespace gulch::platformer {

// How closely the proof of a linked level looks.
struct Closeness {
    int buckets_in_a_tile = 0;
    int effort = 0;
    std::size_t ticks = 0; // For one search, besides some for each place.
    int farthest = 0;      // In cells: a place that is farther from a zone is not searched for a way into it.
    bool follows_pushes = false;
};

// Places that all lead to one of them, the hub, and that the hub may lead to.
struct Zone {
    std::vector<RestId> places; // The hub first.
    std::vector<RestId> beyond; // Other places that a player may get to next.
    Bound bound;                // Up to those.

    RestId hub() const { return places.front(); }
};

// One map with some of its doors open: its places, the hops that are known between them, and its zones.
class Zones {
public:
    // The level and the budget must outlive this. All `arrivals` keep to the same strides, and are the first places.
    Zones(const Level& level, std::span<const State> arrivals, Budget& budget);
    Zones(const Zones&) = delete;

    // Forgets the zones, and keeps the hops.
    void look(const Closeness& closeness);
    const Zone& around(RestId place);
    // Null unless `around` has put the place in one.
    const Zone* known_around(RestId place) const { return zone_of_[place]; }
    // Up to the first places of rest. `question` says from where.
    Zone first_flight(BoundQuestion question);
    Bound flood(BoundQuestion question);

    // The places by which a sure move enters the zone.
    std::vector<RestId> entries_of(const Zone& zone) const;
    // The last hop of a way from the hub to one of the goals. Null if none is found.
    const Hop* way(const Zone& from, const std::vector<RestId>& goals);
    // To a key, a checkpoint or a locked exit. From the first two it goes on to a place, in the zone if it can.
    const Hop* way_by(const Zone& from, int thing, bool lands);

    RestPlaces places;
    Ways ways;

private:
    const Hop* known_way(const Zone& from, std::span<const RestId> goals) const;
    Ways::Search search_from(const Zone& from, std::vector<RestId> goals) const;
    bool land(Hop& hop, const std::function<bool(RestId)>& is_wanted);

    Budget& budget_;
    Closeness closeness_;
    std::deque<Zone> zones_;
    std::vector<const Zone*> zone_of_;
};

} // namespace gulch::platformer
