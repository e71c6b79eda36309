#pragma once

#include "editor/app/projects.hpp"

namespace gulch::app {

// Asks what it must. `then` runs only once the project is safely on disk.
void save_project(Editor& editor, OpenProject& project, const std::function<void()>& then = {});
// Takes the project as its file has it, with no question.
void reload_project(Editor& editor, OpenProject& project);
// Reloads the projects that other programs change, and follows maps into projects that appear. True if any did.
bool follow_project_files(Editor& editor);

} // namespace gulch::app
