#pragma once

// The parts of the window that every map has, a file each.

#include "editor/ui/workbench.hpp"

namespace gulch::ui {

inline constexpr const char* parallax_action = "view.parallax";

void add_features(Workbench& workbench);
void draw_window(Workbench& workbench);
void draw_menu_bar(Workbench& workbench);
float menu_bar_width();
void draw_map_tabs(Workbench& workbench);
void draw_tool_bar(Workbench& workbench);
void draw_strip(Workbench& workbench, Document& document);
void draw_canvas(Workbench& workbench, Document& document);
void draw_status_bar(Workbench& workbench);
void draw_welcome(Workbench& workbench);
void draw_dialogs(Workbench& workbench);
void draw_notices(Workbench& workbench);

void draw_dock(Workbench& workbench, Document& document, Dock dock);
// A button for each, on one line.
void draw_folded_docks(Workbench& workbench, Document& document);
float folded_docks_width(const Workbench& workbench, Document& document);

struct DropZone {
    Dock dock{};
    ImVec2 min;
    ImVec2 max;
};
// While a panel's tab is dragged it shows the zones, and then moves the panel to the first that the mouse is in.
void follow_dragged_tab(Workbench& workbench, std::span<const DropZone> zones);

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

// `steps` up or down the usual zooms, from any zoom.
double stepped_zoom(double zoom, int steps);
double zoom_step_below(double zoom);
// The largest step of zoom at which `pixels` fit the room.
double fitting_zoom(SizeF room, SizeF pixels);
// The largest zoom up to `most` at which a cell is a whole number of pixels; a whole zoom if that is nearly as large.
double filling_zoom(double most, int cell_side);
// The map's pixels, or some room for an empty one.
RectF pixels_to_frame(const Map& map);
app::View whole_view(const Map& map, SizeF room);
// Gives a map that has no view its first one, or fits it if that was asked for.
void frame_map(Document& document, SizeF room);
// The painter for the canvas between `min` and `max`, after any panning and zooming with the mouse.
CanvasPainter navigate(Document& document, ImVec2 min, ImVec2 max, bool hovered, bool panning);

} // namespace gulch::ui
