#pragma once

#include "core/base/colour.hpp"
#include "core/map/file_ref.hpp"
#include "editor/ui/widgets.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>

// The inputs of the property panel. Each takes the name that tests know it by, and is true if its value changed.
namespace gulch::ui::fields {

bool line(std::string_view name, std::string& value);
// Wraps its text, and grows with it. Enter ends it, and Ctrl+Enter starts a line.
bool paragraph(std::string_view name, std::string& value);
bool flag(std::string_view name, bool& value);
bool real(std::string_view name, double& value);
bool percent(std::string_view name, double& value);
// A swatch and its hex digits. Clearing the digits clears the colour.
bool maybe_colour(std::string_view name, std::optional<Colour>& value);
bool colour(std::string_view name, Colour& value);

inline auto whole(int low, int high) {
    return [=](std::string_view name, int& value) { return int_field(name, value, low, high); };
}
inline auto real_between(double low, double high) {
    return [=](std::string_view name, double& value) { return real_field(name, value, low, high); };
}
// For an enumeration, or a bool with two titles.
inline auto one_of(std::span<const std::string_view> titles) {
    return [=](std::string_view name, auto& value) { return enum_choice(name, value, titles); };
}

// The next item's width, less room for a square button after it.
void leave_room_for_button();
// The title of a group of rows.
void section(std::string_view title);
// Starts a row. `differs` marks a value that the picked things do not share.
void row_label(std::string_view label, bool differs = false, Colour tint = ui::colour::quiet);
// A row that only informs.
void fact(std::string_view label, std::string_view value);
// A row with an image's name, and a button that is true when pressed.
bool image_row(const ImageRef& image);

} // namespace gulch::ui::fields
