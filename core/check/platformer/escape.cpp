#include "core/check/platformer/escape.hpp"

#include <algorithm>
#include <deque>
#include <iterator>
#include <limits>
#include <numeric>
#include <utility>

namespace gulch::platformer {

Escape::Escape(const Reach& reach, Budget& budget) : reach_(&reach), budget_(&budget) {
    const std::size_t count = reach.places().size();
    sources_.resize(count);
    sources_from_rest_.resize(count);
    escaping_.resize(count);
    escapes_from_rest_.resize(count);
    for (PlaceId id = 0; id < count; ++id) {
        for (const PlaceId next : reach.places()[id].next)
            sources_[next].push_back(id);
        for (const PlaceId next : reach.places()[id].stops_from_rest)
            sources_from_rest_[next].push_back(id);
    }

    const std::vector<PlaceId> cannot_win = settle_ledges();
    death_counts_ = true;
    traps_ = settle_ledges();
    std::ranges::set_difference(cannot_win, traps_, std::back_inserter(no_return_));
    // Whoever is trapped can come to rest, so without such a ledge no state is.
    if (traps_.empty()) return;
    std::vector<PlaceId> all(count);
    std::ranges::iota(all, PlaceId{0});
    settle(all);
}

Runs Escape::trapped(PlaceId id) const {
    return traps_.empty() ? Runs{} : without(reach_->places()[id].reached, escaping_[id]);
}

// Returns the ledges from which there is no escape at rest.
std::vector<PlaceId> Escape::settle_ledges() {
    for (PlaceId id = 0; id < escaping_.size(); ++id) {
        const Place& place = reach_->places()[id];
        if (place.wins_from_rest || (death_counts_ && place.dies_from_rest)) spread_from_rest(id);
    }
    settle(downstream_of(doubtful_ledges()));
    return doubtful_ledges();
}

void Escape::spread_from_rest(PlaceId id) {
    for (std::vector<PlaceId> stack{id}; !stack.empty();) {
        const PlaceId ledge = stack.back();
        stack.pop_back();
        if (escapes_from_rest_[ledge]) continue;
        escapes_from_rest_[ledge] = true;
        add(escaping_[ledge], reach_->places()[ledge].first_stop->states);
        grown_.push_back(ledge);
        stack.append_range(sources_from_rest_[ledge]);
    }
}

std::vector<PlaceId> Escape::doubtful_ledges() const {
    std::vector<PlaceId> ledges;
    for (PlaceId id = 0; id < escaping_.size(); ++id)
        if (reach_->places()[id].first_stop && !escapes_from_rest_[id]) ledges.push_back(id);
    return ledges;
}

// With the places themselves.
std::vector<PlaceId> Escape::downstream_of(std::vector<PlaceId> places) const {
    std::vector<bool> listed(escaping_.size());
    for (const PlaceId id : places)
        listed[id] = true;
    for (std::size_t at = 0; at < places.size(); ++at)
        for (const PlaceId next : reach_->places()[places[at]].next)
            if (!listed[next]) {
                listed[next] = true;
                places.push_back(next);
            }
    return places;
}

// Learns until nothing changes or no ledge is in doubt. No flight may lead out of the places.
void Escape::settle(const std::vector<PlaceId>& places) {
    enum class Turn { never, waiting, done };
    std::vector<Turn> turns(escaping_.size(), Turn::never);
    for (const PlaceId id : places)
        turns[id] = Turn::waiting;
    std::vector<PlaceId> doubtful = doubtful_ledges();
    // Places found later tend to be nearer the end.
    std::deque<PlaceId> queue(places.begin(), places.end());
    std::ranges::sort(queue, std::greater{});
    std::ranges::stable_partition(queue, [&](PlaceId id) { return !escapes_from_rest_[id]; });

    grown_.clear();
    while (!queue.empty() && !doubtful.empty() && !budget_->out()) {
        const PlaceId id = queue.front();
        queue.pop_front();
        turns[id] = Turn::done;
        learn(id);
        for (const PlaceId grown : std::exchange(grown_, {}))
            for (const PlaceId source : sources_[grown])
                if (turns[source] == Turn::done) {
                    turns[source] = Turn::waiting;
                    queue.push_back(source);
                }
        while (!doubtful.empty() && escapes_from_rest_[doubtful.back()])
            doubtful.pop_back();
    }
}

Runs Escape::escaping_part(const Outcome& outcome) const {
    if (outcome.status != Status::playing)
        return outcome.status == Status::won || death_counts_ ? outcome.states : Runs{};
    if (!ends_flight(reach_->lattice(), outcome)) return {};
    std::vector<Run> runs;
    reach_->for_each_place(outcome,
                           [&](PlaceId id, const Runs& part) { runs.append_range(common(part, escaping_[id])); });
    return normalised(std::move(runs));
}

// Flies the place's states that are not known to escape, and adds those that get to one that is.
void Escape::learn(PlaceId id) {
    const Lattice& lattice = reach_->lattice();
    const Place& place = reach_->places()[id];
    const Runs unknown = without(place.reached, escaping_[id]);
    if (unknown.empty()) return;
    const Guide guide = trace_flight(
        lattice, *budget_, place.phase, reach_->around(id, unknown),
        [&](const Outcome& outcome) { return escaping_part(outcome); }, std::numeric_limits<Units>::max());
    Runs front = common(united(guide.by_jumping, guide.without_jumping), unknown);
    if (front.empty()) return;

    grown_.push_back(id);
    if (place.first_stop && overlap(front, from_rest(lattice, place.ledge()))) spread_from_rest(id);
    while (!front.empty() && budget_->spend(escaping_[id].size())) {
        add(escaping_[id], front);
        if (!place.phase.landed) break;
        front = without(common(walk_back(lattice, place.ledge(), front), unknown), escaping_[id]);
    }
}

} // namespace gulch::platformer
