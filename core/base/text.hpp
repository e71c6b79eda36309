#pragma once

#include <cstdint>
#include <format>
#include <optional>
#include <string>
#include <string_view>

namespace gulch {

std::string format_arguments(std::string_view pattern, std::format_args arguments);

// std::format, with its machinery compiled once instead of in every file.
template <class... Args>
std::string formatted(std::format_string<const Args&...> pattern, const Args&... args) {
    return format_arguments(pattern.get(), std::make_format_args(args...));
}

std::string_view trimmed(std::string_view text);
// ASCII letters only.
std::string lowered(std::string_view text);
// 3375 gives "3,375".
std::string with_commas(std::uint64_t number);
// "1 cell", "2,000 cells".
std::string count_of(std::uint64_t number, std::string_view noun);

// The whole text, less surrounding spaces, as a number, whatever the locale. Infinity and NaN are not numbers.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);

} // namespace gulch
