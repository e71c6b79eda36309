#include "core/formats/engines/names.hpp"

#include "core/base/text.hpp"

#include <simdutf.h>

#include <algorithm>

namespace gulch::engines {
namespace {

bool is_control(unsigned char byte) {
    return byte < ' ' || byte == 0x7F;
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_word_letter(char letter) {
    return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

// `escape` spells a byte that cannot stand for itself, and gives nothing for one that can.
template <class Escape>
std::string literal(std::string_view text, const Escape& escape) {
    std::string result = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\')
            result += {'\\', letter};
        else if (letter == '\n')
            result += "\\n";
        else if (const std::string spelled = escape(static_cast<unsigned char>(letter)); !spelled.empty())
            result += spelled;
        else
            result += letter;
    }
    return result + '"';
}

} // namespace

std::string json_string(std::string_view text) {
    const bool is_utf8 = simdutf::validate_utf8(text.data(), text.size());
    return literal(text, [&](unsigned byte) {
        return is_control(byte) || (byte > 0x7F && !is_utf8) ? formatted("\\u{:04x}", byte) : "";
    });
}

std::string lua_string(std::string_view text) {
    return literal(text, [](unsigned byte) { return is_control(byte) ? formatted("\\{:03}", byte) : ""; });
}

std::string c_string(std::string_view text) {
    // A question mark could start a trigraph.
    return literal(text, [](unsigned byte) {
        return is_control(byte) || byte > 0x7F || byte == '?' ? formatted("\\{:03o}", byte) : "";
    });
}

std::string csv_field(std::string_view text) {
    if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
    std::string result = "\"";
    for (const char letter : text)
        result.append(letter == '"' ? 2 : 1, letter);
    return result + '"';
}

bool is_identifier(std::string_view text) {
    return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_word_letter);
}

std::string identifier(std::string_view text, std::string_view fallback) {
    std::string result;
    for (const char letter : text) {
        if (is_word_letter(letter) && letter != '_')
            result += letter;
        else if (!result.empty() && result.back() != '_')
            result += '_';
    }
    if (result.ends_with('_')) result.pop_back();
    if (result.empty()) return std::string(fallback);
    return is_digit(result.front()) ? formatted("{}_{}", fallback, result) : result;
}

std::string without(std::string_view text, std::string_view reserved) {
    std::string result(text);
    std::ranges::replace_if(result, [&](char letter) { return is_control(letter) || reserved.contains(letter); }, '_');
    return result;
}

std::string file_name_part(std::string_view text) {
    constexpr std::size_t max_bytes = 100;
    text = text.substr(0, max_bytes);
    return without(text.substr(0, simdutf::validate_utf8_with_errors(text.data(), text.size()).count), "<>:\"/\\|?*");
}

std::string UniqueNames::take(const std::string& wish) {
    const auto [known, is_new] = last_number_.try_emplace(lowered(wish), 1);
    if (is_new) return wish;
    while (true) {
        std::string name = formatted("{}_{}", wish, ++known->second);
        if (last_number_.try_emplace(lowered(name), 1).second) return name;
    }
}

} // namespace gulch::engines
