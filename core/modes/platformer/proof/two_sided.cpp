#include "core/modes/platformer/proof/two_sided.hpp"

#include "core/modes/platformer/proof/bound.hpp"
#include "core/modes/platformer/proof/hardness.hpp"
#include "core/modes/platformer/proof/state_by_state.hpp"
#include "core/modes/platformer/proof/state_count.hpp"
#include "core/modes/platformer/proof/ways.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <ranges>

namespace gulch::platformer {
namespace {

// Each round looks closer, and only where the last left a doubt.
struct Round {
    int buckets_in_a_tile;
    int buckets_from_the_start; // That bound covers the whole level, so it is coarser.
    int effort;
    std::size_t ticks; // For one search, besides `ticks_for_a_place` for each place.
    int most_escapes;  // After so many bounds that rule nothing out, a harder search is the better bet.
    bool seeks_ends = true;
};
constexpr int any_number = std::numeric_limits<int>::max();
constexpr std::array rounds{Round{8, 2, 2, 400'000, any_number}, Round{64, 12, 2, 2'500'000, 2},
                            Round{64, 24, 3, 7'000'000, any_number},
                            Round{100'000, 100, 3, 7'000'000, any_number, false}};
constexpr std::size_t ticks_for_a_place = 15'000;

constexpr std::array winning{to_win};
constexpr std::array ending{to_win, to_death};

Point feet_cell(const Level& level, UnitPoint feet) {
    return {level.column_of(feet.x), level.row_of(feet.y)};
}

std::vector<Point> cells_of(const RestPlaces& places, std::span<const RestId> ids) {
    std::vector<Point> cells;
    for (const RestId id : ids)
        if (id != RestPlaces::start || ids.size() == 1) cells.append_range(places.cells_of(id));
    sort_and_deduplicate(cells);
    return cells;
}

std::vector<Point> footholds_of(const RestPlaces& places, const Ways& ways) {
    std::vector<Point> cells;
    for (const auto& [id, is_reached] : std::views::enumerate(ways.reached()))
        if (is_reached && places[id].type == RestPlace::Type::ledge) cells.append_range(places.cells_of(id));
    sort_and_deduplicate(cells);
    return cells;
}

class TwoSided {
public:
    TwoSided(const Level& level, Budget& budget, Extras extras)
        : level_(level), budget_(budget), extras_(extras), places_(level, start_state(level), budget),
          ways_(places_, budget), known_(places_.size()) {
        proof_.facts = {.physics = level.physics, .tile = level.tile, .is_exact = false};
    }

    Proof run(int most_rounds) && {
        for (const Round& round : rounds | std::views::take(most_rounds)) {
            round_ = &round;
            budget_.task().report(0.1 + 0.2 * static_cast<double>(&round - rounds.data()));
            if (budget_.out() || settle()) break;
        }
        if (!budget_.out()) explain();
        proof_.halt = budget_.halt();
        return std::move(proof_);
    }

private:
    // What a bound has ruled out.
    struct Known {
        bool cannot_win = false;
        bool cannot_end = false;
        bool is_listed = false;
    };

    Bound bound_from(RestId id, BoundQuestion question = {}) {
        question.from = id;
        question.bucket = std::max(1, level_.tile.height / (question.on_reaching || id != RestPlaces::start
                                                                ? round_->buckets_in_a_tile
                                                                : round_->buckets_from_the_start));
        return bound(places_, question, budget_);
    }

    void connect(std::span<const RestId> goals, std::vector<RestId> from, bool one_is_enough = false) {
        const std::size_t ticks = round_->ticks + (one_is_enough ? 0 : ticks_for_a_place * from.size());
        ways_.connect({{std::from_range, goals}, std::move(from), round_->effort, ticks, one_is_enough});
    }

    // Those that may be reached, have no known way to the goals, and are not known to have none.
    std::vector<RestId> open_places(std::span<const RestId> goals, bool Known::* ruled_out) const {
        const Ways::Directions directions = ways_.directions_to(goals);
        const auto is_open = [&](RestId id) { return !directions.leads_there(id) && !(known_[id].*ruled_out); };
        return {std::from_range, reach_.places | std::views::filter(is_open)};
    }

    // True if no doubt is left that another round could settle.
    bool settle() {
        const bool is_first = round_ == &rounds.front();
        if (is_first) {
            reach_ = bound_from(RestPlaces::start, {.shades = extras_ == Extras::all});
            proof_.facts.flight = std::move(reach_.flight);
            if (!reach_.is_complete) reach_ = everything();
        }
        if (!reach_.may_win) return true;

        if (round_->seeks_ends) connect(winning, open_places(winning, &Known::cannot_win));
        rule_out(open_places(winning, &Known::cannot_win), false);
        if (known_[RestPlaces::start].cannot_win) return true;
        if (round_->seeks_ends) connect(ending, open_places(ending, &Known::cannot_end));
        std::vector<RestId> hopeless = open_places(ending, &Known::cannot_end);
        std::erase_if(hopeless, [&](RestId id) { return !known_[id].cannot_win; });
        rule_out(hopeless, true);

        if (!ways_.directions_to(winning).leads_there(RestPlaces::start)) return false;
        if (!proof_.facts.exit_reachable && !find_route()) return false;
        if (is_first) return list_findings() && (proof_.lists_all_no_return || !proof_.traps.empty());
        // A point of no return is only a warning, and does not earn the later rounds.
        const bool is_settled = list_findings();
        if (is_settled && proof_.lists_all_no_return) return true;
        if (Bound reach = bound_from(RestPlaces::start); reach.is_complete) reach_ = std::move(reach);
        return list_findings();
    }

    // True if they settle the verdict.
    bool list_findings() {
        const bool has_all_traps = list_dead_ends(true);
        proof_.lists_all_no_return = list_dead_ends(false) && open_places(winning, &Known::cannot_win).empty();
        return !proof_.traps.empty() || (has_all_traps && open_places(ending, &Known::cannot_end).empty());
    }

    Bound everything() const {
        Bound all{true, true, false, {std::from_range, std::views::iota(0, places_.size())}};
        for (const Mover& mover : level_.movers)
            all.movers.push_back(&mover);
        all.floors.resize(level_.terrain->floor_count(), true);
        return all;
    }

    // Tries to show that these cannot win, or with `any_end` cannot even die.
    void rule_out(const std::vector<RestId>& ids, bool any_end) {
        const auto ruled_out = any_end ? &Known::cannot_end : &Known::cannot_win;
        const Ways::Directions directions = ways_.directions_to(any_end ? std::span<const RestId>(ending) : winning);
        std::vector<bool> may_escape(places_.size());
        int escapes = 0;
        const auto on_reaching = [&](Bound& so_far, std::optional<RestId> place) {
            using enum BoundQuestion::Next;
            if (!place) return so_far.may_win || any_end ? stop : go_on;
            if (directions.leads_there(*place) || may_escape[*place]) return stop;
            if (!(known_[*place].*ruled_out)) return go_on;
            so_far.may_die |= !known_[*place].cannot_end;
            return skip_this_place;
        };
        // Those found last are mostly nearer the exit, and what is learned of them cuts the others' bounds short.
        for (const RestId id : ids | std::views::reverse) {
            if (known_[id].*ruled_out || may_escape[id]) continue;
            Bound found = bound_from(id, {.on_reaching = on_reaching});
            // That bound climbs any one wall by wall jumps. One that does not has too many states for fine buckets.
            if (!found.is_complete && round_ == &rounds.front() && level_.physics.has_wall_jump())
                found = bound_from(id, {.follows_pushes = true, .on_reaching = on_reaching});
            if (!found.is_complete && ++escapes == round_->most_escapes) return;
            // All that is known to lead there may escape too, which behind one hard jump is most of a long level.
            if (!found.is_complete) ways_.mark_leading_to(id, may_escape);
            for (const RestId inside : std::span(found.places).first(found.is_complete ? found.places.size() : 0)) {
                known_[inside].cannot_win = true;
                known_[inside].cannot_end |= !found.may_die;
            }
        }
    }

    bool find_route() {
        std::optional<Replay> route = ways_.replay_to(winning);
        const std::vector<State> states = route ? states_of(level_, *route) : std::vector<State>();
        if (!route || states.back().status != Status::won) return false;
        proof_.facts.exit_reachable = true;
        proof_.facts.route = std::move(*route);
        for (const State& state : states)
            proof_.facts.route_path.push_back({state.x, state.y});
        return true;
    }

    // Lists the traps, or the points of no return, that a way leads into. False if one is left that may be reached.
    bool list_dead_ends(bool traps) {
        std::vector<DeadEnd>& listed = traps ? proof_.traps : proof_.no_return;
        const Ways::Directions ends = ways_.directions_to(ending);
        const auto is_left = [&](RestId id) {
            const Known& known = known_[id];
            const bool is_such = traps ? known.cannot_end
                                       : known.cannot_win && ends.leads_there(id) && places_[id].samples.front().landed;
            return is_such && !known.is_listed;
        };
        for (;;) {
            const std::vector<RestId> left(std::from_range, reach_.places | std::views::filter(is_left));
            if (left.empty()) return true;
            connect(left, reach_.places, true);
            const std::optional<Replay> replay = listed.size() < max_dead_ends ? ways_.replay_to(left) : std::nullopt;
            if (!replay) return listed.size() == max_dead_ends;

            // All that it may lead to counts as the same dead end, but only what is surely reached is named.
            const State end = states_of(level_, *replay).back();
            const RestId entered = *places_.under(end).or_else([&] { return places_.bounce_at(end); });
            std::vector<RestId> group = bound_from(entered).places;
            std::erase_if(group, std::not_fn(is_left));
            for (const RestId id : group)
                known_[id].is_listed = true;
            std::erase_if(group,
                          [reached = ways_.reached(), entered](RestId id) { return !reached[id] && id != entered; });
            listed.push_back({cells_of(places_, group), *replay, feet_cell(level_, {end.x, end.y})});
        }
    }

    void find_closest() {
        const Hop nearest = ways_.explore(1, rounds[1].ticks);
        const std::optional<Replay> replay =
            ways_.replay_of(nearest, nearest.to, RestPlaces::start, start_state(level_));
        const State end = states_of(level_, replay.value_or(Replay{})).back();
        const auto gap_to = [&](Point exit) {
            return UnitPoint{std::clamp(end.x, level_.left_of(exit.x), level_.left_of(exit.x + 1) - 1) - end.x,
                             std::clamp(end.y, level_.top_of(exit.y), level_.top_of(exit.y + 1) - 1) - end.y};
        };
        const Point exit =
            std::ranges::min(level_.exits, {}, [&](Point cell) { return std::hypot(gap_to(cell).x, gap_to(cell).y); });
        proof_.facts.closest = Approach{end, exit, gap_to(exit), replay.value_or(Replay{})};
    }

    void list_doubts() {
        std::vector<RestId> doubtful = open_places(ending, &Known::cannot_end);
        for (const RestId id : reach_.places)
            if (known_[id].cannot_end && !known_[id].is_listed) doubtful.push_back(id);
        if (!doubtful.empty() && proof_.traps.empty())
            proof_.doubts.push_back(
                {Doubt::Of::any_end, cells_of(places_, doubtful), ways_.replay_to(doubtful).value_or(Replay{})});
        for (const Mover* mover : places_.restless())
            if (std::ranges::contains(reach_.movers, mover))
                proof_.doubts.push_back(
                    {Doubt::Of::a_mover, {feet_cell(level_, {mover->box.centre().x, mover->box.y})}});
    }

    void list_unreachable_platforms() {
        for (int y = level_.bounds.y; y < level_.bounds.bottom(); ++y)
            for (int x = level_.bounds.x; x < level_.bounds.right(); ++x) {
                if (!level_.at({x, y}).platform) continue;
                const auto& strips = level_.terrain->strips();
                const Units half = level_.physics.half_width();
                bool may_be_reached = false;
                for (auto strip = std::ranges::upper_bound(strips, level_.left_of(x) - half + 1, {}, &Strip::right);
                     strip != strips.end() && strip->left < level_.left_of(x + 1) + half; ++strip)
                    if (const Floor* floor = strip->floor_at(level_.top_of(y) - 1))
                        may_be_reached |= reach_.floors[strip->number_of(*floor)];
                if (!may_be_reached) proof_.unreachable.push_back({x, y});
            }
        std::ranges::sort(proof_.unreachable);
    }

    void explain() {
        Facts& facts = proof_.facts;
        if (!reach_.may_win || known_[RestPlaces::start].cannot_win) facts.exit_reachable = false;
        if (facts.exit_reachable != true) find_closest();
        // That search goes another way, and may yet come upon the exit.
        if (!facts.exit_reachable && find_route()) facts.closest.reset();
        if (!facts.exit_reachable) {
            const Point feet = feet_cell(level_, {facts.closest->state.x, facts.closest->state.y});
            proof_.doubts.push_back({Doubt::Of::the_exit, {feet}, facts.closest->replay});
        }
        if (facts.exit_reachable == true) {
            list_doubts();
            if (extras_ == Extras::all) {
                facts.windows = jump_windows(places_, start_state(level_), facts.route);
                proof_.tight_spots = tight_spots(places_, ways_, reach_.places);
            }
        }
        facts.footholds = footholds_of(places_, ways_);
        list_unreachable_platforms();
    }

    const Level& level_;
    Budget& budget_;
    Extras extras_;
    RestPlaces places_;
    Ways ways_;
    const Round* round_ = nullptr;
    Bound reach_; // From the start.
    std::vector<Known> known_;
    Proof proof_;
};

} // namespace

Proof prove_from_both_sides(const Level& level, const Task& task, const Limits& limits, Extras extras) {
    Budget budget(task, limits);
    Proof proof = TwoSided(level, budget, extras).run(limits.rounds);
    if (!proof.doubts.empty() && proof.traps.empty()) settle_state_by_state(level, limits.plain_states, budget, proof);
    task.report(1);
    return proof;
}

bool wins_from_everywhere(const Level& level, const Task& task) {
    Budget budget({task.stop, task.deadline}, {});
    const RestPlaces places(level, start_state(level), budget);
    if (!places.restless().empty()) return false;
    Ways ways(places, budget, Ways::Jumps::any);
    const std::vector<RestId> open = ways.in_open_space();
    ways.connect({{to_win}, open, 2, rounds[0].ticks + ticks_for_a_place / 4 * open.size()});
    const Ways::Directions directions = ways.directions_to(winning);
    if (!std::ranges::all_of(open, [&](RestId id) { return directions.leads_there(id); })) return false;
    // Hops add up to a route unless a mover must be waited for.
    return !budget.out() && (level.movers.empty() || ways.replay_to(winning));
}

} // namespace gulch::platformer
