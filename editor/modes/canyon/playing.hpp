#pragma once

#include "core/modes/canyon/rules/pool.hpp"
#include "editor/ui/workbench.hpp"

// The canyon's part of the play panel.
namespace gulch::ui {

inline constexpr std::string_view wide_setting = "play.wide";

// These hand the player the keyboard.
void play_from_region(Workbench& workbench, Document& document, int region);
void play_from_region_at(Workbench& workbench, Document& document, Point cell);
void play_from_bands(Workbench& workbench, Document& document, std::vector<canyon::Band> bands);

void draw_canyon_options(Workbench& workbench, Document& document);
ImVec2 measure_wide_view(Editor& editor, Document& document, ImVec2 room);
void draw_wide_view(Document& document);
void add_canyon_actions(Workbench& workbench);

} // namespace gulch::ui
