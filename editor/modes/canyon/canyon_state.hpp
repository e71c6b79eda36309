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

// Sorted; nothing if there are too many pockets to tell. They follow the document's edits while something asks.
using DangerCells = Derived<std::optional<std::vector<Point>>>;
const DangerCells& danger_cells_of(Editor& editor, Document& document);

} // namespace gulch::app
