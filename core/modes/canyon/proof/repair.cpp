#include "core/modes/canyon/proof/repair.hpp"

#include "core/modes/canyon/proof/walk.hpp"

#include <algorithm>
#include <ranges>

namespace gulch::canyon {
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
    const auto found = [&](Pocket pocket) {
        outcome.pocket = std::move(pocket);
        return false;
    };
    outcome.free = search_pool(Reach(shapes), {unwanted, found}, effort);
    return outcome;
}

class Repairer {
public:
    Repairer(const Shapes& shapes, const Unwanted& unwanted, const CanEdit& can_edit, const Task& task)
        : shapes_(shapes), unwanted_(unwanted), can_edit_(can_edit), task_(task) {}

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
            if (!edits.contains(cell) && can_edit_(cell, terrain)) result.emplace_back(edits)[cell] = terrain;
        return result;
    }

    const Shapes& shapes_;
    const Unwanted& unwanted_;
    const CanEdit& can_edit_;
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

std::vector<Edits> repairs(const Shapes& shapes, const Unwanted& unwanted, const CanEdit& can_edit, std::size_t most,
                           const Task& task) {
    const Repairer repairer(shapes, unwanted, can_edit, task);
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

} // namespace gulch::canyon
