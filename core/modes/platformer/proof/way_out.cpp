#include "core/modes/platformer/proof/way_out.hpp"

#include "core/modes/platformer/proof/rough_search.hpp"
#include "core/modes/platformer/proof/scout.hpp"
#include "core/modes/platformer/proof/state_count.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace gulch::platformer {
namespace {

constexpr int most_suggestions = 120; // For one stretch.
// In cells. A long way is opened a stretch at a time, so that no try looks at the whole level.
constexpr int stretch_length = 40, stretch_margin = 12;

// The rough search knows only cells, so each shape is given those whose middles it covers, or whose tops it holds.
void fill_cells_roughly(Level& level) {
    const UnitPoint half{level.tile.width / 2, level.tile.height / 2};
    for (const Piece& piece : level.pieces) {
        const UnitRect box = piece.box.moved(half - UnitPoint{1, 1});
        const bool is_top = piece.kind == Kind::platform || piece.kind == Kind::ladder;
        const Rect cells = Rect::from_edges(level.column_of(box.x), level.row_of(box.y), level.column_of(box.right()),
                                            is_top ? level.row_of(box.y) + 1 : level.row_of(box.bottom()))
                               .intersected(level.bounds);
        for (int y = cells.y; y < cells.bottom(); ++y)
            for (int x = cells.x; x < cells.right(); ++x) {
                Cell& cell = level.cells[level.index_of({x, y})];
                cell.solid |= piece.kind == Kind::solid;
                cell.platform = !cell.solid && (cell.platform || is_top);
                cell.hazard |= piece.kind == Kind::hazard;
            }
    }
    for (const Point exit : level.exits)
        level.cells[level.index_of(exit)].exit = true;
}

int cells_apart(Point a, Point b) {
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
}

class Digger {
public:
    Digger(const Map& map, const KindPainter& painter, Fix& fix, const Task& task)
        : map_(map), painter_(painter), fix_(fix), task_(task) {}

    bool run(const WayOut& way) {
        std::optional<Trial> now = try_out(fix_, {way.from, way.havens, everywhere_});
        if (!now || now->found.arrives()) return now.has_value();
        if (way.daring == by_steps) return open_by_steps(*now, {way.from, way.havens, everywhere_});
        Scouting rest{way.from, way.havens, everywhere_};
        const std::vector<RoughHop> plan = suggest(*now, rest, way.daring, {});
        if (plan.empty()) return false;

        auto first = plan.begin();
        const auto end_of_stretch = [&] {
            return std::find_if(first, plan.end(), [&](const RoughHop& hop) {
                return cells_apart(hop.from, first->from) > stretch_length && now->level.at(hop.from).holds_feet();
            });
        };
        const auto gap = [&](const State& state) { return cells_apart(cell_of(now->level, state), first->from); };
        if (gap(way.from) > stretch_length && !now->found.rests.empty())
            rest.from = std::ranges::min(now->found.rests, {}, gap);
        for (auto end = end_of_stretch(); end != plan.end(); first = end, end = end_of_stretch()) {
            std::vector<Point> havens;
            Rect area = unit_rect(cell_of(now->level, rest.from));
            for (auto hop = first;
                 hop != plan.end() && (hop <= end || cells_apart(hop->from, end->from) < stretch_margin); ++hop) {
                area = area.united(unit_rect(hop->from));
                if (hop >= end && now->level.at(hop->from).holds_feet()) havens.push_back(hop->from);
            }
            sort_and_deduplicate(havens);
            const std::optional<Scouted> found = open({rest.from, havens, area.grown(stretch_margin)}, way.daring);
            if (!found) break;
            if (found->wins) return true;
            rest.from = *found->haven;
        }
        if (rest.from != way.from) {
            Scouting last{rest.from, way.havens, unit_rect(cell_of(now->level, rest.from)).grown(2 * stretch_length)};
            if (open(last, way.daring)) return true;
        }
        return open({way.from, way.havens, everywhere_}, way.daring).has_value();
    }

private:
    struct Trial {
        Level level;
        Scouted found;
    };

    static Point cell_of(const Level& level, const State& state) {
        return {level.column_of(state.x), level.row_of(state.y)};
    }

    // A solid stands in for a platform in a map that has none.
    const std::optional<CellChange>& change_for(Edit edit) {
        const auto [known, is_new] = changes_.try_emplace(edit);
        if (is_new)
            known->second = !edit.supports ? painter_.change(edit.cell, std::nullopt)
                                           : painter_.change(edit.cell, Kind::platform).or_else([&] {
                                                 return painter_.change(edit.cell, Kind::solid);
                                             });
        return known->second;
    }

