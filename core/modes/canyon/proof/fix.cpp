#include "core/modes/canyon/proof/fix.hpp"

#include "core/modes/canyon/proof/pockets.hpp"
#include "core/modes/canyon/proof/repair.hpp"

#include <algorithm>

namespace gulch::canyon {
namespace {

// To tell a new pocket from an old one takes the whole list.
constexpr std::size_t most_known_pockets = 50'000;
constexpr std::size_t repairs_compared = 16;
constexpr std::size_t fixes_offered = 4;

// Turns edits of terrain into changes of the map.
class Changes {
public:
    explicit Changes(KindPainter painter) : painter_(std::move(painter)) {}

    CanEdit can_edit() {
        return [this](Point cell, Terrain terrain) { return change(cell, terrain).has_value(); };
    }
    Fix fix_of(const Edits& edits) {
        Fix fix;
        for (const auto& [cell, terrain] : edits)
            fix.changes.push_back(*change(cell, terrain));
        return fix;
    }

private:
    const std::optional<CellChange>& change(Point cell, Terrain terrain) {
        const auto [known, is_new] = known_.try_emplace({cell, terrain});
        std::optional<Kind> kind;
        if (terrain != Terrain::open) kind = terrain == Terrain::solid ? Kind::solid : Kind::breakable;
        if (is_new) known->second = painter_.change(cell, kind);
        return known->second;
    }

    KindPainter painter_;
    std::map<std::pair<Point, Terrain>, std::optional<CellChange>> known_;
};

// The target, and whatever is not in the list.
Unwanted target_or_new(const PocketKey& target, const PocketList& list) {
    return [&](const PocketKey& key) {
        return key == target || !std::ranges::binary_search(list.pockets, key, {}, &Pocket::key);
    };
}

std::vector<Edits> best_repairs(const Shapes& shapes, const Unwanted& unwanted, const CanEdit& can_edit,
                                std::size_t compared, const Task& task) {
    std::vector<Edits> found = repairs(shapes, unwanted, can_edit, compared, task);
    if (found.size() < 2) return found;
    std::map<Edits, std::size_t> pockets_left;
    for (const Edits& edits : found)
        pockets_left[edits] = list_pockets(edited(shapes, edits), task).pockets.size();
    std::ranges::stable_sort(found, {}, [&](const Edits& edits) { return pockets_left[edits]; });
    return found;
}

// One natural remedy for each pocket, with no regard for what it opens up. It never touches a cell twice, so it ends.
Edits dig_out(const Shapes& shapes, const PocketList& list, const Edits& earlier, const CanEdit& can_edit) {
    Edits edits;
    for (const Pocket& pocket : list.pockets) {
        const auto remedies = remedies_for(shapes, pocket);
        const auto made = [&](const auto& remedy) { return edits.contains(remedy.first); };
        const auto usable = [&](const auto& remedy) {
            return !earlier.contains(remedy.first) && can_edit(remedy.first, remedy.second);
        };
        if (std::ranges::any_of(remedies, made)) continue;
        if (const auto remedy = std::ranges::find_if(remedies, usable); remedy != remedies.end()) edits.insert(*remedy);
    }
    return edits;
}

// The best repair of the first pocket that has one.
Edits repair_one(const Shapes& shapes, const PocketList& list, std::set<PocketKey>& hopeless, const CanEdit& can_edit,
                 const Task& task) {
    const std::size_t compared = list.pockets.size() <= 32 ? repairs_compared : 1;
    for (const Pocket& pocket : list.pockets) {
        if (hopeless.contains(pocket.key)) continue;
        const auto found = best_repairs(shapes, target_or_new(pocket.key, list), can_edit, compared, task);
        if (!found.empty()) return found.front();
        hopeless.insert(pocket.key);
    }
    return {};
}

} // namespace

Result<std::vector<Fix>> fixes_for(const Map& map, const Report&, const Finding& finding, const Task& task) {
    GULCH_LET(pool, read_pool(map));
    GULCH_LET(painter, KindPainter::of(map));
    Changes changes(std::move(painter));
    const Shapes shapes(pool);
    const PocketList list = list_pockets(shapes, task, most_known_pockets);
    const PocketKey target{finding.cells, finding.kind, finding.seam};
    const Unwanted unwanted = target_or_new(target, list);
    std::vector<Fix> fixes;
    for (const Edits& edits : best_repairs(shapes, unwanted, changes.can_edit(), repairs_compared, task)) {
        Fix fix = changes.fix_of(edits);
        const auto fixed = read_pool(applied(map, fix));
        if (!edits.empty() && fixed && is_free_of(Shapes(*fixed), unwanted, task)) fixes.push_back(std::move(fix));
        if (fixes.size() == fixes_offered) break;
    }
    return fixes;
}

Result<Fix> fix_all(const Map& map, const Task& task) {
    GULCH_LET(pool, read_pool(map));
    GULCH_LET(painter, KindPainter::of(map));
    Changes changes(std::move(painter));
    const Shapes original(pool);
    Shapes shapes = original;
    // Digging can make things worse before it makes them better, or without ever doing so.
    Edits all, best;
    std::size_t fewest_left = most_known_pockets;
    std::set<PocketKey> hopeless;
    while (true) {
        const PocketList list = list_pockets(shapes, task);
        if (list.finished && !list.cut && list.pockets.size() < fewest_left) {
            best = all;
            fewest_left = list.pockets.size();
        }
        Edits edits = list.cut ? Edits{} : repair_one(shapes, list, hopeless, changes.can_edit(), task);
        if (edits.empty()) edits = dig_out(shapes, list, all, changes.can_edit());
        if (edits.empty()) break;
        for (const auto& [cell, terrain] : edits)
            all[cell] = terrain;
        shapes = edited(std::move(shapes), edits);
    }
    if (fewest_left == 0) drop_needless(original, best, [](const PocketKey&) { return true; }, task);
    return changes.fix_of(best);
}

} // namespace gulch::canyon
