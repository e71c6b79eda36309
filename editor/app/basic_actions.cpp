#include "editor/app/basic_actions.hpp"

#include "editor/app/icons.hpp"
#include "editor/app/opening.hpp"
#include "editor/app/other_history.hpp"
#include "editor/app/saving.hpp"
#include "editor/app/watching.hpp"

#include <algorithm>

namespace gulch::app {
namespace {

void go_to_neighbour(Editor& editor, const Document* current, std::ptrdiff_t step) {
    const auto& documents = editor.documents();
    const auto place = std::ranges::find(documents, current, &std::shared_ptr<Document>::get) - documents.begin();
    editor.make_current(*documents[floor_mod(place + step, std::ssize(documents))]);
}

// With no map, the changes to the project can be undone. Null if there is neither.
Document* history_at_hand(Editor& editor) {
    if (editor.current()) return editor.current();
    return current_project(editor) ? &current_project(editor)->stand_in : nullptr;
}

void add_file_actions(Editor& editor) {
    editor.add_action({.id = "file.open",
                       .title = "Open...",
                       .menu = "File",
                       .order = 10,
                       .shortcuts = {"Ctrl+O"},
                       .icon = icon::folder_open,
                       .needs = Needs::nothing,
                       .run = [&editor](Document*) { ask_for_files_to_open(editor); }});
    editor.add_action({.id = "file.save",
                       .title = "Save",
                       .menu = "File",
                       .order = 100,
                       .shortcuts = {"Ctrl+S"},
                       .icon = icon::floppy_disk,
                       .needs = Needs::nothing,
                       .run = [&editor](Document*) { save_current(editor); },
                       .enabled =
                           [&editor](Document* document) {
                               return document || (current_project(editor) && current_project(editor)->dirty());
                           }});
    editor.add_action({.id = "file.save_all",
                       .title = "Save all",
                       .menu = "File",
                       .order = 115,
                       .shortcuts = {"Ctrl+Alt+S"},
                       .needs = Needs::nothing,
                       .run = [&editor](Document*) { save_all(editor); },
                       .enabled = [&editor](Document*) { return has_unsaved_work(editor); }});
    editor.add_action({.id = "file.save_as",
                       .title = "Save as...",
                       .menu = "File",
                       .order = 110,
                       .shortcuts = {"Ctrl+Shift+S"},
                       .run = [&editor](Document* document) { save_document_as(editor, *document); }});
    editor.add_action({.id = "file.reload",
                       .title = "Reload",
                       .menu = "File",
                       .order = 120,
                       .shortcuts = {"Ctrl+R"},
                       .icon = icon::rotate,
                       .run = [&editor](Document* document) { ask_to_reload(editor, *document); },
                       .enabled = [](Document* document) { return !document->file().empty(); }});
    editor.add_action({.id = "file.close",
                       .title = "Close",
                       .menu = "File",
                       .order = 900,
                       .shortcuts = {"Ctrl+W"},
                       .icon = icon::xmark,
                       .run = [&editor](Document* document) { close_document(editor, *document); }});
    editor.add_action({.id = "file.quit",
                       .title = "Quit",
                       .menu = "File",
                       .order = 910,
                       .shortcuts = {"Ctrl+Q"},
                       .needs = Needs::nothing,
                       .run = [&editor](Document*) { quit(editor); }});
}

} // namespace

void add_basic_actions(Editor& editor) {
    add_file_actions(editor);
    using Way = OtherHistory::Way;
    const OtherHistory& other = editor.attachments.get<OtherHistory>();
    editor.add_action({.id = "edit.undo",
                       .title = "Undo",
                       .menu = "Edit",
                       .order = 0,
                       .shortcuts = {"Ctrl+Z"},
                       .icon = icon::rotate_left,
                       .needs = Needs::nothing,
                       .run =
                           [&editor, &other](Document*) {
                               if (other.is_active()) return other.go(Way::undo);
                               editor.end_gesture();
                               history_at_hand(editor)->undo();
                           },
                       .enabled =
                           [&editor, &other](Document*) {
                               if (other.is_active()) return other.can_go(Way::undo);
                               const Document* document = history_at_hand(editor);
                               return document && (document->history().can_undo() || document->has_staged());
                           },
                       .repeats = true});
    editor.add_action({.id = "edit.redo",
                       .title = "Redo",
                       .menu = "Edit",
                       .order = 1,
                       .shortcuts = {"Ctrl+Y", "Ctrl+Shift+Z"},
                       .icon = icon::rotate_right,
                       .needs = Needs::nothing,
                       .run =
                           [&editor, &other](Document*) {
                               if (other.is_active()) return other.go(Way::redo);
                               editor.end_gesture();
                               history_at_hand(editor)->redo();
                           },
                       .enabled =
                           [&editor, &other](Document*) {
                               if (other.is_active()) return other.can_go(Way::redo);
                               return history_at_hand(editor) && history_at_hand(editor)->history().can_redo();
                           },
                       .repeats = true});
    editor.add_action({.id = "view.next_map",
                       .title = "Next map",
                       .shortcuts = {"Ctrl+Tab", "Alt+Right"},
                       .run = [&editor](Document* document) { go_to_neighbour(editor, document, 1); }});
    editor.add_action({.id = "view.previous_map",
                       .title = "Previous map",
                       .shortcuts = {"Ctrl+Shift+Tab", "Alt+Left"},
                       .run = [&editor](Document* document) { go_to_neighbour(editor, document, -1); }});
}

} // namespace gulch::app
