#include "editor/modes/canyon/canyon_state.hpp"

#include "core/modes/canyon/proof/check.hpp"
#include "core/modes/canyon/proof/danger.hpp"

#include <utility>

namespace gulch::app {
namespace {

struct KnownPool {
    std::uint64_t revision = 0;
    Result<canyon::Pool> pool;
};

struct KnownRegions {
    std::uint64_t revision = 0;
    std::vector<canyon::Region> regions;
};

} // namespace

bool is_canyon(const Document& document) {
    return document.mode() == Mode::canyon;
}

const canyon::Pool* pool_of(Document& document) {
    KnownPool& known = document.attachments.get<KnownPool>();
    if (known.revision != document.revision()) known = {document.revision(), canyon::read_pool(document.level())};
    return known.pool ? &*known.pool : nullptr;
}

const std::vector<canyon::Region>& regions_of(Document& document) {
    KnownRegions& known = document.attachments.get<KnownRegions>();
    if (known.revision != document.revision())
        known = {document.revision(), canyon::list_regions(document.level()).value_or(std::vector<canyon::Region>())};
    return known.regions;
}

RegionVerdict verdict_of(const Report* report, const std::vector<canyon::Region>& regions, int number) {
    if (regions[number].weight == 0) return RegionVerdict::off;
    const auto* facts = report ? std::any_cast<canyon::Facts>(&report->facts) : nullptr;
    if (!facts || facts->holds_pocket.size() != regions.size()) return RegionVerdict::unknown;
    if (facts->holds_pocket[number]) return RegionVerdict::unsafe;
    return report->finished && !report->cut ? RegionVerdict::safe : RegionVerdict::unknown;
}

const DangerCells& danger_cells_of(Editor& editor, Document& document) {
    DangerCells& danger = document.attachments.get<DangerCells>();
    if (!danger.is_for(document.revision()))
        danger.start(editor.jobs, document.revision(), "", [map = document.level()](const Task& task) {
            const auto pool = canyon::read_pool(map);
            return pool ? canyon::danger_cells(*pool, task) : std::vector<Point>();
        });
    return danger;
}

} // namespace gulch::app
