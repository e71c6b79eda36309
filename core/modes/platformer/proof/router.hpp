#pragma once

#include "core/modes/platformer/proof/reach.hpp"
#include "core/modes/platformer/proof/steering.hpp"

#include <map>
#include <optional>

namespace gulch::platformer {

// Turns the record of which flight first got where into keys to press. Each replay has been played through the step
// function to the end that was asked for. There is none if the budget runs out.
class Router {
public:
    Router(const Reach& reach, Budget& budget) : reach_(&reach), budget_(&budget) {}

    // The reach must have a winner.
    std::optional<Replay> to_win();
    // The ledge must have a first stop.
    std::optional<Replay> to_rest_on(PlaceId ledge);
    // To a state that one flight from the place passes through.
    std::optional<Replay> to_state(PlaceId place, const State& state);

private:
    struct Hop {
        PlaceId from = 0;
        Course course;
    };
    // Hops that begin at the start of the run, or anywhere on a ledge that lets the player stop.
    struct Leg {
        std::vector<Hop> hops; // The last first.
        std::optional<PlaceId> ledge;
    };
    // The way to a ledge.
    struct Played {
        std::optional<PlaceId> after;
        Replay keys;
        Progress end;
    };

    Course course_to(PlaceId from, Goal goal);
    template <class Done>
    bool lengthen_approach(Hop& hop, Done done);
    std::optional<Leg> plan(PlaceId from, Goal goal, std::size_t flight);
    std::optional<Leg> plan_to(PlaceId ledge);
    std::optional<Played> play(Leg leg);
    std::optional<Replay> replay_of(std::optional<Leg> leg);

    const Reach* reach_;
    Budget* budget_;
    std::map<PlaceId, Played> played_;
};

} // namespace gulch::platformer
