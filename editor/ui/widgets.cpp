#include "editor/ui/widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace gulch::ui {
namespace {

// ImGui takes a null end for "up to the first zero".
const char* first(std::string_view words) {
    return words.empty() ? "" : words.data();
}
const char* last(std::string_view words) {
    return first(words) + words.size();
}

// Draws one item whose id comes from `name`, and marks it.
template <class Draw>
bool named(std::string_view name, Draw&& draw) {
    ImGui::PushID(first(name), last(name));
    const bool changed = draw();
    ImGui::PopID();
    mark(name);
    return changed;
}

std::string cut_to(std::string_view words, float width) {
    const std::string_view line = words.substr(0, words.find('\n'));
    if (line.size() == words.size() && text_size(line).x <= width) return std::string(line);
    const char* rest = nullptr;
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(1.0F, width - text_size("…").x), 0, first(line),
                                    last(line), &rest);
    return std::string(first(line), rest) + "…";
}

ImVec2 button_size(std::string_view shown) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    return {text_size(shown).x + 2 * padding.x, ImGui::GetFrameHeight()};
}

bool styled_button(std::string_view name, std::string_view shown, Emphasis emphasis, ImVec2 size) {
    const ImVec4* usual = ImGui::GetStyle().Colors;
    ImVec4 fill = usual[ImGuiCol_Button], hover = usual[ImGuiCol_ButtonHovered];
    Colour tint = colour::text;
    if (emphasis == Emphasis::primary) {
        fill = to_vec4(colour::accent);
        hover = to_vec4(rgb(0xFFBC66));
        tint = colour::backdrop;
    } else if (emphasis == Emphasis::lit) {
        fill = to_vec4(colour::accent, 0.2F);
        hover = to_vec4(colour::accent, 0.3F);
        tint = colour::accent;
    } else if (emphasis == Emphasis::flat) {
        fill.w = 0;
    }
    ImGui::PushStyleColor(ImGuiCol_Button, fill);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, hover);
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, hover);
    const bool pressed = named(name, [&] { return ImGui::Button("##button", size); });
    ImGui::PopStyleColor(3);
    if (!ImGui::IsItemVisible()) return pressed;
    const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    const std::string fitting = cut_to(shown, box.GetWidth());
    const ImVec2 extent = text_size(fitting), centre = box.GetCenter();
    draw_text({centre.x - extent.x / 2, centre.y - extent.y / 2}, fitting, tint);
    return pressed;
}

} // namespace

std::string with_icon(std::string_view glyph, std::string_view label) {
    return formatted("{}{}{}", glyph, glyph.empty() || label.empty() ? "" : "  ", label);
}

ImVec2 text_size(std::string_view words) {
    return ImGui::CalcTextSize(first(words), last(words));
}

void draw_text(ImVec2 position, std::string_view words, Colour tint) {
    ImGui::GetWindowDrawList()->AddText(ImFloor(position), ImGui::GetColorU32(packed(tint)), first(words), last(words));
}

void text(std::string_view words, Colour tint) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(tint));
    ImGui::TextUnformatted(first(words), last(words));
    ImGui::PopStyleColor();
    mark(words);
}

void wrapped(std::string_view words, Colour tint) {
    ImGui::PushTextWrapPos(0);
    text(words, tint);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view words, float size, Colour tint) {
    ImGui::PushFont(bold_font(), size);
    text(words, tint);
    ImGui::PopFont();
}

void clipped(std::string_view words, Colour tint, float width) {
    const std::string shown = cut_to(words, width > 0 ? width : ImGui::GetContentRegionAvail().x);
    text(shown, tint);
    if (shown == words) return;
    mark(words);
    tooltip(words);
}

void empty_state(std::string_view words) {
    const ImVec2 room = ImGui::GetContentRegionAvail(), start = ImGui::GetCursorPos();
    const float width = std::min(room.x, px(420));
    const ImVec2 extent = ImGui::CalcTextSize(first(words), last(words), false, width);
    ImGui::SetCursorPos(
        {start.x + (room.x - extent.x) / 2, start.y + std::clamp((room.y - extent.y) / 2, 0.0F, px(48))});
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + extent.x + 1);
    text(words, colour::quiet);
    ImGui::PopTextWrapPos();
}

void tooltip(std::string_view words, std::string_view shortcut) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip | ImGuiHoveredFlags_AllowWhenDisabled) ||
        !ImGui::BeginTooltip())
        return;
    ImGui::PushTextWrapPos(px(420));
    text(words);
    ImGui::PopTextWrapPos();
    if (!shortcut.empty()) {
        ImGui::SameLine(0, px(12));
        text(shortcut, colour::quiet);
    }
    ImGui::EndTooltip();
}

float button_width(std::string_view label, std::string_view glyph) {
    return button_size(with_icon(glyph, label)).x;
}

bool button(std::string_view label, std::string_view glyph, Emphasis emphasis, ImVec2 size) {
    const std::string shown = with_icon(glyph, label);
    const ImVec2 natural = button_size(shown);
    return styled_button(label, shown, emphasis, {size.x == 0 ? natural.x : size.x, size.y == 0 ? natural.y : size.y});
}

