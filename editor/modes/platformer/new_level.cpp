#include "core/formats/format.hpp"
#include "editor/app/icons.hpp"
#include "editor/ui/workbench.hpp"

#include <utility>

namespace gulch::ui {
namespace {

// The first save puts copies of the art beside the map, as for any sample.
void new_platformer(Editor& editor) {
    Result<LoadedMap> starter = load_map(editor.folders.resources / "samples" / "platformer" / "starter.tmx");
    if (starter)
        editor.add_untitled(std::move(starter->map), "platformer.tmx");
    else
        editor.alert("Could not make a platformer", starter.error());
}

} // namespace

void add_new_level(Workbench& workbench) {
    workbench.editor.add_action({.id = "file.new_platformer",
                                 .title = "Platformer",
                                 .menu = "File/New",
                                 .order = 2,
                                 .icon = icon::person_running,
                                 .needs = Needs::nothing,
                                 .run = [&editor = workbench.editor](Document*) { new_platformer(editor); }});
}

} // namespace gulch::ui
