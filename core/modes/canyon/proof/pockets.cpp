#include "core/modes/canyon/proof/pockets.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numeric>
#include <set>
#include <utility>

namespace gulch::canyon {
namespace {

// Once the verdict is known, a longer list is not worth a long wait.
constexpr std::int64_t steps_for_more_findings = 1'000'000;

class Lister {
public:
    Lister(const Shapes& shapes, const Task& task, std::size_t limit) : reach_(shapes), task_(task), limit_(limit) {
        list_.holds_pocket.resize(shapes.in_use().back() + 1);
    }

    PocketList run() {
        const int top = reach_.shapes().height() - 1;
        std::vector<int> inner_rows(top);
        std::ranges::iota(inner_rows, 0);
        // Seam pockets are the rarer in play, so they are the first to be cut.
        for (const std::vector<int>& rows : {inner_rows, {top, start_row}})
            for (const FindingKind kind : pocket_kinds(reach_.shapes()))
                search_rows(rows, kind);
        std::ranges::sort(list_.pockets, {}, &Pocket::key);
        return std::move(list_);
    }

private:
    // All these rows have one seam flag.
    void search_rows(const std::vector<int>& rows, FindingKind kind) {
        Effort effort(task_);
        bool any = false;
        const PocketVisitor visitor{
            .wants = [&](const PocketKey& key) { return !seen_.contains(key); },
            .found =
                [&](Pocket pocket) {
                    note(std::move(pocket), !std::exchange(any, true));
                    effort.limit_to(steps_for_more_findings);
                    return true;
                },
            .skips = [&](int region) { return any && list_.cut && list_.holds_pocket[region]; }};
        if (std::ranges::all_of(rows, [&](int y) { return search_row(reach_, y, kind, visitor, effort); })) return;
        list_.cut = list_.cut || any;
        list_.finished = list_.finished && any && !task_.should_stop();
    }

    void note(Pocket pocket, bool first_of_its_kind) {
        const Lanes lanes = reach_.shapes().lanes_of(pocket.span);
        for (int lane = lanes.first; lane <= lanes.last; ++lane)
            list_.holds_pocket[pocket.band[lane]] = true;
        if (list_.pockets.size() >= limit_ && !first_of_its_kind) {
            list_.cut = true;
            return;
        }
        seen_.insert(pocket.key);
        list_.pockets.push_back(std::move(pocket));
    }

    Reach reach_;
    const Task& task_;
    std::size_t limit_;
    PocketList list_;
    std::set<PocketKey> seen_;
};

} // namespace

PocketList list_pockets(const Shapes& shapes, const Task& task, std::size_t limit) {
    return Lister(shapes, task, limit).run();
}

namespace {

int start_column(const Shapes& shapes) {
    return shapes.lanes() * shapes.width() / 2;
}

int nearest(Bits columns, int x) {
    int best = std::countr_zero(columns);
    for (; columns != 0; columns &= columns - 1)
        if (const int column = std::countr_zero(columns); std::abs(column - x) < std::abs(best - x)) best = column;
    return best;
}

// The column in which the player steps into each row, found from the pocket downward.
std::vector<int> steps_into(const Shapes& shapes, const Pocket& pocket) {
    std::vector<int> columns(pocket.y + 1);
    Bits entries = pocket.entry;
    int x = start_column(shapes);
    for (int y = pocket.y; y >= 0; --y) {
        x = columns[y] = nearest(entries & standing_below(shapes, pocket.band, shapes.all_lanes(), y), x);
        if (y == 0) break;
        const Row row = shapes.row(pocket.band, shapes.all_lanes(), y - 1);
        const Bits run = row.open & bit(x) ? spread(bit(x), row.open) : 0;
        // To walk around a breakable is more like play than to shoot it.
        const bool can_walk = (run & standing_below(shapes, pocket.band, shapes.all_lanes(), y - 1)) != 0;
        entries = can_walk ? run : (bit(x) | run << 1 | run >> 1) & row.breakable;
    }
    return columns;
}

} // namespace

Replay replay_into(const Shapes& shapes, const Pocket& pocket) {
    Replay replay{{pocket.band}};
    if (!pocket.above.empty()) replay.bands.push_back(pocket.above);
    const auto add = [&](Move move, int times) { replay.moves.append(times, static_cast<char>(move)); };
    int x = start_column(shapes), y = 0;
    for (const int column : steps_into(shapes, pocket)) {
        add(column < x ? Move::left : Move::right, std::abs(column - x));
        if (shapes.row(pocket.band, shapes.all_lanes(), y++).breakable & bit(column)) add(Move::shoot, 1);
        add(Move::forward, 1);
        x = column;
    }
    return replay;
}

std::vector<Bits> way_into(const Shapes& shapes, const Pocket& pocket) {
    const std::vector<int> columns = steps_into(shapes, pocket);
    std::vector<Bits> way;
    for (std::size_t y = 0; y < columns.size(); ++y) {
        const auto [from, to] = std::minmax(columns[y], columns[std::min(y + 1, columns.size() - 1)]);
        way.push_back(low_bits(to + 1) & ~low_bits(from));
    }
    return way;
}

} // namespace gulch::canyon
