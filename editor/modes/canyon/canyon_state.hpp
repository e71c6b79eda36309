#pragma once

#include "core/modes/canyon/rules/pool.hpp"
#include "editor/app/editor.hpp"

#include <optional>
#include <vector>

namespace gulch::app {

bool is_canyon(const Document& document);

// These are read once for each revision of the map. An edit leaves them as they are until the next call.
// Null if the pool breaks the rules.
const canyon::Pool* pool_of(Document& document);
// Whether or not they keep the rules.
const std::vector<canyon::Region>& regions_of(Document& document);

enum class RegionVerdict { unknown, safe, unsafe, off };
// `report` may be null, or be that of a preview.
RegionVerdict verdict_of(const Report* report, const std::vector<canyon::Region>& regions, int number);

// Keeps a document's danger cells up with its edits, while something asks for them.
class DangerCells {
public:
    static const DangerCells& follow(Editor& editor, Document& document);

    // Sorted. Those of the last edit until the search has caught up; nothing if there are too many pockets to tell.
    const std::optional<std::vector<Point>>& cells() const { return cells_; }
    bool is_current() const { return !search_.running(); }

private:
    std::uint64_t revision_ = 0;
    Job search_;
    std::optional<std::vector<Point>> cells_ = std::vector<Point>();
};

} // namespace gulch::app
