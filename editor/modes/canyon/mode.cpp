#include "editor/ui/mode.hpp"

#include "editor/app/icons.hpp"
#include "editor/modes/canyon/playing.hpp"

namespace gulch::ui {

void add_canyon_overlay(Workbench& workbench);
void add_grid_dialog(Workbench& workbench);
void add_regions_panel(Workbench& workbench);
void add_stitch_panel(Workbench& workbench);

EditorRow canyon_row() {
    constexpr Colour sand = rgb(0xFFCCAA);
    return {.mode = Mode::canyon,
            .title = "Canyon",
            .icon = icon::mountain,
            .samples = {{"canyon/canyon.tmx", "Canyon", "15 regions, proven safe", {8, 40}, 1, sand},
                        {"canyon/broken-canyon.tmx", "Broken canyon", "Find and fix two soft-locks", {72, 72}, 1, sand}},
            .features = {add_grid_dialog, add_canyon_overlay, add_regions_panel, add_stitch_panel, add_canyon_actions},
            .play_from = play_from_region_at,
            .play_buttons = {wide_setting},
            .draw_play_options = draw_canyon_options,
            .measure_side_view = measure_wide_view,
            .draw_side_view = draw_wide_view};
}

} // namespace gulch::ui
