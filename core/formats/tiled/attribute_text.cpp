#include "core/formats/tiled/attribute_text.hpp"

#include "core/base/text.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>

namespace gulch::tiled {
namespace {

// Some exporters write whole numbers as "32.0".
std::optional<double> whole_number(std::string_view text, double lowest, double highest) {
    const auto number = parse_real(text);
    if (!number || *number < lowest || *number > highest || *number != std::floor(*number)) return std::nullopt;
    return number;
}

// Before 1.5, eight hex digits with the top edge last.
bool parse_packed_wang_id(std::string_view digits, WangId& value) {
    std::uint32_t bits = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16);
    if (error != std::errc{} || end != digits.data() + digits.size()) return false;
    for (std::size_t index = 0; index < value.size(); ++index)
        value[index] = (bits >> (4 * index)) & 15;
    return true;
}

} // namespace

bool parse(std::string_view text, std::string& value) {
    value = text;
    return true;
}

bool parse(std::string_view text, bool& value) {
    const std::string word = lowered(trimmed(text));
    const auto number = parse_integer(word);
    if (!number && word != "true" && word != "false") return false;
    value = number ? *number != 0 : word == "true";
    return true;
}

bool parse(std::string_view text, int& value) {
    const auto number = whole_number(text, -max_coordinate, max_coordinate);
    if (number) value = static_cast<int>(*number);
    return number.has_value();
}

bool parse(std::string_view text, double& value) {
    auto number = parse_real(text);
    if (!number) number = parse_real(replaced(text, ",", ".")); // Written under a locale with a decimal comma.
    if (number) value = *number;
    return number.has_value();
}

bool parse(std::string_view text, Gid& value) {
    const auto number = whole_number(text, 0, std::numeric_limits<std::uint32_t>::max());
    if (number) value.bits = static_cast<std::uint32_t>(*number);
    return number.has_value();
}

bool parse(std::string_view text, Colour& value) {
    // Tiled sees no colour without the "#".
    const auto colour = text.starts_with('#') ? parse_colour(text) : std::nullopt;
    if (colour) value = *colour;
    return colour.has_value();
}

bool parse(std::string_view text, std::optional<Colour>& value) {
    Colour colour;
    if (!parse(text, colour)) return false;
    value = colour;
    return true;
}

bool parse(std::string_view text, std::vector<PointF>& value) {
    std::vector<PointF> points;
    for (text = trimmed(text); !text.empty();) {
        const std::string_view pair = text.substr(0, text.find_first_of(" \t\r\n"));
        const std::size_t comma = pair.find(',');
        if (comma == std::string_view::npos) return false;
        const auto x = parse_real(pair.substr(0, comma)), y = parse_real(pair.substr(comma + 1));
        if (!x || !y) return false;
        points.push_back({*x, *y});
        text = trimmed(text.substr(pair.size()));
    }
    value = std::move(points);
    return true;
}

bool parse(std::string_view text, WangId& value) {
    if (text.starts_with("0x")) return parse_packed_wang_id(text.substr(2), value);
    const auto parts = split(text, ',');
    WangId id{};
    if (parts.size() != id.size()) return false;
    for (std::size_t index = 0; index < id.size(); ++index) {
        const auto colour = whole_number(parts[index], 0, 255);
        if (!colour) return false;
        id[index] = static_cast<std::uint8_t>(*colour);
    }
    value = id;
    return true;
}

std::string spell(const std::string& value) {
    return value;
}

std::string spell(bool value) {
    return value ? "1" : "0";
}

std::string spell(int value) {
    return std::to_string(value);
}

std::string spell(double value) {
    if (value == 0 || !std::isfinite(value)) return "0";
    const bool ordinary = std::abs(value) >= 1e-6 && std::abs(value) < 1e15;
    std::array<char, 48> digits{};
    const auto format = ordinary ? std::chars_format::fixed : std::chars_format::scientific;
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, format).ptr};
}

std::string spell(Gid value) {
    return std::to_string(value.bits);
}

std::string spell(Colour value) {
    return to_hex(value);
}

std::string spell(const std::optional<Colour>& value) {
    return value ? to_hex(*value) : "";
}

std::string spell(const std::vector<PointF>& value) {
    std::string text;
    for (const PointF point : value)
        text += (text.empty() ? "" : " ") + spell(point.x) + "," + spell(point.y);
    return text;
}

std::string spell(const WangId& value) {
    std::string text;
    for (const int colour : value)
        text += (text.empty() ? "" : ",") + spell(colour);
    return text;
}

std::string_view gid_fault(std::string_view text) {
    const auto number = parse_real(text);
    if (!number) return "is not a number";
    return *number == std::floor(*number) ? "is out of range: a gid is 0 to 4,294,967,295" : "is not a whole number";
}

std::string excerpt(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 40);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80)
        --length;
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, ' ');
    return '"' + shown + (length < text.size() ? "...\"" : "\"");
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        parts.push_back(text.substr(0, end));
    }
    return parts;
}

int count_line_ends(std::string_view text) {
    int count = 0;
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
        ++count;
    return count;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

} // namespace gulch::tiled
