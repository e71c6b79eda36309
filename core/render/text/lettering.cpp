#include "core/render/text/lettering.hpp"

#include "core/render/pixels/kernels.hpp"

#include <simdutf.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <string>
#include <string_view>

namespace gulch::render {
namespace {

std::u32string characters_of(std::string_view utf8) {
    std::u32string characters(utf8.size(), 0);
    characters.resize(simdutf::convert_utf8_to_utf32(utf8.data(), utf8.size(), characters.data()));
    std::erase(characters, U'\r');
    std::ranges::replace(characters, U'\t', U' ');
    return characters;
}

// Chinese and Japanese have no spaces, and break before nearly any letter.
bool may_begin_a_row(char32_t before, char32_t character) {
    return before == ' ' || (character >= 0x3041 && character <= 0x9FFF);
}

// Breaks between words where a row would be wider than `room`, and inside a word that is wider by itself.
void add_wrapped(std::vector<ShapedLine>& rows, std::u32string_view paragraph, const Text& text, double room) {
    const std::vector<double> advances = shape_line(paragraph, text).advances;
    std::size_t start = 0;
    do {
        std::size_t end = start, word = start;
        for (double width = 0; end < paragraph.size(); ++end) {
            if (end > start && may_begin_a_row(paragraph[end - 1], paragraph[end])) word = end;
            width += advances[end];
            if (width > room && end > start && advances[end] > 0 && paragraph[end] != ' ') break;
        }
        if (end < paragraph.size() && word > start) end = word;
        const std::u32string_view row = paragraph.substr(start, end - start);
        rows.push_back(shape_line(row.substr(0, row.find_last_not_of(U' ') + 1), text));
        start = end;
    } while (start < paragraph.size());
}

std::vector<ShapedLine> rows_of(const Text& text, double room) {
    const std::u32string characters = characters_of(text.content);
    std::vector<ShapedLine> rows;
    for (const auto paragraph : std::views::split(characters, U'\n')) {
        if (text.wrap)
            add_wrapped(rows, std::u32string_view(paragraph), text, room);
        else
            rows.push_back(shape_line(std::u32string_view(paragraph), text));
    }
    return rows;
}

} // namespace

Lettering lay_out(const Text& text, SizeF box) {
    const double across = text.horizontal == HorizontalAlign::centre ? 0.5 : text.horizontal == HorizontalAlign::right;
    const double down = text.vertical == VerticalAlign::centre ? 0.5 : text.vertical == VerticalAlign::bottom;
    const double rule = std::max(1.0, std::round(text.pixel_size / 16.0));
    std::vector<ShapedLine> rows = rows_of(text, box.width);
    Lettering lettering{.colour = text.colour};
    for (auto [index, row] : std::views::enumerate(rows)) {
        if (text.underline) row.glyphs.push_back(Glyph::box({0, rule, row.width, rule}));
        if (text.strikeout) row.glyphs.push_back(Glyph::box({0, -std::round(row.ascent / 3), row.width, rule}));
        const double height = std::ceil(row.ascent + row.descent);
        const double top = (box.height - height * static_cast<double>(rows.size())) * down;
        const PointF start{(box.width - row.width) * across,
                           std::round(top + height * static_cast<double>(index) + row.ascent)};
        for (Glyph& glyph : row.glyphs) {
            for (PointF& point : glyph.points)
                point += start;
            if (!glyph.points.empty()) lettering.glyphs.push_back(std::move(glyph));
        }
    }
    return lettering;
}

Rect Lettering::bounds() const {
    Rect all;
    for (const Glyph& glyph : glyphs)
        all = all.united(glyph.bounds());
    return all;
}

void Lettering::draw(const Target& target) const {
    for (const Glyph& glyph : glyphs) {
        const Rect part = glyph.bounds().intersected(target.area());
        if (part.empty()) continue;
        Image ink(part.size());
        std::ranges::transform(glyph.coverage(part), ink.pixels().begin(), [&](std::uint8_t share) {
            return to_pixel(
                {colour.red, colour.green, colour.blue, static_cast<std::uint8_t>(colour.alpha * share / 255)});
        });
        blend_pixels(target.view(part), ink.view(), target.blend);
    }
}

} // namespace gulch::render
