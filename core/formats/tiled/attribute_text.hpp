#pragma once

#include "core/formats/tiled/names.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// How each type of value is spelled in an attribute. parse() leaves `value` alone when it returns false.
namespace gulch::tiled {

bool parse(std::string_view text, std::string& value);
bool parse(std::string_view text, bool& value);
bool parse(std::string_view text, int& value);
bool parse(std::string_view text, double& value);
bool parse(std::string_view text, Gid& value);
bool parse(std::string_view text, Colour& value);
bool parse(std::string_view text, std::optional<Colour>& value);
bool parse(std::string_view text, std::vector<PointF>& value);
bool parse(std::string_view text, WangId& value);
template <TiledEnum Enum>
bool parse(std::string_view text, Enum& value) {
    const auto found = from_tiled_name<Enum>(text);
    if (found) value = *found;
    return found.has_value();
}

std::string spell(const std::string& value);
std::string spell(bool value);
std::string spell(int value);
// The fewest digits that read back as the same number.
std::string spell(double value);
std::string spell(Gid value);
std::string spell(Colour value);
std::string spell(const std::optional<Colour>& value);
std::string spell(const std::vector<PointF>& value);
std::string spell(const WangId& value);
template <TiledEnum Enum>
std::string spell(Enum value) {
    return std::string(tiled_name(value));
}

// Why `text` is no gid: "is not a number", or that it is out of range.
std::string_view gid_fault(std::string_view text);
// The start of a user's text in quotes, fit for a message.
std::string excerpt(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);
int count_line_ends(std::string_view text);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

} // namespace gulch::tiled