    // Nothing if the changes break the level or bury the player.
    std::optional<Trial> try_out(const Fix& fix, Scouting scouting) const {
        Result<Level> level = read_level(applied(map_, fix));
        if (!level || !body_fits(*level, scouting.from)) return std::nullopt;
        scouting.from = {scouting.from.x, scouting.from.y};
        Budget budget(task_, {});
        Scouted found = scout(*level, scouting, budget);
        if (budget.out()) return std::nullopt;
        fill_cells_roughly(*level);
        return Trial{std::move(*level), std::move(found)};
    }

    // Most maps allow every edit, and to ask takes longer than to search.
    std::vector<RoughHop> suggest(const Trial& now, const Scouting& scouting, double daring, std::set<Edit> useless) {
        for (const CellChange& change : fix_.changes)
            useless.insert({{change.cell, true}, {change.cell, false}});
        const auto allowed = [&](Edit edit) { return !useless.contains(edit) && (!asks_first_ || change_for(edit)); };
        for (;; asks_first_ = true) {
            std::vector<RoughHop> hops = rough_way(now.level,
                                                   {now.found.footholds, cell_of(now.level, scouting.from),
                                                    scouting.havens, scouting.area, daring, allowed},
                                                   task_);
            if (std::ranges::all_of(hops | std::views::transform(&RoughHop::edits) | std::views::join,
                                    [&](Edit edit) { return change_for(edit).has_value(); }))
                return hops;
        }
    }

    // Adds changes, a piece of new ground at a time, until the player arrives. If not, it adds none.
    std::optional<Scouted> open(const Scouting& scouting, double daring) {
        const std::size_t kept = fix_.changes.size();
        std::set<Edit> useless;
        std::optional<Trial> now = try_out(fix_, scouting);
        for (int suggestion = 0; now && !now->found.arrives() && suggestion < most_suggestions; ++suggestion) {
            const std::vector<RoughHop> hops = suggest(*now, scouting, daring, useless);
            if (hops.empty()) break;
            Fix longer = fix_;
            for (const Edit edit : hops.front().edits)
                if (!std::ranges::contains(longer.changes, edit.cell, &CellChange::cell))
                    longer.changes.push_back(*change_for(edit));
            std::optional<Trial> next = try_out(longer, scouting);
            if (next &&
                (next->found.arrives() || !std::ranges::includes(now->found.footholds, next->found.footholds))) {
                fix_ = std::move(longer);
                now = std::move(next);
            } else {
                useless.insert(hops.front().edits.back());
                daring *= 0.9;
            }
        }
        if (now && now->found.arrives()) return without_needless(kept, scouting, std::move(now->found));
        fix_.changes.resize(kept);
        return std::nullopt;
    }

    // For a player who dies before landing anywhere: ground under the start, and no hazard in the body.
    void make_start_safe(const Level& level) {
        const Rect body = cells_of_body(level, start_state(level));
        const auto support = [&](Point cell) {
            if (const auto& change = change_for({cell, true})) fix_.changes.push_back(*change);
        };
        for (int y = body.y; y < body.bottom(); ++y)
            for (int x = body.x; x < body.right(); ++x)
                if (level.at({x, y}).hazard) support({x, y});
        if (const Point ground = level.start + Point{0, 1}; !level.at(ground).holds_feet()) support(ground);
    }

    bool open_by_steps(const Trial& now, const Scouting& scouting) {
        const std::size_t kept = fix_.changes.size();
        if (now.found.footholds.empty()) make_start_safe(now.level);
        const std::optional<Scouted> found = open(scouting, by_steps);
        if (found)
            without_needless(kept, scouting, *found);
        else
            fix_.changes.resize(kept);
        return found.has_value();
    }

    Scouted without_needless(std::size_t kept, const Scouting& scouting, Scouted found) {
        for (std::size_t at = fix_.changes.size(); at-- > kept && fix_.changes.size() > kept + 1;) {
            Fix shorter = fix_;
            shorter.changes.erase(shorter.changes.begin() + static_cast<std::ptrdiff_t>(at));
            if (std::optional<Trial> trial = try_out(shorter, scouting); trial && trial->found.arrives())
                std::tie(fix_, found) = std::pair(std::move(shorter), std::move(trial->found));
        }
        return found;
    }

    const Map& map_;
    const KindPainter& painter_;
    Fix& fix_;
    const Task& task_;
    Rect everywhere_ = unit_rect({}).grown(1 << 29);
    bool asks_first_ = false;
    std::map<Edit, std::optional<CellChange>> changes_;
};

} // namespace

bool open_way_out(const Map& map, const KindPainter& painter, const WayOut& way, Fix& fix, const Task& task) {
    return Digger(map, painter, fix, task).run(way);
}

} // namespace gulch::platformer
