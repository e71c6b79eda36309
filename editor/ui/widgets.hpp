#pragma once

// The editor's look, as small calls. Each takes its text literally, so "%" and "##" in a user's names stay text, and
// each can be found by that text in a UI test. Rows that repeat a label need ImGui::PushID.

#include "core/base/text.hpp"
#include "editor/app/icons.hpp"
#include "editor/ui/probe.hpp"
#include "editor/ui/theme.hpp"

#include <imgui.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace gulch::ui {

void text(std::string_view words, Colour tint = colour::text);
void wrapped(std::string_view words, Colour tint = colour::text);
void heading(std::string_view words, float size = 0, Colour tint = colour::text);
// One line, cut with "..." to `width` (0 for all the room there is), with the whole as a tooltip.
void clipped(std::string_view words, Colour tint = colour::text, float width = 0);
// A quiet message in the middle of a panel that has nothing to show.
void empty_state(std::string_view words);
// For the item just drawn, enabled or not.
void tooltip(std::string_view words, std::string_view shortcut = {});

// "icon  label"
std::string with_icon(std::string_view glyph, std::string_view label);
ImVec2 text_size(std::string_view words);
void draw_text(ImVec2 position, std::string_view words, Colour tint = colour::text);

enum class Emphasis { normal, primary, flat, lit };
// Tests find it by `label` alone.
bool button(std::string_view label, std::string_view glyph = {}, Emphasis emphasis = Emphasis::normal,
            ImVec2 size = {});
float button_width(std::string_view label, std::string_view glyph = {});
// Square and flat. `name` is its tooltip.
bool icon_button(std::string_view glyph, std::string_view name, bool lit = false, std::string_view shortcut = {},
                 float side = 0);
bool selectable(std::string_view label, bool selected, ImGuiSelectableFlags flags = 0, std::string_view glyph = {});
bool menu_item(std::string_view label, std::string_view glyph = {}, std::string_view shortcut = {},
               bool checked = false, bool enabled = true);
// `label` is one of ours, shown beside the box.
bool checkbox(const char* label, bool& value);

// Fields show no label of their own: `name` is their id and what tests call them. Put field_label before one.
// It starts a row, and gives the next item the rest of the width.
void field_label(std::string_view label, float width = 0);
bool text_field(std::string_view name, std::string& value, ImGuiInputTextFlags flags = 0, std::string_view hint = {});
bool int_field(std::string_view name, int& value, int low, int high);
bool real_field(std::string_view name, double& value, double low, double high);
bool choice(std::string_view name, int& index, std::span<const std::string_view> options);
template <class Enum>
bool enum_choice(std::string_view name, Enum& value, std::span<const std::string_view> options) {
    int index = static_cast<int>(value);
    if (!choice(name, index, options)) return false;
    value = static_cast<Enum>(index);
    return true;
}

// Continues the line if `width` more fits on it.
void same_line_if_fits(float width);
// Moves so that `width` ends at the right edge.
void align_right(float width);

enum class Answer { none, accept, cancel };
// A dialog's last row. Enter accepts and Escape cancels.
Answer dialog_buttons(std::string_view accept_label, bool can_accept = true);
// Whether this key is meant for the dialog being drawn, not for a popup or another dialog above it.
bool dialog_key(ImGuiKey key);

// Greys out what is drawn while it lives.
class Disabled {
public:
    explicit Disabled(bool disabled) { ImGui::BeginDisabled(disabled); }
    Disabled(const Disabled&) = delete;
    Disabled& operator=(const Disabled&) = delete;
    ~Disabled() { ImGui::EndDisabled(); }
};

} // namespace gulch::ui
