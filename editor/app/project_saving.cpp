#include "editor/app/project_saving.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/project_file.hpp"
#include "core/formats/write_output.hpp"

namespace gulch::app {
namespace {

// False if another program's change held it back.
Result<bool> write(OpenProject& project, bool overwrite) {
    GULCH_LET(bytes, write_project(project.value()));
    Output output{.files = {{project.file(), std::move(bytes)}}};
    // A file that was missing when last looked at is somebody else's if it is there now.
    output.in_place[project.file()] =
        overwrite ? std::nullopt : std::optional(project.disk.synced[project.file()].value_or(FileStamp{}));
    GULCH_LET(conflicts, write_output(output, {}));
    return conflicts.empty();
}

void save(Editor& editor, OpenProject& project, const std::function<void()>& then, bool overwrite) {
    history_keeper(editor, project).commit();
    if (project.value().problem) return editor.alert("Could not save " + project.title(), *project.value().problem);
    const Result<bool> written = write(project, overwrite);
    if (!written)
        return editor.ask({"Could not save " + project.title(),
                           describe(written.error()) + "\n\nYour edits are still here.",
                           {{"OK"}}});
    if (!*written)
        return editor.ask(
            {"Changed on disk",
             formatted("Another program changed {}. Saving now would replace those changes with yours.",
                       project.title()),
             {{"Overwrite", [&editor, kept = project.shared_from_this(), then] { save(editor, *kept, then, true); }},
              {"Cancel"}}});
    project.on_disk = project.latest;
    project.disk.synced[project.file()] = project.disk.noticed[project.file()] = stamp_of(project.file());
    editor.notify("Saved " + project.title());
    if (then) then();
}

std::shared_ptr<const Project> read_or_make(const Path& file) {
    // It knows of a rival in the same folder.
    if (auto nearest = nearest_project(file.parent_path()); nearest && nearest->file == file) return nearest;
    Project project = stamp_of(file) ? load_project(file) : new_project(file.parent_path());
    project.file = file;
    return std::make_shared<const Project>(std::move(project));
}

// Two looks must agree, since some programs delete a file to replace it.
bool notice_deletion(Editor& editor, OpenProject& project) {
    if (std::exchange(project.disk.noticed[project.file()], std::nullopt)) return false;
    if (!std::exchange(project.disk.synced[project.file()], std::nullopt)) return false;
    if (project.value().problem) {
        reload_project(editor, project);
        return true;
    }
    project.on_disk = nullptr;
    editor.notify(project.title() + " is gone from the disk. Save it to keep it.", Notice::Kind::warning);
    return true;
}

bool follow_file(Editor& editor, OpenProject& project) {
    if (history_keeper(editor, project).has_staged()) return false;
    const std::optional<FileStamp> now = stamp_of(project.file());
    if (!now) return notice_deletion(editor, project);
    if (std::exchange(project.disk.noticed[project.file()], now) == now) return false;
    const auto reload = [&editor, kept = project.shared_from_this()] {
        reload_project(editor, *kept);
        if (kept->value().problem)
            editor.notify(Warnings{*kept->value().problem});
        else
            editor.notify("Reloaded " + kept->title());
    };
    if (project.dirty())
        editor.ask({"Changed on disk",
                    formatted("Another program changed {}, and you have unsaved edits to it.", project.title()),
                    {{"Reload", reload}, {"Keep mine"}}});
    else
        reload();
    return true;
}

// When the folders above a map last gained or lost a file. Reading them whole each second would cost too much.
struct FolderTimes : std::vector<std::filesystem::file_time_type> {};

bool follow_home(Editor& editor, Document& document) {
    if (document.file().empty() || document.has_staged()) return false;
    FolderTimes now;
    std::error_code unreadable;
    for (Path place = document.file(); place.has_relative_path(); place = place.parent_path())
        now.push_back(std::filesystem::last_write_time(place.parent_path(), unreadable));
    if (std::exchange(document.attachments.get<FolderTimes>(), now) == now) return false;
    const std::uint64_t revision = document.revision();
    join_project(editor, document);
    return document.revision() != revision;
}

} // namespace

void save_project(Editor& editor, OpenProject& project, const std::function<void()>& then) {
    save(editor, project, then, false);
}

void reload_project(Editor& editor, OpenProject& project) {
    const std::optional<FileStamp> stamp = stamp_of(project.file());
    project.disk.synced[project.file()] = project.disk.noticed[project.file()] = stamp;
    project.on_disk = read_or_make(project.file());
    replace_project(editor, project, project.on_disk);
}

bool follow_project_files(Editor& editor) {
    drop_unused_projects(editor);
    bool changed = false;
    for (const auto& project : open_projects(editor))
        changed |= editor.questions.empty() && follow_file(editor, *project);
    for (const auto& document : editor.documents())
        changed |= follow_home(editor, *document);
    return changed;
}

} // namespace gulch::app
