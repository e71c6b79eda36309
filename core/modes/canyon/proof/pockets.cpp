#include "core/modes/canyon/proof/pockets.hpp"

#include <algorithm>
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

} // namespace gulch::canyon
