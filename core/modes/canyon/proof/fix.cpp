#include "core/modes/canyon/proof/fix.hpp"

#include "core/modes/canyon/proof/pockets.hpp"
#include "core/modes/canyon/proof/search.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <ranges>
#include <set>
#include <vector>

namespace gulch::canyon {

// New terrain for some cells of the map.
using Edits = std::map<Point, Terrain>;
// What the map and its designer allow.
struct Leeway {
    std::function<bool(Point, Terrain)> can_edit; // The map has the tiles for it.
    std::function<std::size_t(Point)> age;        // Lower for a cell that is nearer to the latest edit.

    std::size_t age_of(const Edits& edits) const {
        std::size_t oldest = 0;
        for (const Point cell : edits | std::views::keys)
            oldest = std::max(oldest, age(cell));
        return oldest;
    }
};
// The pockets that must not be there after a repair: the target, and all that the pool lacked before. Or simply all.
struct Unwanted {
    const Reach* before = nullptr;
    const PocketKey* target = nullptr;
};

Shapes edited(Shapes shapes, const Edits& edits);

// True only if a finished search found no unwanted pocket.
bool is_free_of(const Shapes& shapes, const Unwanted& unwanted, const Task& task);

// The edits that can undo this pocket in this world, the most natural first: open what closes it, fill it, or shut
// the way in. Any repair holds one of them.
std::vector<std::pair<Point, Terrain>> remedies_for(const Shapes& shapes, const Pocket& pocket);

// Up to `most` of the smallest repairs: it tries every remedy for what is left, one more edit at a time. If that
// takes too long, it gives one repair of which no edit can be spared.
std::vector<Edits> repairs(const Shapes& shapes, const Unwanted& unwanted, const Leeway& leeway, std::size_t most,
                           const Task& task);

// Takes back each edit without which no unwanted pocket returns.
void drop_needless(const Shapes& shapes, Edits& edits, const Unwanted& unwanted, const Task& task);

namespace {

// For repairs of two edits or more. Every single edit is always tried.
constexpr std::int64_t steps_for_fewest = 1'500'000;
constexpr std::int64_t steps_to_set_up = 200;
constexpr std::size_t most_edits = 256;

struct Outcome {
    std::optional<Pocket> pocket;
    bool free = false; // Neither is set if the effort ran out.
};

Outcome look_for(const Shapes& shapes, const Unwanted& unwanted, Effort& effort) {
    Outcome outcome;
    if (!effort.spend(steps_to_set_up + std::ssize(shapes.in_use()) * shapes.lanes() * 4)) return outcome;
    const Reach reach(shapes);
    if (unwanted.target) outcome.pocket = find_pocket(reach, *unwanted.target, effort);
    if (outcome.pocket) return outcome;
    const auto found = [&](Pocket pocket) {
        if (unwanted.before && find_pocket(*unwanted.before, pocket.key, effort)) return true;
        outcome.pocket = std::move(pocket);
        return false;
    };
    const PocketVisitor visitor{
        .wants = [](const PocketKey&) { return true; }, .found = found, .before = unwanted.before};
    outcome.free = search_pool(reach, visitor, effort) && !effort.exhausted();
    return outcome;
}

class Repairer {
public:
    Repairer(const Shapes& shapes, const Unwanted& unwanted, const Leeway& leeway, const Task& task)
        : shapes_(shapes), unwanted_(unwanted), leeway_(leeway), task_(task) {}

    // Breadth first, so the first repairs found have the fewest edits.
    std::vector<Edits> fewest(std::size_t most) const {
        Effort effort(task_);
        std::vector<Edits> found, level{Edits{}};
        for (int size = 0; found.empty() && !level.empty(); ++size) {
            if (size == 2) effort.limit_to(steps_for_fewest);
            std::vector<Edits> next;
            std::set<Edits> seen;
            for (const Edits& edits : level) {
                const Shapes shapes = edited(shapes_, edits);
                const Outcome outcome = look_for(shapes, unwanted_, effort);
                if (outcome.free) found.push_back(edits);
                if (effort.exhausted() || found.size() == most) return found;
                if (!outcome.pocket || !found.empty()) continue;
                for (Edits& more : continuations(shapes, *outcome.pocket, edits))
                    if (seen.insert(more).second) next.push_back(std::move(more));
            }
            level = std::move(next);
            std::ranges::stable_sort(level, {}, [&](const Edits& edits) { return leeway_.age_of(edits); });
        }
        return found;
    }

