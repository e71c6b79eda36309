#include "editor/ui/widgets.hpp"
#include "editor/ui/workbench.hpp"

namespace gulch::ui {

void add_interface_size(Workbench& workbench) {
    app::Settings& settings = workbench.editor.settings;
    for (const int percent : {100, 125, 150, 200}) {
        const double scale = percent / 100.0;
        workbench.editor.add_action(
            {.id = formatted("view.size_{}", percent),
             .title = formatted("{}%", percent),
             .menu = "View/Interface size",
             .order = 900,
             .needs = Needs::nothing,
             .run = [&settings, scale](Document*) { settings.set_number(scale_setting, scale); },
             .checked = [&settings, scale](Document*) { return settings.number(scale_setting, 1) == scale; }});
    }
}

} // namespace gulch::ui
