#pragma once

#include "editor/ui/workbench.hpp"

namespace gulch::ui {

inline constexpr const char* templates_panel = "Templates";

// Makes the next click on the map place that template. With no map, it opens in a dialog to be edited.
void open_template(Workbench& workbench, const Path& file);
// For the picked template.
std::unique_ptr<Dialog> make_template_dialog(Workbench& workbench);
void add_templates_panel(Workbench& workbench);

} // namespace gulch::ui
