#include "core/modes/platformer/linked/check.hpp"

#include "core/base/text.hpp"
#include "core/level/locks/proof.hpp"
#include "core/modes/platformer/linked/zone_graph.hpp"
#include "core/modes/platformer/proof/check.hpp"
#include "core/modes/platformer/proof/state_count.hpp"
#include "core/modes/platformer/proof/without_kind.hpp"

#include <ranges>
#include <set>

namespace gulch::platformer {

namespace {

// Each looks closer, if the last left a doubt.
constexpr std::array closer_looks{Closeness{8, 1, 400'000, 24}, Closeness{8, 2, 1'500'000, Distances::far, true},
                                  Closeness{32, 2, 1'500'000, Distances::far},
                                  Closeness{100, 3, 7'000'000, Distances::far}};

// What a LevelProof has for its route.
struct Learned {
    Replay route;
    std::vector<JumpWindow> windows;
    std::vector<std::pair<int, UnitPoint>> path; // The map and the feet at the start and after each tick.
    std::map<int, std::vector<Point>> footholds;
    std::map<int, std::vector<RectF>> flight;
};

// The bounds of one look have the same rows.
std::vector<RectF> without_overlaps(std::vector<RectF> rows) {
    std::ranges::sort(rows, {}, [](RectF row) { return std::pair(row.y, row.x); });
    std::vector<RectF> merged;
    for (const RectF row : rows)
        if (merged.empty() || merged.back().y != row.y || merged.back().right() < row.x)
            merged.push_back(row);
        else
            merged.back().width = std::max(merged.back().right(), row.right()) - merged.back().x;
    return merged;
}

Learned learned_from(const Journey& journey, const ZoneGraph& graph, const std::any& route) {
    Learned learned;
    graph.for_each_zone([&](int map, const Zones& zones, const Zone& zone) {
        learned.flight[map].append_range(zone.bound.flight);
        const std::vector<bool> reached = zones.ways.reached(zone.hub());
        for (const RestId place : zone.places)
            if (reached[place] && zones.places[place].type == RestPlace::Type::ledge)
                learned.footholds[map].append_range(zones.places.cells_of(place));
    });
    std::ranges::for_each(learned.footholds | std::views::values, sort_and_deduplicate);
    for (std::vector<RectF>& rows : learned.flight | std::views::values)
        rows = without_overlaps(std::move(rows));
    if (!route.has_value()) return learned;

    std::tie(learned.route, learned.windows) = std::pair(std::any_cast<const Replay&>(route), graph.windows);
    Player player = journey.start();
    learned.path.emplace_back(0, UnitPoint{player.body.x, player.body.y});
    for (const KeyRun& run : learned.route)
        for (int tick = 0; tick < run.ticks; ++tick) {
            player = journey.step(std::move(player), run.input);
            learned.path.emplace_back(player.map, UnitPoint{player.body.x, player.body.y});
        }
    return learned;
}

void add_restless_movers(const ZoneGraph& graph, LevelProof& proof) {
    std::set<MapCell> cells;
    graph.for_each_zone([&](int map, const Zones& zones, const Zone& zone) {
        const Level& room = zones.places.level();
        for (const Mover* mover : zones.places.restless())
            if (std::ranges::contains(zone.bound.movers, mover))
                cells.insert({map, {room.column_of(mover->box.centre().x), room.row_of(mover->box.y)}});
    });
    for (const auto& [map, cell] : cells)
        proof.findings.emplace_back(doubt_finding({Doubt::Of::a_mover, {cell}})).map = proof.level->maps[map]->file();
}

LevelProof prove_linked(const SharedLevel& level, const Task& task) {
    const Journey journey(level);
    Budget budget(task, {});
    ZoneGraph graph(journey, budget);
    LevelProof proof;
    const bool has_wall_jump =
        std::ranges::any_of(level->maps, [](const auto& map) { return room_of(*map).level.physics.has_wall_jump(); });
    bool has_doubt = false;
    for (const Closeness& closeness : closer_looks) {
        if (closeness.follows_pushes && !(has_wall_jump && has_doubt)) continue;
        graph.look(closeness);
        proof = locks::prove(level, graph, task);
        const bool has_error = std::ranges::contains(proof.findings, Severity::error, &Finding::severity);
        has_doubt = std::ranges::contains(proof.findings, FindingKind::doubt, &Finding::kind);
        // A point of no return is only a warning, and does not earn the last look.
        const bool may_warn = !proof.has_all_warnings && &closeness == &closer_looks.front();
        if (has_error || budget.out()) break;
        const bool hit_a_limit = !proof.why_unfinished.empty() || !graph.is_complete;
        if (hit_a_limit ? !closeness.follows_pushes : !has_doubt && !may_warn) break;
    }
    if (proof.can_win == true) add_restless_movers(graph, proof);
    if (!graph.is_complete || budget.out()) {
        proof.why_unfinished =
            budget.out()
                ? describe(budget.halt(), {})
                : formatted("the proof reached its limit of {} with different doors open, or that of one bound",
                            count_of(max_versions, "map"));
        proof.was_stopped = proof.was_stopped || budget.halt() == Halt::stopped;
        std::erase_if(proof.findings, [](const Finding& finding) { return finding.kind == FindingKind::unreachable; });
    }
    proof.route = learned_from(journey, graph, proof.route);
    return proof;
}

Result<> describe_room(Report& report, const LevelMap& map, const LevelProof* proof) {
    const Level& room = room_of(map).level;
    GULCH_LET(ignored, ignored_classes(map.map));
    Facts facts{.physics = room.physics,
                .tile = room.tile,
                .default_physics = !sets_physics(map.map),
                .is_exact = false,
                .ignored_classes = std::move(ignored)};
    if (const Learned* learned = proof ? std::any_cast<Learned>(&proof->route) : nullptr) {
        const int number = *proof->level->number_of(map.file());
        std::tie(facts.exit_reachable, facts.route, facts.windows) =
            std::tie(proof->can_win, learned->route, learned->windows);
        for (const auto& [on, feet] : learned->path) {
            facts.route_path.push_back(feet);
            facts.route_is_elsewhere.push_back(on != number);
        }
        if (learned->footholds.contains(number)) facts.footholds = learned->footholds.at(number);
        if (learned->flight.contains(number)) facts.flight = learned->flight.at(number);
    }
    report.assumptions.sentences = assumptions_of(facts);
    if (!room.is_basic) report.assumptions.sentences.append_range(roundings(map.map, room.physics));
    report.facts = std::move(facts);
    return {};
}

} // namespace

const LinkedRow& linked_row() {
    static constexpr LinkedRow row{
        .read_room = [](const LevelMap& map, const KindGrid&) { return read_room_of(map); },
        .has_room_at = [](const LevelMap& map,
                          Point cell) { return body_fits(room_of(map).level, state_at(room_of(map).level, cell)); },
        .is_walled_in = [](const LevelMap& map,
                           const Thing& thing) { return std::ranges::contains(room_of(map).walled_in, &thing); },
        .needs_exit = true,
        .rules_of = [](SharedLevel level) { return std::any(std::make_shared<const Journey>(std::move(level))); },
        .prove = prove_linked,
        .describe = describe_room};
    return row;
}

} // namespace gulch::platformer
