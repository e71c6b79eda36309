#pragma once

#include "core/modes/platformer/proof/reach.hpp"

#include <vector>

namespace gulch::platformer {

// Which reached states can still win, or at least end the run. It works backward from the ends, first ledge by ledge,
// which settles most levels, and state by state only where that leaves a doubt.
class Escape {
public:
    // The reach must be complete.
    Escape(const Reach& reach, Budget& budget);

    // Ledges on which a player at rest can die but not win, and can do neither.
    const std::vector<PlaceId>& no_return() const { return no_return_; }
    const std::vector<PlaceId>& traps() const { return traps_; }
    // The states of a place that can neither win nor die. Some may be on a sound ledge, too fast to stay on it.
    Intervals trapped(PlaceId id) const;

private:
    enum class Scope { rest, every_state };
    enum class Turn { never, waiting, done };

    void spread_from_rest(PlaceId id);
    std::vector<PlaceId> doubtful_ledges() const;
    std::vector<PlaceId> settle_ledges(Scope scope);
    void settle(Scope scope);
    Intervals unknown(PlaceId id) const;
    Intervals escaping_part(const Outcome& outcome) const;
    void learn(PlaceId id);

    const Reach* reach_;
    Budget* budget_; // Only while it is being made.
    std::vector<std::vector<PlaceId>> sources_;
    std::vector<std::vector<PlaceId>> sources_from_rest_;

    bool death_counts_ = false;
    std::vector<Intervals> escaping_;
    std::vector<bool> escapes_from_rest_;
    std::vector<Turn> turns_;
    std::vector<PlaceId> grown_; // Places whose escaping states grew since their sources were last told.

    std::vector<PlaceId> no_return_;
    std::vector<PlaceId> traps_;
};

} // namespace gulch::platformer