    // Takes the most natural remedy each time, which digs upward until the player is out.
    std::optional<Edits> dig() const {
        Effort effort(task_);
        for (Edits edits; edits.size() <= most_edits;) {
            const Shapes shapes = edited(shapes_, edits);
            const Outcome outcome = look_for(shapes, unwanted_, effort);
            if (outcome.free) return edits;
            if (!outcome.pocket) break;
            const std::vector<Edits> next = continuations(shapes, *outcome.pocket, edits);
            if (next.empty()) break;
            edits = next.front();
        }
        return std::nullopt;
    }

private:
    std::vector<Edits> continuations(const Shapes& shapes, const Pocket& pocket, const Edits& edits) const {
        std::vector<Edits> result;
        for (const auto& [cell, terrain] : remedies_for(shapes, pocket))
            if (!edits.contains(cell) && leeway_.can_edit(cell, terrain)) result.emplace_back(edits)[cell] = terrain;
        return result;
    }

    const Shapes& shapes_;
    const Unwanted& unwanted_;
    const Leeway& leeway_;
    const Task& task_;
};

} // namespace

Shapes edited(Shapes shapes, const Edits& edits) {
    for (const auto& [cell, terrain] : edits)
        shapes.set(cell, terrain);
    return shapes;
}

bool is_free_of(const Shapes& shapes, const Unwanted& unwanted, const Task& task) {
    Effort effort(task);
    return look_for(shapes, unwanted, effort).free;
}

std::vector<std::pair<Point, Terrain>> remedies_for(const Shapes& shapes, const Pocket& pocket) {
    std::vector<std::pair<Point, Terrain>> remedies;
    const auto add = [&](const Band& band, int y, Bits columns, Terrain terrain) {
        const Row row = shapes.row(band, shapes.all_lanes(), y);
        for (int x = 0; x < shapes.lanes() * shapes.width(); ++x) {
            if ((columns & bit(x)) == 0 || row.at(x) == terrain) continue;
            const std::pair remedy(shapes.map_cells(band, bit(x), y).front(), terrain);
            if (!std::ranges::contains(remedies, remedy)) remedies.push_back(remedy);
        }
    };
    const bool top_row = !pocket.above.empty();
    const auto add_lid = [&](Terrain terrain) {
        add(top_row ? pocket.above : pocket.band, top_row ? 0 : pocket.y + 1, pocket.span, terrain);
    };
    const std::vector<Bits> way = way_into(shapes, pocket);
    const auto add_blocks = [&](Terrain terrain) {
        if (pocket.y != start_row) add(pocket.band, pocket.y, pocket.span, terrain);
        for (int y = pocket.y - 1; y >= 0; --y)
            add(pocket.band, y, way[y], terrain);
    };
    add_lid(Terrain::open);
    if (pocket.y != start_row)
        add(pocket.band, pocket.y, pocket.span | pocket.span << 1 | pocket.span >> 1, Terrain::open);
    add_blocks(Terrain::solid);
    if (shapes.ammo() == 0) return remedies;
    add_blocks(Terrain::breakable);
    add_lid(Terrain::breakable);
    add_lid(Terrain::solid);
    return remedies;
}

std::vector<Edits> repairs(const Shapes& shapes, const Unwanted& unwanted, const Leeway& leeway, std::size_t most,
                           const Task& task) {
    const Repairer repairer(shapes, unwanted, leeway, task);
    std::vector<Edits> found = repairer.fewest(most);
    if (!found.empty()) return found;
    if (auto edits = repairer.dig()) {
        drop_needless(shapes, *edits, unwanted, task);
        found.push_back(*std::move(edits));
    }
    return found;
}

void drop_needless(const Shapes& shapes, Edits& edits, const Unwanted& unwanted, const Task& task) {
    if (edits.size() > most_edits) return;
    for (const auto& [cell, terrain] : Edits(edits)) {
        edits.erase(cell);
        if (!is_free_of(edited(shapes, edits), unwanted, task)) edits[cell] = terrain;
    }
}

namespace {

constexpr std::size_t repairs_compared = 16;
constexpr std::size_t fixes_offered = 4;

// Turns edits of terrain into changes of the map.
class Changes {
public:
    Changes(KindPainter painter, const Pool& pool, std::span<const Rect> latest_edits)
        : painter_(std::move(painter)), pool_(pool), latest_edits_(latest_edits) {}

