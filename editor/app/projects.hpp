#pragma once

#include "core/map/project.hpp"
#include "editor/app/editor.hpp"

#include <functional>
#include <memory>
#include <span>

// A project is one value for all its open maps, which have it in their `home`. A change is a step in the history of the
// map that is shown, so Undo takes it back. It stays unsaved until Save or Save all.
namespace gulch::app {

class OpenProject : public std::enable_shared_from_this<OpenProject> {
public:
    explicit OpenProject(const std::shared_ptr<const Project>& project);

    // As it is now, a staged change included. The reference lasts until the next change.
    const Project& value() const { return *latest; }
    const Path& file() const { return file_; }
    Path folder() const { return file_.parent_path(); }
    std::string title() const { return to_utf8(file_.filename()); }
    // False for a folder that was merely opened.
    bool exists() const {
        const auto stamp = disk.synced.find(file_);
        return dirty() || (stamp != disk.synced.end() && stamp->second);
    }
    bool dirty() const { return !latest->problem && latest != on_disk && (!on_disk || *latest != *on_disk); }

    std::shared_ptr<const Project> latest;
    // Null if the file holds nothing like it. For a project that has no file yet, it is the empty project.
    std::shared_ptr<const Project> on_disk;
    // An empty map, whose history takes the changes that are made while none of the project's own is shown.
    Document stand_in;
    DiskState disk;
    Attachments attachments;

private:
    Path file_;
};

const std::vector<std::shared_ptr<OpenProject>>& open_projects(Editor& editor);
// Null if the document belongs to none.
OpenProject* project_of(Editor& editor, const Document& document);
// That of the current map, or else the one that was last opened. Null if there is neither.
OpenProject* current_project(Editor& editor);

// The project that the maps in `folder` belong to, which is opened if need be. If there is none, this makes one for
// that folder, whose file is written once it has been changed and saved.
OpenProject& project_for_folder(Editor& editor, const Path& folder);
// The same for a project's own file.
OpenProject& project_in_file(Editor& editor, const Path& file);

// One undo step. False, with a message, if the project's file is broken.
bool edit_project(Editor& editor, OpenProject& project, std::string label, const std::function<void(Project&)>& change);
// The same for each moment of a drag or of typing, as Editor::stage.
bool stage_project(Editor& editor, OpenProject& project, std::string label,
                   const std::function<void(Project&)>& change);
// The document whose history takes a change of the project now.
Document& history_keeper(Editor& editor, OpenProject& project);

// Makes it the project that stays at hand when the current map has none. Null for no project.
void show_project(Editor& editor, OpenProject* project);
OpenProject* shown_project(Editor& editor);

// The rest is for the editor itself.

// Before a map is saved as `file`: if that lies in another project or none, the map takes along what it inherited.
void leave_project_for(Editor& editor, Document& document, const Path& file);
// Gives the document the project that its file lies in, as that is now. An untitled map keeps the one that it has.
void join_project(Editor& editor, Document& document);
// Hands a document's change of its project to the others.
void share_project(Editor& editor, Document& source);
// A change that is not the designer's, such as a reload, and so is no undo step.
void replace_project(Editor& editor, OpenProject& project, std::shared_ptr<const Project> value);
// Forgets the projects that nothing needs any more.
void drop_unused_projects(Editor& editor);
// Of those that are `open` and the one `found` on disk, the nearest above `file`. An open one stands in for its file.
std::shared_ptr<const Project> owner_of(const Path& file, std::span<const std::shared_ptr<const Project>> open,
                                        std::shared_ptr<const Project> found);

} // namespace gulch::app
