#pragma once

#include "editor/tools/tools.hpp"

#include <string>
#include <utility>

namespace gulch::tools {

void add_automapping_actions(Editor& editor);

// If `map` is a stroke in the making, takes back what the rules made of it so far, so that a half-drawn shape leaves no
// trace. Returns the map from before the stroke.
Map resume_stroke(Document& document, Map& map);

// With "AutoMap while drawing" on, applies the rules around the cells in which `map` differs from `before`.
void follow_with_rules(Editor& editor, Document& document, Map& map, const Map& before);

// `change` of cells, and then what the rules make of it: both are one edit.
template <class Change>
auto with_rules(Editor& editor, Document& document, Change change) {
    return [&editor, &document, change = std::move(change)](Map& map) -> Result<> {
        const Map before = resume_stroke(document, map);
        if constexpr (std::is_void_v<decltype(change(map))>)
            change(map);
        else
            GULCH_TRY(change(map));
        follow_with_rules(editor, document, map, before);
        return {};
    };
}

} // namespace gulch::tools
