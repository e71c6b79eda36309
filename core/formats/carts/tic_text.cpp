#include "core/formats/carts/tic_text.hpp"

#include "core/base/text.hpp"
#include "core/formats/carts/lines.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <span>
#include <vector>

namespace gulch::carts {
namespace {

constexpr std::array<std::string_view, 4> comments{"--", "//", "#", ";;"};
// In the order in which the console writes them.
constexpr std::array<std::string_view, 10> section_names{"TILES",    "SPRITES", "MAP",   "WAVES",  "SFX",
                                                         "PATTERNS", "TRACKS",  "FLAGS", "SCREEN", "PALETTE"};

struct Line {
    std::size_t start = 0;
    std::size_t end = 0; // Past its line end.
    int number = 0;
    std::string_view comment;
    std::string_view words; // After the comment's sign.
};

std::vector<Line> comment_lines(std::string_view text) {
    std::vector<Line> lines;
    int number = 1;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end, ++number) {
        end = next_line(text, start);
        const std::string_view line = text.substr(start, end - start);
        for (const std::string_view comment : comments)
            if (line.starts_with(comment))
                lines.push_back({start, end, number, comment, trimmed(line.substr(comment.size()))});
    }
    return lines;
}

// From the opening line to the closing one. Empty if there is no such section; an error if it is not closed.
Result<std::span<const Line>> find_section(std::span<const Line> lines, std::string_view name) {
    const std::string opening = formatted("<{}>", name), closing = formatted("</{}>", name);
    const auto first = std::ranges::find(lines, opening, &Line::words);
    if (first == lines.end()) return {};
    const auto last = std::ranges::find(first, lines.end(), closing, &Line::words);
    if (last == lines.end()) return fail(formatted("this {} has no {}", opening, closing), {}, first->number);
    return std::span(first, last + 1);
}

// The first whole section among `names`.
std::span<const Line> first_of(std::span<const Line> lines, std::span<const std::string_view> names) {
    for (const std::string_view name : names)
        if (const auto found = find_section(lines, name); found && !found->empty()) return *found;
    return {};
}

int shift_of(const TextSection& section, std::size_t digit) {
    return (digit % 2 == 0) == section.low_digit_first ? 0 : 4;
}

Result<> read_row(const Line& line, const TextSection& section, Bytes& content) {
    const std::size_t colon = line.words.find(':');
    const auto row = colon == std::string_view::npos ? std::nullopt : parse_integer(line.words.substr(0, colon));
    if (!row || *row < 0)
        return fail(formatted("this line of <{}> does not begin with a row's number, such as 003:", section.name), {},
                    line.number);
    if (static_cast<std::size_t>(*row) >= content.size() / section.row_bytes) return {};
    const std::span bytes = std::span(content).subspan(*row * section.row_bytes, section.row_bytes);
    std::ranges::fill(bytes, 0);
    const std::string_view digits = line.words.substr(colon + 1, section.row_bytes * 2);
    for (std::size_t digit = 0; digit < digits.size(); ++digit) {
        unsigned value = 0;
        if (std::from_chars(&digits[digit], &digits[digit] + 1, value, 16).ec != std::errc())
            return fail(
                formatted("this <{}> line holds {:?}, which is not a hexadecimal digit", section.name, digits[digit]),
                {}, line.number);
        bytes[digit / 2] |= static_cast<std::uint8_t>(value << shift_of(section, digit));
    }
    return {};
}

std::string rows_of(const TextSection& section, const Bytes& content, std::string_view comment,
                    std::string_view newline) {
    std::string rows;
    for (std::size_t row = 0; row < content.size() / section.row_bytes; ++row) {
        const std::span bytes = std::span(content).subspan(row * section.row_bytes, section.row_bytes);
        if (std::ranges::max(bytes) == 0) continue;
        rows += formatted("{} {:03}:", comment, row);
        for (std::size_t digit = 0; digit < bytes.size() * 2; ++digit)
            rows += "0123456789abcdef"[bytes[digit / 2] >> shift_of(section, digit) & 15];
        rows += newline;
    }
    return rows;
}

} // namespace

bool has_text_sections(std::string_view text) {
    return text.contains(" </") && !first_of(comment_lines(text), section_names).empty();
}

Result<Bytes> read_section(std::string_view text, const TextSection& section, std::size_t size) {
    const std::vector<Line> lines = comment_lines(text);
    GULCH_LET(found, find_section(lines, section.name));
    Bytes content(size);
    for (std::size_t index = 1; index + 1 < found.size(); ++index)
        GULCH_TRY(read_row(found[index], section, content));
    return content;
}

Result<std::string> with_section(std::string_view text, const TextSection& section, const Bytes& content) {
    const std::vector<Line> lines = comment_lines(text);
    GULCH_LET(found, find_section(lines, section.name));
    const std::span any = found.empty() ? first_of(lines, section_names) : found;
    if (any.empty()) return fail("this is not a TIC-80 cart");
    const std::string_view comment = any.front().comment, newline = newline_of(text);
    const std::string rows = rows_of(section, content, comment, newline);
    std::string result(text);
    if (!found.empty()) return result.replace(found.front().end, found.back().start - found.front().end, rows);

    const std::span later = first_of(lines, {std::ranges::find(section_names, section.name), section_names.end()});
    if (later.empty() && !text.ends_with(newline)) result += newline;
    return result.insert(later.empty() ? result.size() : later.front().start,
                         formatted("{0} <{1}>{2}{3}{0} </{1}>{2}{2}", comment, section.name, newline, rows));
}

} // namespace gulch::carts
