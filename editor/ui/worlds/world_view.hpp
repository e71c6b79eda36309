#pragma once

#include "editor/app/worlds.hpp"
#include "editor/ui/workbench.hpp"

// A map's neighbours on the canvas.
namespace gulch::ui {

inline constexpr const char* show_world_action = "view.world";

void add_world_view(Workbench& workbench);

// The world whose maps the pointer drags, in place of any tool. Null if there is none.
app::OpenWorld* arranged_world(Editor& editor);
// Null stops it.
void arrange(Editor& editor, const app::OpenWorld* world);
// Zooms out to all of the map's world, once the canvas is next drawn.
void reveal_world(Editor& editor);

} // namespace gulch::ui
