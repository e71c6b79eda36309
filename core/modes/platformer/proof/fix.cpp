#include "core/modes/platformer/proof/fix.hpp"

#include "core/modes/platformer/proof/proof.hpp"
#include "core/modes/platformer/proof/rough_search.hpp"
#include "core/modes/platformer/proof/state_count.hpp"
#include "core/modes/platformer/proof/way_out.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

namespace gulch::platformer {
namespace {

constexpr std::size_t most_cells_for_a_choice = 10'000; // In a larger level the first fix will do.
constexpr int most_ways_out = 8;                        // For one fix.
// A bold suggestion needs fewer edits, and a careful one is more often right.
constexpr std::array darings{1.0, 0.6, by_steps};

std::vector<Point> cells_of(const Report& report, std::initializer_list<FindingKind> kinds) {
    std::vector<Point> cells;
    for (const Finding& finding : report.findings)
        if (std::ranges::contains(kinds, finding.kind)) cells.append_range(finding.cells);
    sort_and_deduplicate(cells);
    return cells;
}

std::vector<Point> except(const std::vector<Point>& cells, const std::vector<Point>& others) {
    std::vector<Point> rest;
    std::ranges::set_difference(cells, others, std::back_inserter(rest));
    return rest;
}

// Looks for the changes that mend one finding.
class Repair {
public:
    Repair(const Map& map, KindPainter painter, const Report& report, const Finding& finding, const Task& task)
        : map_(&map), painter_(std::move(painter)), finding_(&finding), task_{task.stop, task.deadline} {
        const std::vector<Point> dead = cells_of(report, {FindingKind::trap, FindingKind::no_return});
        old_traps_ = except(cells_of(report, {FindingKind::trap}), finding.cells);
        old_dead_ends_ = except(dead, finding.cells);
        if (finding.kind != FindingKind::no_route) havens_ = except(report.facts_as<Facts>()->footholds, dead);
    }

    // Opens a way out, then one from each dead end that is left of the finding or that the way leads into.
    std::optional<Fix> run(State from, double daring) {
        Fix fix;
        std::optional<Fix> route_only;
        std::vector<Point> havens = havens_;
        std::vector<Point> stuck = finding_->kind == FindingKind::trap ? finding_->cells : std::vector<Point>();
        for (int round = 0; round < most_ways_out; ++round) {
            const std::size_t before = fix.changes.size();
            if (!open_way_out(*map_, painter_, {from, havens, daring}, fix, task_) &&
                !(daring == by_steps && make_deadly(stuck, fix)))
                break;
            const Result<Level> level = read_level(applied(*map_, fix));
            if (!level) break;
            const Proof proof = prove(*level, task_, {}, Extras::none);
            if (proof.halt != Halt::none || !proof.doubts.empty()) break;
            if (proof.facts.exit_reachable != true) {
                if (fix.changes.size() == before) break;
                // The way out took away ground that the route stood on.
                from = start_state(*level);
                havens.clear();
                stuck.clear();
                continue;
            }
            const DeadEnd* left = first_unacceptable(proof);
            if (!left) return fix;
            // Traps are only reported once the level can be won, so a first route may just bring old ones to light.
            if (round == 0 && finding_->kind == FindingKind::no_route) route_only = fix;
            from = states_of(*level, left->replay).back();
            stuck = left->cells;
            // If they needed no change to be reached, the havens were none.
            havens = fix.changes.size() == before ? std::vector<Point>() : proof.facts.footholds;
            for (const std::vector<DeadEnd>* dead_ends : {&proof.traps, &proof.no_return})
                for (const DeadEnd& dead_end : *dead_ends)
                    havens = except(havens, dead_end.cells);
        }
        return route_only;
    }

private:
    // Where no way out can be built, hazards at least let the player start again.
    bool make_deadly(std::span<const Point> footholds, Fix& fix) const {
        const std::size_t before = fix.changes.size();
        for (const Point foothold : footholds) {
            const std::optional<CellChange> change = painter_.change(foothold - Point{0, 1}, Kind::hazard);
            if (!change) continue;
            std::erase_if(fix.changes, [&](const CellChange& old) { return old.cell == change->cell; });
            fix.changes.push_back(*change);
        }
        return fix.changes.size() > before;
    }

    const DeadEnd* first_unacceptable(const Proof& proof) const {
        for (const DeadEnd& trap : proof.traps)
            if (!std::ranges::includes(old_traps_, trap.cells)) return &trap;
        if (finding_->kind == FindingKind::no_route) return nullptr;
        for (const DeadEnd& no_return : proof.no_return)
            if (!std::ranges::includes(old_dead_ends_, no_return.cells)) return &no_return;
        return nullptr;
    }

    const Map* map_;
    KindPainter painter_;
    const Finding* finding_;
    Task task_;
    std::vector<Point> old_traps_; // Cells of the other findings, which may stay.
    std::vector<Point> old_dead_ends_;
    std::vector<Point> havens_;
};

} // namespace

Result<std::vector<Fix>> fixes_for(const Map& map, const Report& report, const Finding& finding, const Task& task) {
    const bool is_dead_end = finding.kind == FindingKind::trap || finding.kind == FindingKind::no_return;
    std::vector<Fix> fixes;
    if (!report.stands_alone || (!is_dead_end && finding.kind != FindingKind::no_route)) return fixes;
    GULCH_LET(level, read_level(map));
    GULCH_LET(painter, KindPainter::of(map));
    const State from =
        is_dead_end ? states_of(level, std::any_cast<const Replay&>(finding.replay)).back() : start_state(level);

    Repair repair(map, std::move(painter), report, finding, task);
    for (const double daring : darings) {
        if (daring == by_steps && !fixes.empty()) break;
        const std::optional<Fix> fix = repair.run(from, daring);
        if (!fix || fix->changes.empty() || std::ranges::contains(fixes, *fix)) continue;
        fixes.push_back(*fix);
        if (fix->changes.size() == 1 || level.cells.size() > most_cells_for_a_choice) break;
    }
    std::ranges::stable_sort(fixes, {}, [](const Fix& fix) { return fix.changes.size(); });
    if (task.should_stop()) fixes.clear();
    return fixes;
}

} // namespace gulch::platformer
