#include "core/render/scene/lettering.hpp"

#include "core/render/scene/stroke_font.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <ranges>
#include <string>
#include <string_view>

namespace gulch::render {
namespace {

// In the font's units.
constexpr double line_height = 16.3;
constexpr double ascent = 13;

std::u32string characters_of(std::string_view utf8) {
    std::u32string characters;
    for (const char letter : utf8) {
        const auto byte = static_cast<unsigned char>(letter);
        const int ones = std::countl_one(byte);
        if (ones == 1 && !characters.empty())
            characters.back() = characters.back() << 6 | (byte & 0x3FU);
        else
            characters.push_back(byte & (0x7FU >> ones));
    }
    return characters;
}

double width_of(std::u32string_view text) {
    double width = 0;
    for (const char32_t character : text)
        width += glyph_of(character).advance;
    return width;
}

// Breaks at line ends, and at spaces where a row would be wider than `room`.
std::vector<std::u32string_view> rows_of(std::u32string_view text, double room) {
    std::vector<std::u32string_view> rows;
    std::size_t start = 0, space = 0;
    double width = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == ' ') space = at;
        width += glyph_of(text[at]).advance;
        if (text[at] != '\n' && (width <= room || space <= start)) continue;
        const std::size_t end = text[at] == '\n' ? at : space;
        rows.push_back(text.substr(start, end - start));
        start = end + 1;
        width = width_of(text.substr(start, at + 1 - start));
    }
    rows.push_back(text.substr(start));
    return rows;
}

void add_row(std::vector<Line>& lines, const Text& text, std::u32string_view row, PointF start) {
    const double slant = text.italic ? 0.2 : 0;
    PointF pen = start;
    for (const char32_t character : row) {
        Glyph glyph = glyph_of(character);
        for (Line& line : glyph.lines) {
            for (PointF& point : line)
                point += pen - PointF{point.y * slant, 0};
            lines.push_back(std::move(line));
        }
        pen.x += glyph.advance;
    }
    if (text.underline) lines.push_back({start + PointF{0, 2}, pen + PointF{0, 2}});
    if (text.strikeout) lines.push_back({start - PointF{0, 4}, pen - PointF{0, 4}});
}

} // namespace

Figure lettering(const Text& text, SizeF box) {
    const double unit = std::max(1, text.pixel_size) / font_units_per_em;
    const SizeF room{box.width / unit, box.height / unit};
    const std::u32string characters = characters_of(text.content);
    const auto rows = rows_of(characters, text.wrap ? room.width : std::numeric_limits<double>::infinity());
    const double across = text.horizontal == HorizontalAlign::centre ? 0.5 : text.horizontal == HorizontalAlign::right;
    const double down = text.vertical == VerticalAlign::centre ? 0.5 : text.vertical == VerticalAlign::bottom;

    Figure figure{.width = unit * (text.bold ? 1.8 : 1.1), .colour = text.colour};
    double baseline = (room.height - line_height * static_cast<double>(rows.size())) * down + ascent;
    for (const std::u32string_view row : rows) {
        add_row(figure.lines, text, row, {(room.width - width_of(row)) * across, baseline});
        baseline += line_height;
    }
    for (PointF& point : figure.lines | std::views::join)
        point = point * unit;
    return figure;
}

} // namespace gulch::render
