#pragma once

#include "core/formats/tiled/templates.hpp"
#include "editor/app/editor.hpp"

#include <set>

namespace gulch::app {

// A template that has been picked.
struct OpenTemplate {
    LoadedTemplate loaded; // As its file last was.
    std::optional<FileStamp> stamp;
    // A map that holds only its object, picked, so that it is edited and undone like any other. It has no tab.
    std::shared_ptr<Document> draft;
    std::uint64_t saved_revision = 0;
    std::optional<FileStamp> tileset_stamp;
};

// The one that is placed and edited. Null if there is none.
OpenTemplate* picked_template(Editor& editor);
// False, with an alert, if it cannot be read.
bool pick_template(Editor& editor, const Path& file);
// Those that have been picked, and those that open maps use.
std::set<Path> known_templates(Editor& editor);

// Saves what was changed in the picked template's draft. The instances in open maps follow. False if nothing was.
bool save_picked_template(Editor& editor);
// Writes the object to `file`, and makes it an instance of that.
void make_template(Editor& editor, Document& document, ObjectKey object, const Path& file);
// Gives the object's template all that the object overrides.
void apply_to_template(Editor& editor, Document& document, ObjectKey object);

// Reloads the templates that other programs change.
void watch_templates(Editor& editor);

} // namespace gulch::app
