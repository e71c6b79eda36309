#include "core/modes/canyon/proof/check.hpp"

#include "core/base/text.hpp"
#include "core/modes/canyon/proof/count.hpp"
#include "core/modes/canyon/proof/explanation.hpp"
#include "core/modes/canyon/proof/pockets.hpp"
#include "core/modes/canyon/rules/world.hpp"

#include <algorithm>

namespace gulch::canyon {
namespace {

// Bands tried to learn the findings' causes and chances, shared among them.
constexpr int trials_in_all = 16'384;

Result<std::vector<Finding>> findings_of(const Pool& pool, const Shapes& shapes, const std::vector<Pocket>& pockets) {
    const RegionDraw draw(pool);
    std::vector<Finding> findings;
    for (const Pocket& pocket : pockets) {
        const Causes causes = causes_of(shapes, draw, pocket, trials_in_all / static_cast<int>(pockets.size()));
        Replay replay = replay_into(shapes, pocket);
        GULCH_TRY(run_replay(pool, replay));
        findings.push_back({.kind = pocket.key.kind,
                            .message = message_for(pool, shapes, pocket, causes),
                            .cells = pocket.key.cells,
                            .replay = std::move(replay),
                            .seam = pocket.key.seam,
                            .chance = causes.chance});
    }
    return findings;
}

std::optional<BandCounts> counts_of(const Shapes& shapes, const PocketList& list, const Task& task) {
    if (!list.finished) return std::nullopt;
    if (std::ranges::all_of(list.pockets, [](const Pocket& pocket) { return pocket.key.seam; })) return BandCounts{};
    return count_bands(shapes, task);
}

std::string counts_text(const Facts& facts) {
    const std::uint64_t traps = *facts.bands_with_trap, ammo_traps = *facts.bands_with_ammo_trap;
    const std::string bands =
        formatted("{} of {} {}", with_commas(*facts.bands_with_pocket), count_of(*facts.bands, "band"),
                  facts.bands_with_pocket == 1 ? "holds" : "hold");
    if (traps == 0 || ammo_traps == 0) return formatted("{} {}", bands, traps == 0 ? "an ammo trap" : "a trap");
    return formatted("{} a pocket ({} a trap, {} an ammo trap)", bands, with_commas(traps), with_commas(ammo_traps));
}

std::string summary_of(const Report& report, const Facts& facts, const Task& task) {
    const std::string more = report.cut || !report.finished ? "at least " : "";
    const auto seams = static_cast<std::uint64_t>(std::ranges::count(report.findings, true, &Finding::seam));
    const std::string seams_text = (more.empty() ? count_of(seams, "pocket") : "pockets") + " at the seams";
    if (facts.bands_with_pocket > 0) return counts_text(facts) + (seams > 0 ? ", and " + seams_text : "");
    if (!report.findings.empty())
        return seams == report.findings.size() ? seams_text : more + count_of(report.findings.size(), "pocket");
    if (report.finished)
        return facts.bands ? formatted("no pocket in {}, however they stack", count_of(*facts.bands, "band"))
                           : "no pocket in any band, however they stack";
    if (task.should_stop()) return "the check was stopped before it had covered every world";
    return formatted("the search reached its limit of {}. Try fewer lanes", count_of(max_search_steps, "step"));
}

std::vector<std::string> assumptions_of(const Pool& pool, const Shapes& shapes) {
    std::string gun = formatted("A gun of {}, loaded whenever that leads into trouble and empty once there.",
                                count_of(std::max(pool.ammo, 0), "bullet"));
    if (pool.ammo == 0) gun = "No gun, so breakable tiles count as solid.";
    if (pool.ammo == endless_ammo) gun = "Endless bullets, so a breakable tile never holds a player for good.";
    const std::size_t off = pool.regions.size() - shapes.in_use().size();
    return {formatted("{} of {} x {} cells in {}{}.", count_of(shapes.in_use().size(), "region"), shapes.width(),
                      shapes.height(), count_of(pool.lanes, "lane"),
                      off > 0 ? formatted(", and {} switched off and not checked", off) : ""),
            gun};
}

} // namespace

Result<Report> check(const Map& map, const Task& task) {
    GULCH_LET(pool, read_pool(map));
    const Shapes shapes(pool);
    PocketList list = list_pockets(shapes, task);
    GULCH_LET(findings, findings_of(pool, shapes, list.pockets));
    Report report{.mode = Mode::canyon, .findings = std::move(findings), .cut = list.cut, .finished = list.finished};
    report.assumptions.sentences = assumptions_of(pool, shapes);

    for (const Region& region : pool.regions)
        if (region.in_use()) report.cover(region.cells, region.kinds);
    Facts facts{.bands = number_of_bands(shapes)};
    if (const auto counts = counts_of(shapes, list, task)) {
        facts.bands_with_trap = counts->trap;
        facts.bands_with_ammo_trap = counts->ammo_trap;
        facts.bands_with_pocket = counts->either;
    }
    facts.holds_pocket = std::move(list.holds_pocket);
    facts.holds_pocket.resize(pool.regions.size());
    facts.pool = std::move(pool);
    report.summary = summary_of(report, facts, task);
    report.facts = std::move(facts);
    return report;
}

} // namespace gulch::canyon
