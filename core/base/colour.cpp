#include "core/base/colour.hpp"

#include "core/base/text.hpp"

#include <charconv>

namespace gulch {

std::optional<Colour> parse_colour(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('#')) text.remove_prefix(1);
    std::uint32_t bits = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), bits, 16);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    switch (text.size()) {
    case 3: return rgb(((bits & 0xF00) << 8 | (bits & 0xF0) << 4 | (bits & 0xF)) * 0x11);
    case 6: return rgb(bits);
    case 8: return rgb(bits, static_cast<std::uint8_t>(bits >> 24));
    default: return std::nullopt;
    }
}

std::string to_hex(Colour colour) {
    const std::string text = to_hex_with_alpha(colour);
    return colour.alpha == 255 ? "#" + text.substr(3) : text;
}

std::string to_hex_with_alpha(Colour colour) {
    return formatted("#{:02x}{:02x}{:02x}{:02x}", colour.alpha, colour.red, colour.green, colour.blue);
}

} // namespace gulch
