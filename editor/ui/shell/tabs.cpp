#include "editor/app/saving.hpp"
#include "editor/ui/shell/shell.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::ui {
namespace {

// With as many of its folders as tell it from the other open files of that name.
std::string distinct_title(const Editor& editor, const Document& document) {
    const Path& file = document.file();
    std::ptrdiff_t shared = 0;
    for (const auto& other : editor.documents()) {
        if (other.get() == &document || other->title() != document.title()) continue;
        const std::vector<Path> mine(file.begin(), file.end()), theirs(other->file().begin(), other->file().end());
        shared = std::max(shared, std::mismatch(mine.rbegin(), mine.rend(), theirs.rbegin(), theirs.rend()).first -
                                      mine.rbegin());
    }
    std::string title = document.title();
    for (Path folder = file.parent_path(); shared-- > 0; folder = folder.parent_path())
        title = formatted("{}/{}", to_utf8(folder.filename()), title);
    return title;
}

std::string label_of(const Editor& editor, const Document& document) {
    return distinct_title(editor, document) + (document.dirty() ? " •" : "");
}

// For when the tabs do not all fit. Null unless one is chosen.
std::shared_ptr<Document> draw_list_of_tabs(Editor& editor) {
    ImGui::SameLine(0, 0);
    if (icon_button(icon::chevron_down, "All open files", false, {}, tab_height())) ImGui::OpenPopup("open files");
    ImGui::SetNextWindowPos(ImGui::GetItemRectMax(), ImGuiCond_Always, {1, 0});
    if (!ImGui::BeginPopup("open files")) return nullptr;
    std::shared_ptr<Document> chosen;
    for (const auto& document : editor.documents()) {
        ImGui::PushID(document.get());
        if (menu_item(label_of(editor, *document), {}, {}, document.get() == editor.current())) chosen = document;
        ImGui::PopID();
    }
    ImGui::EndPopup();
    return chosen;
}

} // namespace

float tab_height() {
    return ImGui::GetFrameHeight() + px(6);
}

void begin_tabs(float spare) {
    ImGui::BeginChild("tabs", {-spare, tab_height()}, 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    if (ImGui::IsWindowHovered()) ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseWheel * px(60));
}

void end_tabs() {
    ImGui::EndChild();
}

bool tab(std::string_view label, bool selected, float extra) {
    const ImVec2 extent = text_size(label);
    ImGui::SetNextItemAllowOverlap();
    const bool pressed = ImGui::InvisibleButton("tab", {extent.x + px(18) + extra, tab_height()});
    const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (selected) {
        list.AddRectFilled(min, max, packed(colour::panel), px(5), ImDrawFlags_RoundCornersTop);
        list.AddRectFilled({min.x + px(4), min.y}, {max.x - px(4), min.y + px(2)}, packed(colour::accent));
    }
    const bool lit = selected || ImGui::IsItemHovered();
    draw_text({min.x + px(9) + std::floor(std::min(extra, 0.0F) / 2), min.y + (tab_height() - extent.y) / 2 + px(1)},
              label, lit ? colour::text : colour::quiet);

    // A tab that has just come to the front scrolls into sight.
    const ImGuiID key = ImGui::GetID("was selected");
    if (selected && !ImGui::GetStateStorage()->GetBool(key)) ImGui::SetScrollHereX(1);
    ImGui::GetStateStorage()->SetBool(key, selected && ImGui::GetItemRectMax().x <=
                                                           ImGui::GetWindowPos().x + ImGui::GetWindowWidth() + 1);
    ImGui::SameLine(0, 0);
    return pressed;
}

void draw_map_tabs(Workbench& workbench) {
    Editor& editor = workbench.editor;
    std::shared_ptr<Document> chosen, closed;
    const float side = px(20);
    float width = 0;
    for (const auto& document : editor.documents())
        width += text_size(label_of(editor, *document)).x + px(18) + side;
    const bool overflows = width > ImGui::GetContentRegionAvail().x;
    begin_tabs(overflows ? tab_height() : 0);
    for (const auto& document : editor.documents()) {
        ImGui::PushID(document.get());
        if (tab(label_of(editor, *document), document.get() == editor.current(), side)) chosen = document;
        mark(distinct_title(editor, *document));
        tooltip(document->file().empty() ? "Not saved yet" : to_utf8(document->file()));
        if (ImGui::IsItemClicked(ImGuiMouseButton_Middle)) closed = document;

        const ImVec2 next = ImGui::GetCursorScreenPos();
        ImGui::SetCursorScreenPos({next.x - side - px(4), next.y + (tab_height() - side) / 2 + px(1)});
        if (icon_button(icon::xmark, "Close " + document->title(), false, {}, side)) closed = document;
        ImGui::SetCursorScreenPos(next);
        ImGui::Dummy({0, 0});
        ImGui::SameLine(0, 0);
        ImGui::PopID();
    }
    end_tabs();
    if (const auto listed = overflows ? draw_list_of_tabs(editor) : nullptr) chosen = listed;
    if (chosen) editor.make_current(*chosen);
    if (closed) close_document(editor, *closed);
    if (chosen || closed) workbench.request_frame();
}

} // namespace gulch::ui
