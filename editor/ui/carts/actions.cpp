#include "core/formats/carts/import.hpp"
#include "core/formats/carts/link.hpp"
#include "editor/app/carts/following.hpp"
#include "editor/ui/carts/flag_fields.hpp"
#include "editor/ui/carts/import_dialog.hpp"
#include "editor/ui/widgets.hpp"

#include <memory>
#include <utility>

namespace gulch::ui {
namespace {

class FlagsDialog : public Dialog {
public:
    FlagsDialog(Editor& editor, Document& document, carts::Link link)
        : editor_(editor), document_(document.shared_from_this()), link_(std::move(link)) {}

    std::string title() const override { return "Kinds from sprite flags"; }

    bool draw() override {
        wrapped("Each tile whose top left sprite has a flag gets that flag's kind.", colour::quiet);
        flag_fields(link_.cut.kinds, link_.base);
        const Answer answer = dialog_buttons("Give kinds");
        if (answer != Answer::accept) return answer == Answer::none;
        return !editor_.edit(*document_, "Kinds from sprite flags",
                             [&](Map& map) { return carts::assign_kinds(map, link_.cut.kinds); });
    }

private:
    Editor& editor_;
    std::shared_ptr<Document> document_;
    carts::Link link_;
};

void ask_for_flag_kinds(Workbench& workbench, Document& document) {
    const auto link = carts::read_link(document.map());
    if (!link) return workbench.editor.alert("Could not read the cart's flags", link.error());
    if (const auto& found = *link)
        workbench.open_dialog(std::make_unique<FlagsDialog>(workbench.editor, document, *found));
}

} // namespace

void add_carts_actions(Workbench& workbench) {
    Editor& editor = workbench.editor;
    app::watch_carts(editor);
    for (const Format& format : all_formats())
        if (format.merges)
            editor.openers.push_back({{format.extensions.begin(), format.extensions.end()},
                                      [&workbench](const Path& file) { open_cart(workbench, file); }});
    const auto has_cart = [](Document* document) { return !carts::cart_of(document->map()).empty(); };
    editor.add_action({.id = "cart.flags",
                       .title = "Kinds from sprite flags...",
                       .menu = "Map",
                       .order = 400,
                       .icon = icon::flag,
                       .run = [&workbench](Document* document) { ask_for_flag_kinds(workbench, *document); },
                       .enabled = has_cart});
    editor.add_action({.id = "cart.take_changes",
                       .title = "Take the cart's changes",
                       .menu = "Map",
                       .order = 410,
                       .icon = icon::file_import,
                       .run = [&editor](Document* document) { app::take_cart_changes(editor, *document); },
                       .enabled = has_cart});
}

} // namespace gulch::ui
