#include "core/formats/format.hpp"
#include "editor/app/icons.hpp"
#include "editor/ui/workbench.hpp"

#include <utility>

namespace gulch::ui {
namespace {

void new_canyon(Editor& editor) {
    Result<LoadedMap> starter = load_map(editor.folders.resources / "samples" / "canyon" / "starter.tmx");
    if (!starter) return editor.alert("Could not make a canyon", starter.error());
    editor.add_untitled(std::move(starter->map), "canyon.tmx");
}

} // namespace

void add_new_canyon(Workbench& workbench) {
    workbench.editor.add_action({.id = "file.new_canyon",
                                 .title = "Canyon",
                                 .menu = "File/New",
                                 .order = 1,
                                 .icon = icon::mountain,
                                 .needs = Needs::nothing,
                                 .run = [&editor = workbench.editor](Document*) { new_canyon(editor); }});
}

} // namespace gulch::ui