    Leeway leeway() {
        return {[this](Point cell, Terrain terrain) { return change(cell, terrain).has_value(); },
                [this](Point cell) { return age(cell); }};
    }
    Fix fix_of(const Edits& edits) {
        Fix fix;
        for (const auto& [cell, terrain] : edits)
            fix.changes.push_back(*change(cell, terrain));
        return fix;
    }

private:
    // Every remedy lies in one.
    int region_at(Point cell) const {
        const auto holds = [&](const Region& region) { return region.in_use() && region.cells.contains(cell); };
        return static_cast<int>(std::ranges::find_if(pool_.regions, holds) - pool_.regions.begin());
    }

    // By when its region was last edited. Within the region, the edited cells come first.
    std::size_t age(Point cell) const {
        if (latest_edits_.empty()) return 0;
        const Rect region = pool_.regions[region_at(cell)].cells;
        const auto edit = std::ranges::find_if(latest_edits_, [&](Rect cells) { return cells.overlaps(region); });
        const bool was_edited = edit != latest_edits_.end() && edit->contains(cell);
        return 2 * static_cast<std::size_t>(edit - latest_edits_.begin()) + (was_edited ? 0 : 1);
    }

    const std::optional<CellChange>& change(Point cell, Terrain terrain) {
        const auto [known, is_new] = known_.try_emplace({cell, terrain});
        std::optional<Kind> kind;
        if (terrain != Terrain::open) kind = terrain == Terrain::solid ? Kind::solid : Kind::breakable;
        if (is_new) known->second = painter_.change(cell, kind);
        if (is_new && known->second) {
            std::string title = region_title(pool_, region_at(cell));
            title.front() = 'R';
            known->second->description.insert(0, title + " at ");
        }
        return known->second;
    }

