#pragma once

#include "editor/app/projects.hpp"
#include "editor/ui/workbench.hpp"

namespace gulch::ui {

// The project's name, the sum of its verdicts and its files: the Project panel, and a side of the welcome page.
void draw_project(Workbench& workbench, app::OpenProject& project);
// "2 unsafe  14 safe"
void draw_verdict_counts(app::OpenProject& project);
std::unique_ptr<Dialog> make_project_settings(Editor& editor, app::OpenProject& project);

// A file of the project, as lists show it.
struct ListedFile {
    enum class Kind { map, rule_map, tileset, object_template, world };
    Kind kind = Kind::map;
    Path file;
    std::string path; // From the project's folder.
};
// By kind, then by path. None while the folders are being read.
std::vector<ListedFile> listed_files(app::OpenProject& project);
std::string_view icon_of(ListedFile::Kind kind);
void open_listed(Editor& editor, const ListedFile& listed);

} // namespace gulch::ui
