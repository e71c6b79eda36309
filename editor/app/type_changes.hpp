#pragma once

#include "core/edit/type_change.hpp"
#include "editor/app/projects.hpp"

namespace gulch::app {

// Changes a type of the project, and its uses. With none outside the project's own file, that is one undo step.
// Otherwise it asks, then rewrites the project and those files together, and amends the open maps.
void change_type(Editor& editor, OpenProject& project, const std::string& label, const TypeChange& change);

} // namespace gulch::app