    KindPainter painter_;
    const Pool& pool_;
    std::span<const Rect> latest_edits_;
    std::map<std::pair<Point, Terrain>, std::optional<CellChange>> known_;
};

bool has_few_pockets(const Reach& reach, const Task& task) {
    std::set<PocketKey> seen;
    Effort effort(task);
    const PocketVisitor visitor{[&](const PocketKey& key) { return !seen.contains(key); },
                                [&](Pocket pocket) {
                                    seen.insert(std::move(pocket.key));
                                    return seen.size() <= max_findings;
                                }};
    return search_pool(reach, visitor, effort);
}

std::vector<Edits> best_repairs(const Shapes& shapes, const Unwanted& unwanted, const Leeway& leeway,
                                std::size_t compared, const Task& task) {
    std::vector<Edits> found = repairs(shapes, unwanted, leeway, compared, task);
    if (found.size() < 2) return found;
    std::map<Edits, std::size_t> pockets_left;
    for (const Edits& edits : found)
        pockets_left[edits] = list_pockets(edited(shapes, edits), task).pockets.size();
    std::ranges::stable_sort(found, {},
                             [&](const Edits& edits) { return std::pair(leeway.age_of(edits), pockets_left[edits]); });
    return found;
}

// One natural remedy for each pocket, with no regard for what it opens up. It never touches a cell twice, so it ends.
Edits dig_out(const Shapes& shapes, const PocketList& list, const Edits& earlier, const Leeway& leeway) {
    Edits edits;
    for (const Pocket& pocket : list.pockets) {
        const auto remedies = remedies_for(shapes, pocket);
        const auto made = [&](const auto& remedy) { return edits.contains(remedy.first); };
        const auto usable = [&](const auto& remedy) {
            return !earlier.contains(remedy.first) && leeway.can_edit(remedy.first, remedy.second);
        };
        if (std::ranges::any_of(remedies, made)) continue;
        if (const auto remedy = std::ranges::find_if(remedies, usable); remedy != remedies.end()) edits.insert(*remedy);
    }
    return edits;
}

// The best repair of the first pocket that has one.
Edits repair_one(const Shapes& shapes, const PocketList& list, std::set<PocketKey>& hopeless, const Leeway& leeway,
                 const Task& task) {
    const std::size_t compared = list.pockets.size() <= 32 ? repairs_compared : 1;
    const Reach before(shapes);
    for (const Pocket& pocket : list.pockets) {
        if (hopeless.contains(pocket.key)) continue;
        const auto found = best_repairs(shapes, {&before, &pocket.key}, leeway, compared, task);
        if (!found.empty()) return found.front();
        hopeless.insert(pocket.key);
    }
    return {};
}

} // namespace

Result<std::vector<Fix>> fixes_for(const Map& map, const Report&, const Finding& finding, const Task& task) {
    return fixes_near(map, finding, {}, task);
}

Result<Fix> fix_all(const Map& map, const Task& task) {
    return fix_all_near(map, {}, task);
}

Result<std::vector<Fix>> fixes_near(const Map& map, const Finding& finding, std::span<const Rect> latest_edits,
                                    const Task& task) {
    GULCH_LET(pool, read_pool(map));
    GULCH_LET(painter, KindPainter::of(map));
    Changes changes(std::move(painter), pool, latest_edits);
    const Shapes shapes(pool);
    const Reach before(shapes);
    const PocketKey target{finding.cells, finding.kind, finding.seam};
    const Unwanted unwanted{&before, &target};
    std::vector<Fix> fixes;
    // A list that is cut cannot tell which repair leaves the fewest.
    const bool can_compare = has_few_pockets(before, task);
    for (const Edits& edits : can_compare ? best_repairs(shapes, unwanted, changes.leeway(), repairs_compared, task)
                                          : repairs(shapes, unwanted, changes.leeway(), fixes_offered, task)) {
        Fix fix = changes.fix_of(edits);
        const auto fixed = read_pool(applied(map, fix));
        if (edits.empty() || !fixed) continue;
        // The repair is proven, unless the map's tiles made something else of it.
        if (const Shapes made(*fixed); made == edited(shapes, edits) || is_free_of(made, unwanted, task))
            fixes.push_back(std::move(fix));
        if (fixes.size() == fixes_offered) break;
    }
    return fixes;
}

Result<Fix> fix_all_near(const Map& map, std::span<const Rect> latest_edits, const Task& task) {
    GULCH_LET(pool, read_pool(map));
    GULCH_LET(painter, KindPainter::of(map));
    Changes changes(std::move(painter), pool, latest_edits);
    const Shapes original(pool);
    Shapes shapes = original;
    // Digging can make things worse before it makes them better, or without ever doing so.
    Edits all, best;
    std::size_t fewest_left = std::numeric_limits<std::size_t>::max();
    std::set<PocketKey> hopeless;
    while (true) {
        const PocketList list = list_pockets(shapes, task);
        if (list.finished && !list.cut && list.pockets.size() < fewest_left) {
            best = all;
            fewest_left = list.pockets.size();
        }
        Edits edits = list.cut ? Edits{} : repair_one(shapes, list, hopeless, changes.leeway(), task);
        if (edits.empty()) edits = dig_out(shapes, list, all, changes.leeway());
        if (edits.empty()) break;
        for (const auto& [cell, terrain] : edits)
            all[cell] = terrain;
        shapes = edited(std::move(shapes), edits);
    }
    if (fewest_left == 0) drop_needless(original, best, {}, task);
    return changes.fix_of(best);
}

} // namespace gulch::canyon
