#include "editor/ui/mode.hpp"

#include "editor/app/icons.hpp"
#include "editor/ui/play/session.hpp"

namespace gulch::ui {

void add_physics_panel(Workbench& workbench);
void add_proof_overlay(Workbench& workbench);
void add_route_panel(Workbench& workbench);

EditorRow platformer_row() {
    return {.mode = Mode::platformer,
            .title = "Platformer",
            .icon = icon::person_running,
            .samples = {{"platformer/tower.tmx", "Tower", "A climb on one-way ledges", {0, 3360}, 0.25},
                        {"platformer/mine.tmx", "Mine", "Rock, spikes and lava", {16, 236}},
                        {"platformer/pit.tmx", "Pit", "One trap to learn on", {100, 104}}},
            .features = {add_physics_panel, add_proof_overlay, add_route_panel},
            .play_from = play_from_cell};
}

} // namespace gulch::ui
