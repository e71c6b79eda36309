#include "editor/ui/shell/shell.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <ranges>

namespace gulch::ui {
namespace {

std::string full_title(const app::Action& action) {
    std::string place = action.id.starts_with("tool.") ? "Tool" : action.menu;
    if (const std::size_t slash = place.find('/'); slash != std::string::npos) place.replace(slash, 1, ": ");
    return place.empty() ? action.title : formatted("{}: {}", place, action.title);
}

bool has_every_word(const std::string& title, const std::string& query) {
    return std::ranges::all_of(std::views::split(query, ' '),
                               [&](const auto& word) { return title.contains(std::string_view(word)); });
}

// Every action that can run now, found by typing.
class Palette : public Dialog {
public:
    explicit Palette(Workbench& workbench) : workbench_(workbench) {}

    std::string title() const override { return "Commands"; }
    ImVec2 size() const override { return {560, 440}; }

    bool draw() override {
        if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (text_field("Search", query_, 0, "Type a command")) cursor_ = 0;

        const std::vector<const app::Action*> found = matches();
        const int step = ImGui::IsKeyPressed(ImGuiKey_DownArrow) - ImGui::IsKeyPressed(ImGuiKey_UpArrow);
        cursor_ = std::clamp(cursor_ + step, 0, std::max(0, static_cast<int>(found.size()) - 1));
        const app::Action* chosen = !found.empty() && dialog_key(ImGuiKey_Enter) ? found[cursor_] : nullptr;

        ImGui::BeginChild("matches", {}, 0, ImGuiWindowFlags_NoNav);
        if (found.empty()) empty_state("No command has that name.");
        for (const app::Action* action : found) {
            const bool current = action == found[cursor_];
            ImGui::PushID(action);
            if (selectable(full_title(*action), current, ImGuiSelectableFlags_NoAutoClosePopups)) chosen = action;
            ImGui::PopID();
            if (current && step != 0) ImGui::SetScrollHereY();
            if (action->shortcuts.empty()) continue;
            ImGui::SameLine();
            align_right(text_size(action->shortcuts.front()).x + px(4));
            text(action->shortcuts.front(), colour::quiet);
        }
        ImGui::EndChild();
        if (chosen) workbench_.run_later(chosen->id);
        return !chosen && !dialog_key(ImGuiKey_Escape);
    }

private:
    std::vector<const app::Action*> matches() const {
        const std::string query = lowered(trimmed(query_));
        std::vector<const app::Action*> actions = sorted_actions(workbench_.editor);
        std::erase_if(actions, [&](const app::Action* action) {
            return !has_every_word(lowered(full_title(*action)), query) ||
                   !is_enabled(*action, workbench_.editor.current());
        });
        std::ranges::stable_partition(
            actions, [&](const app::Action* action) { return lowered(action->title).starts_with(query); });
        return actions;
    }

    Workbench& workbench_;
    std::string query_;
    int cursor_ = 0;
};

class ShortcutPage : public Dialog {
public:
    explicit ShortcutPage(const Editor& editor) : editor_(editor) {}

    std::string title() const override { return "Keyboard and mouse"; }
    ImVec2 size() const override { return {640, 600}; }

    bool draw() override {
        ImGui::BeginChild("rows", {0, -ImGui::GetFrameHeightWithSpacing()});
        if (ImGui::BeginTable("shortcuts", 2, ImGuiTableFlags_RowBg)) {
            row("Zoom at the pointer", "Wheel");
            row("Pan", "Space+drag, middle drag");
            row("Scroll across, or up and down", "Shift+wheel, Alt+wheel");
            row("Cancel a stroke or a drag", "Escape");
            for (const app::Action* action : sorted_actions(editor_))
                if (!action->shortcuts.empty())
                    row(full_title(*action), action->shortcuts | std::views::join_with(std::string_view(", ")) |
                                                 std::ranges::to<std::string>());
            ImGui::EndTable();
        }
        ImGui::EndChild();
        align_right(button_width("Close"));
        return !button("Close") && !dialog_key(ImGuiKey_Escape) && !dialog_key(ImGuiKey_Enter);
    }

private:
    static void row(std::string_view what, std::string_view keys) {
        ImGui::TableNextColumn();
        clipped(what);
        ImGui::TableNextColumn();
        clipped(keys, colour::accent);
    }

    const Editor& editor_;
};

} // namespace

void add_palette(Workbench& workbench) {
    Editor& editor = workbench.editor;
    editor.add_action(
        {.id = "help.palette",
         .title = "Commands...",
         .menu = "Help",
         .order = 0,
         .shortcuts = {"Ctrl+Shift+P"},
         .icon = icon::magnifying_glass,
         .needs = Needs::nothing,
         .run = [&workbench](Document*) { workbench.open_dialog(std::make_unique<Palette>(workbench)); }});
    editor.add_action(
        {.id = "help.shortcuts",
         .title = "Keyboard and mouse",
         .menu = "Help",
         .order = 1,
         .shortcuts = {"F1"},
         .icon = icon::keyboard,
         .needs = Needs::nothing,
         .run = [&workbench](Document*) { workbench.open_dialog(std::make_unique<ShortcutPage>(workbench.editor)); }});
    editor.add_action({.id = "help.welcome",
                       .title = "Welcome and samples",
                       .menu = "Help",
                       .order = 100,
                       .icon = icon::house,
                       .run = [&editor](Document*) { editor.show_no_document(); }});
}

} // namespace gulch::ui
