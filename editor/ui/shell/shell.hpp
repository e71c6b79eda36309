#pragma once

// The parts of the window that every map has, a file each.

#include "editor/ui/workbench.hpp"

namespace gulch::ui {

void add_features(Workbench& workbench);
void draw_window(Workbench& workbench);
void draw_menu_bar(Workbench& workbench);
void draw_map_tabs(Workbench& workbench);
void draw_tool_bar(Workbench& workbench);
void draw_strip(Workbench& workbench, Document& document);
void draw_canvas(Workbench& workbench, Document& document);
void draw_status_bar(Workbench& workbench);
void draw_welcome(Workbench& workbench);
void draw_dialogs(Workbench& workbench);
void draw_notices(Workbench& workbench);

bool has_panels(const Workbench& workbench, const Document& document, Dock dock);
void draw_dock(Workbench& workbench, Document& document, Dock dock);
void bring_to_front(Workbench& workbench, const Panel& panel);

// A row of tabs, which scrolls if they do not fit. It leaves `spare` room on its right.
void begin_tabs(float spare = 0);
void end_tabs();
// `extra` is room after the label, for the caller to draw in.
bool tab(std::string_view label, bool selected, float extra = 0);
float tab_height();

// "Ctrl+Shift+P". 0 if it names no key.
ImGuiKeyChord parse_shortcut(std::string_view shortcut);
void run_shortcuts(Workbench& workbench);
// The actions in the order of the menus; those in no menu come last.
std::vector<const app::Action*> sorted_actions(const Editor& editor);

std::unique_ptr<Dialog> make_file_dialog(Editor& editor, app::FileRequest request);

// The largest step of zoom at which `pixels` fit the view.
double fitting_zoom(const CanvasPainter& view, SizeF pixels);
// The painter for the canvas between `min` and `max`, after any panning and zooming with the mouse.
CanvasPainter navigate(Document& document, ImVec2 min, ImVec2 max, bool hovered, bool panning);

} // namespace gulch::ui