bool icon_button(std::string_view glyph, std::string_view name, bool lit, std::string_view shortcut, float side) {
    if (side == 0) side = ImGui::GetFrameHeight();
    const bool pressed = styled_button(name, glyph, lit ? Emphasis::lit : Emphasis::flat, {side, side});
    tooltip(name, shortcut);
    return pressed;
}

bool selectable(std::string_view label, bool selected, ImGuiSelectableFlags flags, std::string_view glyph) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float room = ImGui::GetContentRegionAvail().x,
                baseline = ImGui::GetCurrentWindowRead()->DC.CurrLineTextBaseOffset;
    const bool pressed = named(label, [&] { return ImGui::Selectable("##row", selected, flags); });
    if (ImGui::IsItemVisible()) draw_text({start.x, start.y + baseline}, cut_to(with_icon(glyph, label), room));
    return pressed;
}

bool menu_item(std::string_view label, std::string_view glyph, std::string_view shortcut, bool checked, bool enabled) {
    // A zero-width space keeps ImGui from reading "##" as the start of an id.
    std::string shown(label);
    for (std::size_t at = shown.find("##"); at != std::string::npos; at = shown.find("##", at))
        shown.insert(at + 1, "\u200B");
    const Disabled scope(!enabled);
    const std::string picture(glyph.empty() ? " " : glyph), keys(shortcut);
    return named(label, [&] { return ImGui::MenuItemEx(shown.c_str(), picture.c_str(), keys.c_str(), checked); });
}

bool checkbox(const char* label, bool& value) {
    // An empty box is too faint without one.
    ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 1);
    const bool changed = named(label, [&] { return ImGui::Checkbox(label, &value); });
    ImGui::PopStyleVar();
    return changed;
}

void field_label(std::string_view label, float width) {
    if (width == 0) width = std::min(px(130), ImGui::GetContentRegionAvail().x * 0.42F);
    const float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    clipped(label, colour::quiet, width - px(4));
    ImGui::SameLine();
    ImGui::SetCursorPosX(start + width);
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool text_field(std::string_view name, std::string& value, ImGuiInputTextFlags flags, std::string_view hint) {
    return named(name, [&] { return ImGui::InputTextWithHint("##text", std::string(hint).c_str(), &value, flags); });
}

bool int_field(std::string_view name, int& value, int low, int high) {
    if (!named(name, [&] { return ImGui::InputInt("##int", &value, 0, 0); })) return false;
    value = std::clamp(value, low, high);
    return true;
}

bool real_field(std::string_view name, double& value, double low, double high) {
    std::string typed = formatted("{:g}", value);
    if (!text_field(name, typed, ImGuiInputTextFlags_AutoSelectAll)) return false;
    std::ranges::replace(typed, ',', '.');
    const std::optional<double> parsed = parse_real(typed);
    if (parsed) value = std::clamp(*parsed, low, high);
    return parsed.has_value();
}

bool choice(std::string_view name, int& index, std::span<const std::string_view> options) {
    const ImVec2 start = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
    const float width = ImGui::CalcItemWidth();
    const int before = index;
    named(name, [&] {
        if (!ImGui::BeginCombo("##choice", "", ImGuiComboFlags_HeightLarge)) return false;
        for (int option = 0; option < std::ssize(options); ++option) {
            ImGui::PushID(option);
            if (selectable(options[option], option == index)) index = option;
            ImGui::PopID();
        }
        ImGui::EndCombo();
        return false;
    });
    if (index >= 0 && index < std::ssize(options))
        draw_text({start.x + padding.x, start.y + padding.y},
                  cut_to(options[index], width - ImGui::GetFrameHeight() - padding.x));
    return index != before;
}

void same_line_if_fits(float width) {
    const float end = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    if (ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + width <= end) ImGui::SameLine();
}

void align_right(float width) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

bool dialog_key(ImGuiKey key) {
    const bool on_top = GImGui->OpenPopupStack.Size == GImGui->BeginPopupStack.Size;
    const bool pressed =
        ImGui::IsKeyPressed(key, false) || (key == ImGuiKey_Enter && ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false));
    // Enter on a button that the keyboard moved to belongs to that button.
    const bool taken = key == ImGuiKey_Enter && GImGui->NavCursorVisible && GImGui->NavActivateId != 0;
    return on_top && pressed && !taken && !ImGui::IsWindowAppearing();
}

Answer dialog_buttons(std::string_view accept_label, bool can_accept) {
    const float cancel_width = px(84), accept_width = std::max(px(84), button_width(accept_label));
    ImGui::Spacing();
    align_right(cancel_width + accept_width + ImGui::GetStyle().ItemSpacing.x);
    const bool cancelled = button("Cancel", {}, Emphasis::normal, {cancel_width, 0}) || dialog_key(ImGuiKey_Escape);
    ImGui::SameLine();
    const Disabled scope(!can_accept);
    const bool accepted =
        button(accept_label, {}, Emphasis::primary, {accept_width, 0}) || (can_accept && dialog_key(ImGuiKey_Enter));
    if (cancelled) return Answer::cancel;
    return accepted ? Answer::accept : Answer::none;
}

} // namespace gulch::ui
