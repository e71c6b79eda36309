#include "editor/app/problems/problems.hpp"

#include "core/base/text.hpp"
#include "core/level/check.hpp"

#include <ranges>
#include <utility>

namespace gulch::app {
namespace {

constexpr std::size_t most_changes_named = 4;
constexpr std::size_t most_steps_read = 64;

// The cells that the last steps changed, the latest first.
std::vector<Rect> latest_edits(const Document& document) {
    const History& history = document.history();
    std::vector<Rect> edits;
    const Map* after = &document.map();
    for (const History::Step& step : history.steps() | std::views::take(history.position() + 1) | std::views::reverse |
                                         std::views::take(most_steps_read)) {
        for (const PlacedLayer& placed : placed_layers(*after)) {
            const Layer* before = find_layer(step.map, placed.layer->key);
            if (!before || !before->tiles() || !placed.layer->tiles()) continue;
            for (const Rect cells : placed.layer->tiles()->cells.differences(before->tiles()->cells))
                edits.push_back(cells.moved(cell_shift(*after, placed.offset)));
        }
        after = &step.map;
    }
    return edits;
}

// Fixes are sought and proven on the level, and made to the map.
struct Search {
    Map map;
    Map level;
    Report report;
    int finding = Problems::everything;
    FixFinder finder = nullptr;
    std::vector<Rect> latest_edits;
};

Result<std::vector<Proposal>> propose(const Search& search, const Task& task) {
    const Finding* finding = search.finding == Problems::everything ? nullptr : &search.report.findings[search.finding];
    std::vector<Proposal> proposals;
    if (!finding && !search.finder) {
        GULCH_LET(fixed, fix_map(search.level, task));
        fixed.map = applied(search.map, fixed.fix);
        if (!fixed.fix.changes.empty()) proposals.push_back(std::move(fixed));
        return proposals;
    }
    GULCH_LET(fixes, search.finder ? search.finder(search.level, finding, search.latest_edits, task)
                                   : fixes_for(search.level, search.report, *finding, task));
    for (const Fix& fix : fixes) {
        GULCH_LET(after, check_map(applied(search.level, fix), task));
        if (!fix.changes.empty() && (finding || after.finished))
            proposals.emplace_back(applied(search.map, fix), fix, std::move(after));
    }
    return proposals;
}

} // namespace

Problems& Problems::of(Document& document) {
    Problems& problems = document.attachments.get<Problems>();
    if (problems.revision_ != document.revision()) {
        problems = {};
        problems.revision_ = document.revision();
    }
    return problems;
}

const std::vector<Proposal>* Problems::proposals(Editor& editor, Document& document, int finding) {
    if (const auto known = found_.find(finding); known != found_.end()) return &known->second;
    const Report* report = current_report(document);
    if (!report || sought_ == finding || (to_apply_ && to_apply_ != finding)) return nullptr;
    sought_ = finding;
    search_.start(
        editor.jobs, revision_, "Looking for a fix",
        [search = Search{document.map(), document.level(), *report, finding, finder, latest_edits(document)}](
            const Task& task) {
            auto result = propose(search, task);
            return task.should_stop() ? std::nullopt : std::optional(std::move(result));
        },
        [this, &editor, &document, finding](std::optional<Result<std::vector<Proposal>>>& result) {
            sought_.reset();
            const bool wanted = std::exchange(to_apply_, std::nullopt) == finding;
            if (!result || document.revision() != revision_) return;
            if (!*result) return editor.notify(describe(result->error()), Notice::Kind::error);
            found_[finding] = **std::move(result);
            if (wanted) fix(editor, document, finding);
        });
    return nullptr;
}

void Problems::fix(Editor& editor, Document& document, int finding) {
    to_apply_ = finding;
    const std::vector<Proposal>* found = proposals(editor, document, finding);
    if (!found) return;
    to_apply_.reset();
    if (found->empty())
        editor.notify("No fix was found that uses this map's own tiles.", Notice::Kind::warning);
    else
        apply_proposal(editor, document, found->front());
}

void Problems::stop_fixing() {
    search_ = {};
    sought_.reset();
    to_apply_.reset();
}

void Problems::preview(Document& document, const Proposal& proposal, int frame) {
    document.preview = proposal.map;
    previewed_ = &proposal;
    preview_frame_ = frame;
}

void apply_proposal(Editor& editor, Document& document, const Proposal& proposal) {
    const std::vector<CellChange>& changes = proposal.fix.changes;
    std::string words = formatted("Changed {}.", count_of(changes.size(), "cell"));
    for (const CellChange& change : changes | std::views::take(most_changes_named)) {
        words += "\n" + change.description;
        if (!change.caution.empty()) editor.notify(change.caution, Notice::Kind::warning);
    }
    editor.notify(std::move(words));
    editor.end_gesture();
    document.preview.reset();
    document.apply(formatted("Fix {}", count_of(changes.size(), "cell")), proposal.map);
}

const Report* current_report(const Document& document) {
    const Result<Report>* report = document.report();
    return report && *report ? &**report : nullptr;
}

} // namespace gulch::app
