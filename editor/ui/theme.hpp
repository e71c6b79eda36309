#pragma once

#include "core/base/colour.hpp"
#include "core/base/error.hpp"

#include <imgui.h>

namespace gulch::ui {

namespace colour {
inline constexpr Colour backdrop = rgb(0x141317); // Behind the canvas, and between panels.
inline constexpr Colour panel = rgb(0x1F1E24);
inline constexpr Colour raised = rgb(0x2C2B33);
inline constexpr Colour hovered = rgb(0x3A3943);
inline constexpr Colour text = rgb(0xE9E6E1);
inline constexpr Colour quiet = rgb(0x9B98A3);
inline constexpr Colour accent = rgb(0xF2A649);
inline constexpr Colour good = rgb(0x6FD08C);
inline constexpr Colour bad = rgb(0xFF6B5E);
inline constexpr Colour caution = rgb(0xF5CE5A);
inline constexpr Colour info = rgb(0x6CB6FF);
} // namespace colour

constexpr ImU32 packed(Colour c, float opacity = 1) {
    return IM_COL32(c.red, c.green, c.blue, static_cast<ImU32>(c.alpha * opacity));
}
ImVec4 to_vec4(Colour c, float opacity = 1);

// A length for this display: give every size in the UI through it.
float px(float length);
inline ImVec2 px(float x, float y) {
    return {px(x), px(y)};
}

// For ImGui::PushFont(bold_font(), 0).
ImFont* bold_font();

// The setting that holds the user's own scale.
inline constexpr const char* scale_setting = "interface size";

// Call these between frames.
Result<> load_fonts(const Path& folder);
void apply_theme(float scale);

} // namespace gulch::ui
