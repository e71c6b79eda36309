#include "editor/app/projects.hpp"

#include "core/edit/rebase.hpp"
#include "core/formats/tiled/project_file.hpp"
#include "core/level/spelling_out.hpp"
#include "editor/app/project_saving.hpp"

#include <algorithm>

namespace gulch::app {
namespace {

using ProjectPtr = std::shared_ptr<const Project>;

struct Projects {
    std::vector<std::shared_ptr<OpenProject>> open;
    OpenProject* shown = nullptr;
};

OpenProject* find_open(Editor& editor, const Path& file) {
    const auto found = std::ranges::find(open_projects(editor), file, &OpenProject::file);
    return found == open_projects(editor).end() ? nullptr : found->get();
}

// -1 if the file does not lie under that project's folder.
std::ptrdiff_t depth_above(const Path& project, const Path& file) {
    const Path folder = project.parent_path();
    const bool is_above = std::ranges::mismatch(folder, file).in1 == folder.end();
    return !project.empty() && is_above ? std::ranges::distance(folder) : -1;
}

OpenProject& open_project(Editor& editor, const Path& file) {
    if (OpenProject* open = find_open(editor, file)) return *open;
    OpenProject& project = *editor.attachments.get<Projects>().open.emplace_back(
        std::make_shared<OpenProject>(std::make_shared<const Project>(Project{.file = file})));
    project.stand_in.on_edit = [&editor, &project](const Map&) { share_project(editor, project.stand_in); };
    reload_project(editor, project);
    return project;
}

// Null if there is none above the file, on disk or open.
OpenProject* project_above(Editor& editor, const Path& file) {
    const ProjectPtr found = nearest_project(file.parent_path());
    Path nearest = found ? found->file : Path();
    for (const auto& project : open_projects(editor)) {
        const std::ptrdiff_t depth = depth_above(project->file(), file), best = depth_above(nearest, file);
        // A folder that was merely opened gives way to any project that appears above it.
        const bool counts = project->exists() || nearest.empty();
        if (depth > best && counts) nearest = project->file();
    }
    if (nearest.empty()) return nullptr;
    OpenProject& project = open_project(editor, nearest);
    // A rival in its folder has come or gone.
    if (found && found->file == nearest && found->problem != project.value().problem && !project.dirty())
        reload_project(editor, project);
    return &project;
}

void catch_up(Document& document, const ProjectPtr& after) {
    const ProjectPtr before = document.map().home.project;
    if (before == after) return;
    document.amend([before, after](Map& map) {
        ProjectPtr& own = map.home.project;
        own = own == before ? after : std::make_shared<const Project>(rebased(*own, *before, *after));
    });
}

void hand_out(Editor& editor, OpenProject& project) {
    const ProjectPtr value = project.latest;
    catch_up(project.stand_in, value);
    for (const auto& document : editor.documents())
        if (project_of(editor, *document) == &project) catch_up(*document, value);
}

OpenProject& with_its_maps(Editor& editor, OpenProject& project) {
    for (const auto& document : editor.documents())
        join_project(editor, *document);
    return project;
}

} // namespace

OpenProject::OpenProject(const ProjectPtr& project)
    : latest(project), on_disk(project), stand_in(Map{.home = {.project = project}}, {}, {}), file_(project->file) {}

const std::vector<std::shared_ptr<OpenProject>>& open_projects(Editor& editor) {
    return editor.attachments.get<Projects>().open;
}

OpenProject* project_of(Editor& editor, const Document& document) {
    const ProjectPtr& project = document.map().home.project;
    return project ? find_open(editor, project->file) : nullptr;
}

OpenProject* current_project(Editor& editor) {
    OpenProject* own = editor.current() ? project_of(editor, *editor.current()) : nullptr;
    return own ? own : shown_project(editor);
}

void show_project(Editor& editor, OpenProject* project) {
    editor.attachments.get<Projects>().shown = project;
}

OpenProject* shown_project(Editor& editor) {
    return editor.attachments.get<Projects>().shown;
}

OpenProject& project_for_folder(Editor& editor, const Path& folder) {
    const Path file = new_project(folder).file;
    OpenProject* found = project_above(editor, file);
    return with_its_maps(editor, found ? *found : open_project(editor, file));
}

OpenProject& project_in_file(Editor& editor, const Path& file) {
    return with_its_maps(editor, open_project(editor, absolute_path(file)));
}

Document& history_keeper(Editor& editor, OpenProject& project) {
    Document* current = editor.current();
    return current && project_of(editor, *current) == &project ? *current : project.stand_in;
}

bool stage_project(Editor& editor, OpenProject& project, std::string label,
                   const std::function<void(Project&)>& change) {
    if (project.value().problem) {
        editor.notify("The project cannot be changed until its file is mended. " + describe(*project.value().problem),
                      Notice::Kind::error);
        return false;
    }
    Project changed = project.value();
    change(changed);
    if (changed == project.value()) return true;
    Document& keeper = history_keeper(editor, project);
    keeper.stage_project(std::move(label), std::make_shared<const Project>(std::move(changed)));
    // Only the current map is committed when the mouse lets go.
    if (&keeper == &project.stand_in) keeper.commit();
    return true;
}

bool edit_project(Editor& editor, OpenProject& project, std::string label,
                  const std::function<void(Project&)>& change) {
    Document& keeper = history_keeper(editor, project);
    keeper.commit();
    const bool changed = stage_project(editor, project, std::move(label), change);
    keeper.commit();
    return changed;
}

void leave_project_for(Editor& editor, Document& document, const Path& file) {
    if (document.is_tileset() || document.file().empty() || file.parent_path() == document.file().parent_path()) return;
    const OpenProject* project = project_above(editor, file);
    Moved moved = moved_to(document.map(), project ? project->latest : nullptr);
    moved.map.home = document.map().home;
    document.apply("Keep the project's settings", std::move(moved.map));
    editor.notify(moved.warnings);
}

void join_project(Editor& editor, Document& document) {
    const Home home = document.map().home;
    OpenProject* project = nullptr;
    if (!document.file().empty())
        project = project_above(editor, document.file());
    else if (home.project)
        project = &open_project(editor, home.project->file);
    const ProjectPtr value = project ? project->latest : nullptr;
    if (value == home.project && document.file() == home.file) return;
    const bool stays = value == home.project;
    document.amend([file = document.file(), value, stays](Map& map) {
        map.home.file = file;
        if (!stays) map.home.project = value;
    });
}

void share_project(Editor& editor, Document& source) {
    OpenProject* project = project_of(editor, source);
    if (!project) return;
    project->latest = source.map().home.project;
    if (!source.has_staged()) hand_out(editor, *project);
}

void replace_project(Editor& editor, OpenProject& project, ProjectPtr value) {
    history_keeper(editor, project).commit();
    project.latest = std::move(value);
    hand_out(editor, project);
}

void drop_unused_projects(Editor& editor) {
    Projects& projects = editor.attachments.get<Projects>();
    std::vector<const OpenProject*> used{projects.shown};
    for (const auto& document : editor.documents())
        used.push_back(project_of(editor, *document));
    std::erase_if(projects.open, [&](const std::shared_ptr<OpenProject>& project) {
        return project.use_count() == 1 && !project->dirty() && !std::ranges::contains(used, project.get());
    });
}

ProjectPtr owner_of(const Path& file, std::span<const ProjectPtr> open, ProjectPtr found) {
    for (const ProjectPtr& project : open) {
        const std::ptrdiff_t best = found ? depth_above(found->file, file) : -1;
        if (depth_above(project->file, file) > best || (found && found->file == project->file && !found->problem))
            found = project;
    }
    return found;
}

} // namespace gulch::app
