#include "core/modes/platformer/linked/zones.hpp"

#include <ranges>

namespace gulch::platformer {

namespace {

constexpr std::size_t ticks_for_a_zones_place = 15'000;
constexpr int most_failed_landings = 30; // For each step of effort.

} // namespace

Zones::Zones(const Level& level, std::span<const State> arrivals, Budget& budget)
    : places(level, arrivals.front(), budget, arrivals.subspan(1)), ways(places, budget, Ways::Jumps::any),
      budget_(budget) {}

void Zones::look(const Closeness& closeness) {
    closeness_ = closeness;
    zones_.clear();
    zone_of_.assign(places.size(), nullptr);
}

Bound Zones::flood(BoundQuestion question) {
    question.bucket = std::max(1, places.level().tile.height / closeness_.buckets_in_a_tile);
    question.follows_pushes = closeness_.follows_pushes;
    return bound(places, question, budget_);
}

Zone Zones::first_flight(BoundQuestion question) {
    question.shades = true;
    question.on_reaching = [](Bound&, std::optional<RestId> place) {
        return place ? BoundQuestion::Next::skip_this_place : BoundQuestion::Next::go_on;
    };
    Zone zone{{question.from}, {}, flood(question)};
    zone.beyond.append_range(zone.bound.places | std::views::drop(question.seeds.empty() ? 1 : 0));
    return zone;
}

const Zone& Zones::around(RestId place) {
    if (zone_of_[place]) return *zone_of_[place];
    // No hop leads to an arrival, and those to a bounce are no part of other ways.
    if (places[place].type == RestPlace::Type::start || places[place].type == RestPlace::Type::bounce)
        return *(zone_of_[place] = &zones_.emplace_back(first_flight({.from = place})));

    Ways::Search search{.goals = {place}, .effort = closeness_.effort, .farthest = closeness_.farthest};
    for (RestId id = 0; id < places.size(); ++id)
        if (!zone_of_[id] && places[id].type != RestPlace::Type::start) search.from.push_back(id);
    search.most_ticks = closeness_.ticks + ticks_for_a_zones_place * search.from.size();
    ways.connect(search);
    std::vector<bool> leads_back(places.size());
    ways.mark_leading_to(place, leads_back);

    Zone& zone = zones_.emplace_back(Zone{{place}});
    const auto on_reaching = [&](Bound&, std::optional<RestId> reached) {
        if (!reached) return BoundQuestion::Next::go_on;
        const bool is_inside = leads_back[*reached] && !zone_of_[*reached];
        (is_inside ? zone.places : zone.beyond).push_back(*reached);
        return is_inside ? BoundQuestion::Next::go_on : BoundQuestion::Next::skip_this_place;
    };
    zone.bound = flood({.from = place, .shades = true, .on_reaching = on_reaching});
    for (const RestId id : zone.places)
        zone_of_[id] = &zone;
    return zone;
}

std::vector<RestId> Zones::entries_of(const Zone& zone) const {
    const auto is_entry = [&](RestId id) { return id == zone.hub() || places[id].type != RestPlace::Type::bounce; };
    return {std::from_range, zone.places | std::views::filter(is_entry)};
}

const Hop* Zones::known_way(const Zone& from, std::span<const RestId> goals) const {
    const Ways::Directions directions = ways.directions_to(goals);
    const Hop* hop = directions.next[from.hub()];
    while (hop && hop->to >= 0 && directions.next[hop->to])
        hop = directions.next[hop->to];
    return hop;
}

Ways::Search Zones::search_from(const Zone& from, std::vector<RestId> goals) const {
    return {.goals = std::move(goals),
            .from = from.places,
            .effort = closeness_.effort,
            .most_ticks = closeness_.ticks,
            .one_is_enough = true,
            .origin = from.hub()};
}

const Hop* Zones::way(const Zone& from, const std::vector<RestId>& goals) {
    if (const Hop* known = known_way(from, goals)) return known;
    ways.connect(search_from(from, goals));
    return known_way(from, goals);
}

// Lengthens a hop that ends on touching something, until it ends on a place.
bool Zones::land(Hop& hop, const std::function<bool(RestId)>& is_wanted) {
    hop.then = places.under(hop.end);
    if (hop.then && is_wanted(*hop.then) && come_to_rest(places, hop.end)) return true;
    const Size tile = places.level().tile;
    const auto distance = [&](const State& now) {
        return static_cast<int>(std::abs(now.x - hop.from.x) / tile.width + std::abs(now.y - hop.from.y) / tile.height);
    };
    const auto wants = [&](RestId to) {
        return to >= 0 && places[to].type != RestPlace::Type::bounce && is_wanted(to);
    };
    std::optional<Hop> rest;
    const auto found = [&](Hop second) { return (rest = std::move(second)).has_value(); };
    search_hops(places, {RestPlaces::start, {hop.end}, 0, distance, wants, found, false}, budget_);
    if (!rest) return false;
    for (const KeyRun& run : rest->keys)
        append(hop.keys, run.input, run.ticks);
    std::tie(hop.then, hop.end) = std::pair(rest->to, rest->end);
    return true;
}

const Hop* Zones::way_by(const Zone& from, int thing, bool lands) {
    const std::vector goals{to_thing(thing)};
    for (const bool comes_back : {true, false}) {
        if (const Hop* known = known_way(from, goals)) return known;
        if (!comes_back && (!lands || from.beyond.empty())) break;
        Ways::Search search = search_from(from, goals);
        int failures = 0;
        search.seeks = thing;
        search.finish = [&](Hop& hop) {
            const auto is_wanted = [&](RestId place) { return !comes_back || zone_of_[place] == &from; };
            if (!lands || (failures < most_failed_landings * closeness_.effort && land(hop, is_wanted))) return true;
            ++failures;
            return false;
        };
        // Nothing leads back to an arrival.
        if (!comes_back || !lands || places[from.hub()].type != RestPlace::Type::start) ways.connect(search);
    }
    return known_way(from, goals);
}

} // namespace gulch::platformer
