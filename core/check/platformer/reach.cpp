#include "core/check/platformer/reach.hpp"

#include <algorithm>

namespace gulch::platformer {
namespace {

constexpr Run everywhere{0, max_positions};
constexpr double share_of_proof = 0.7;
// Not by the number of cores, so that every machine finds the same route.
constexpr std::size_t flights_at_once = 32;

// Calls visit(positions, states) for each ledge that some of the states are on, or once for a station.
template <class Visit>
void split_by_place(const Lattice& lattice, const Outcome& outcome, Visit visit) {
    if (!outcome.phase.landed) return visit(everywhere, outcome.states);
    MaskCursor cursor(lattice.ledges(outcome.phase.y), position_of(outcome.states.front().begin));
    std::map<const Run*, Runs> parts;
    for (const Run run : outcome.states)
        parts[&*cursor.seek(position_of(run.begin))].push_back(run);
    for (auto& [ledge, states] : parts)
        visit(*ledge, std::move(states));
}

} // namespace

Reach::Reach(const Lattice& lattice, Budget& budget, const State& start, Until until)
    : lattice_(&lattice), budget_(&budget), start_(start) {
    const Packed first = lattice.pack(start);
    arrive(place_at(phase_of(start), everywhere), 0, Runs{{first, first + 1}}, false);

    const std::size_t expected_flights = 2 * lattice.ledge_count();
    while (budget.hold(held_) && !(winner_ && until == Until::first_win)) {
        std::vector<Flight> flights = next_flights();
        if (flights.empty()) break;
        fly(flights);
        for (const Flight& flight : flights)
            record(flight);
        const std::size_t known_flights = flights_ + to_fly_.size() + to_fly_from_rest_.size();
        budget.task().report(share_of_proof * static_cast<double>(flights_) /
                             static_cast<double>(std::max(expected_flights, known_flights)));
    }
}

void Reach::for_each_place(const Outcome& outcome, const std::function<void(PlaceId, Runs)>& visit) const {
    split_by_place(*lattice_, outcome, [&](Run positions, Runs states) {
        if (const auto found = ids_.find({outcome.phase, positions.begin}); found != ids_.end())
            visit(found->second, std::move(states));
    });
}

Runs Reach::around(PlaceId id, RunSpan states) const {
    return inside(places_[id].reached, widened(positions_of(states), 2 * lattice_->top_speed()));
}

PlaceId Reach::place_at(Phase phase, Run positions) {
    const auto [found, is_new] = ids_.try_emplace({phase, positions.begin}, places_.size());
    if (is_new) {
        places_.push_back({.phase = phase, .positions = positions});
        held_ += 4 * Budget::cost_of_a_call;
    }
    return found->second;
}

void Reach::arrive(PlaceId id, PlaceId from, RunSpan states, bool from_rest) {
    Place& place = places_[id];
    places_[from].next.insert(id);
    held_ -= place.reached.size();
    if (place.phase.landed && !place.first_stop) {
        if (Runs stopping = able_to_stop(*lattice_, place.ledge()); overlap(states, stopping)) {
            held_ += stopping.size();
            place.first_stop = Arrival{from, flights_, from_rest, std::move(stopping)};
            add(place.reached, platformer::from_rest(*lattice_, place.ledge()));
            to_fly_from_rest_.push_back(id);
        }
    }
    if (from_rest && place.first_stop && overlap(states, place.first_stop->states))
        places_[from].stops_from_rest.insert(id);

    if (Runs fresh = without(states, place.reached); !fresh.empty()) {
        if (!not_flown_.contains(id)) to_fly_.push_back(id);
        add(not_flown_[id], fresh);
        add(place.reached, fresh);
        held_ += fresh.capacity();
        place.arrivals.push_back({from, flights_, from_rest, std::move(fresh)});
    }
    held_ += place.reached.size();
}

// Takes the states of a place that have not been flown, with all that they can walk into.
Runs Reach::walk_out(PlaceId id) {
    Place& place = places_[id];
    Runs states = std::move(not_flown_.extract(id).mapped());
    if (!place.phase.landed) return states;
    held_ -= place.reached.size();
    for (Runs front = states; !front.empty() && budget_->spend(place.reached.size());) {
        front = without(walk(*lattice_, place.ledge(), front), place.reached);
        add(place.reached, front);
        add(states, front);
    }
    held_ += place.reached.size();
    return states;
}

// Flights from rest go first. They find nearly every ledge and the plainest way to it, and meanwhile the few states
// that only a fast landing gives pile up, to be flown together.
std::vector<Reach::Flight> Reach::next_flights() {
    const bool resting = !to_fly_from_rest_.empty();
    std::deque<PlaceId>& queue = resting ? to_fly_from_rest_ : to_fly_;
    std::vector<Flight> flights;
    for (; !queue.empty() && flights.size() < flights_at_once; queue.pop_front()) {
        const PlaceId id = queue.front();
        flights.push_back(
            {id, resting, resting ? from_rest(*lattice_, places_[id].ledge()) : around(id, walk_out(id))});
    }
    return flights;
}

void Reach::fly(std::vector<Flight>& flights) {
    const Budget before = *budget_;
    std::vector<Budget> budgets(flights.size(), before);
    parallel_for(flights.size(), [&](std::size_t index) {
        Flight& flight = flights[index];
        Sweep sweep(*lattice_, budgets[index]);
        sweep.launch(places_[flight.from].phase, std::move(flight.states));
        sweep.run([&](RunSpan, Move& move) {
            for (Outcome& outcome : move.outcomes)
                if (ends_flight(*lattice_, outcome))
                    flight.ends.push_back({outcome.phase, outcome.status,
                                           outcome.status == Status::playing ? std::move(outcome.states) : Runs{}});
        });
    });
    for (const Budget& spent : budgets)
        budget_->charge(spent, before);
}

void Reach::record(const Flight& flight) {
    ++flights_;
    for (const Outcome& end : flight.ends) {
        if (end.status == Status::won) {
            if (!winner_) winner_ = flight.from;
            places_[flight.from].wins_from_rest |= flight.from_rest;
        } else if (end.status == Status::dead) {
            places_[flight.from].dies_from_rest |= flight.from_rest;
        } else {
            split_by_place(*lattice_, end, [&](Run positions, const Runs& part) {
                arrive(place_at(end.phase, positions), flight.from, part, flight.from_rest);
            });
        }
    }
}

} // namespace gulch::platformer
