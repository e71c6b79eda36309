#pragma once

#include <cstddef>
#include <string_view>

// Text carts come with LF, CRLF or CR line ends.
namespace gulch::carts {

// Where the line after the one at `start` begins.
inline std::size_t next_line(std::string_view text, std::size_t start) {
    const std::size_t end = text.find_first_of("\r\n", start);
    if (end == std::string_view::npos) return text.size();
    return end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
}

// That of the first line.
inline std::string_view newline_of(std::string_view text) {
    const std::string_view line = text.substr(0, next_line(text, 0));
    return line.ends_with("\r\n") ? "\r\n" : line.ends_with('\r') ? "\r" : "\n";
}

} // namespace gulch::carts
