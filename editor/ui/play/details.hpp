#pragma once

// What the play panel can show beside the game, and never over it.

#include "editor/ui/workbench.hpp"

namespace gulch::ui {

inline constexpr std::string_view overlay_setting = "play.overlay";
inline constexpr std::string_view sprites_setting = "play.sprites";

void draw_renderer_overlay(Editor& editor, Document& document);
void draw_sprite_list(Editor& editor, Document& document);

} // namespace gulch::ui
