#include "core/render/scene/stroke_font.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace gulch::render {
namespace {

// A letter is strokes with spaces between. A stroke is points of two characters: a digit for x, then a letter for y.
// Capitals run from 'a' down to the baseline 'k', small letters from 'd', and tails reach 'n'.
struct Drawing {
    char32_t character;
    std::string_view strokes;
};

// clang-format off
constexpr auto drawings = std::to_array<Drawing>({
    {'!', "0a0h 0k0k"}, {'"', "0a0d 2a2d"}, {'#', "2a1k 5a4k 0d6d 0h6h"}, {'$', "5c4b1b0c0e5g5i4j1j0i 2a3l"},
    {'%', "7a1k 0b1a2b2d1e0d0b 6h7g8h8j7k6j6h"}, {'&', "7k1d1b2a4a5b5c0h0j1k4k7g"}, {'\'', "0a0d"},
    {'(', "2a0e0j2n"}, {')', "0a2e2j0n"}, {'*', "2a2e 0b4d 4b0d"}, {'+', "3c3i 0f6f"}, {',', "1j1k0m"},
    {'-', "0g3g"}, {'.', "0k0k"}, {'/', "3a0k"}, {':', "0e0e 0k0k"}, {';', "1e1e 1j1k0m"}, {'<', "6c0f6i"},
    {'=', "0e6e 0h6h"}, {'>', "0c6f0i"}, {'?', "0c1a4a5b5d2g2h 2k2k"},
    {'@', "6e4d2f2h3i5i6e6i8i9g9d7a3a0d0i3l7l"}, {'[', "2a0a0n2n"}, {'\\', "0a3k"}, {']', "0a2a2n0n"},
    {'^', "0e2a4e"}, {'_', "0m6m"}, {'`', "0a2c"}, {'{', "3a2a1b1f0g1h1m2n3n"}, {'|', "0a0n"},
    {'}', "0a1a2b2f3g2h2m1n0n"}, {'~', "0g1f2f4g5g6f"},
    {'0', "2a0c0i2k3k5i5c3a2a"}, {'1', "1c4a4k"}, {'2', "0c1a4a5b5e0k5k"}, {'3', "0b1a4a5b5d4f2f 4f5g5j4k1k0j"},
    {'4', "4k4a0h6h"}, {'5', "5a1a0f2e4e5g5i4k1k0j"}, {'6', "5b4a2a0d0i1k4k5i5g4e2e0g"}, {'7', "0a5a2k"},
    {'8', "1f0d0b1a4a5b5d4f1f0g0j1k4k5j5g4f"}, {'9', "0j1k3k5h5c4a1a0c0e1g3g5e"},
    {'A', "0k4a8k 1h7h"}, {'B', "0f5f6g6j5k0k0a4a5b5e4f"}, {'C', "7c5a2a0d0h2k5k7i"}, {'D', "0a4a7d7h4k0k0a"},
    {'E', "6a0a0k6k 0f5f"}, {'F', "6a0a0k 0f5f"}, {'G', "7c5a2a0d0h2k5k7i7g4g"}, {'H', "0a0k 7a7k 0f7f"},
    {'I', "0a0k"}, {'J', "4a4i3k1k0i"}, {'K', "0a0k 6a0g 2e6k"}, {'L', "0a0k5k"}, {'M', "0k0a4k8a8k"},
    {'N', "0k0a7k7a"}, {'O', "3a1b0d0h1j3k5k7j8h8d7b5a3a"}, {'P', "0k0a5a6b6e5f0f"},
    {'Q', "3a1b0d0h1j3k5k7j8h8d7b5a3a 5h8l"}, {'R', "0k0a5a6b6e5f0f 3f6k"}, {'S', "6c5a1a0b0d1e5g6h6j5k1k0i"},
    {'T', "0a6a 3a3k"}, {'U', "0a0i2k5k7i7a"}, {'V', "0a4k8a"}, {'W', "0a2k5b7k9a"}, {'X', "0a7k 7a0k"},
    {'Y', "0a3g6a 3g3k"}, {'Z', "0a6a0k6k"},
    {'a', "0e1d4d5e5k 5g1g0h0j1k3k5i"}, {'b', "0a0k 0f2d4d5f5i4k2k0i"}, {'c', "5e4d1d0f0i1k4k5j"},
    {'d', "5a5k 5f3d1d0f0i1k3k5i"}, {'e', "0g5g5f4d1d0f0i1k4k5j"}, {'f', "3a2a1b1k 0d3d"},
    {'g', "5d5l4n1n0m 5f3d1d0f0i1k3k5i"}, {'h', "0a0k 0f2d4d5e5k"}, {'i', "0d0k 0a0a"}, {'j', "1d1m0n 1a1a"},
    {'k', "0a0k 4d0h 2g5k"}, {'l', "0a0k"}, {'m', "0d0k 0f2d3d4e4k 4f6d7d8e8k"}, {'n', "0d0k 0f2d4d5e5k"},
    {'o', "1d0f0i1k4k5i5f4d1d"}, {'p', "0d0n 0f2d4d5f5i4k2k0i"}, {'q', "5d5n 5f3d1d0f0i1k3k5i"},
    {'r', "0d0k 0f2d3d"}, {'s', "5e4d1d0e0f1g4h5i5j4k1k0j"}, {'t', "1b1j2k3k 0d3d"}, {'u', "5d5k 0d0j1k3k5i"},
    {'v', "0d3k6d"}, {'w', "0d2k4d6k8d"}, {'x', "0d5k 5d0k"}, {'y', "0d3k 6d2n0n"}, {'z', "0d5d0k5k"},
    {U'ß', "0k0b1a3a4b4d2f5h5j4k2k"}, {U'¡', "0d0d 0g0n"}, {U'¿', "3d3d 3g3h0k0m1n4n5l"}, {U'–', "0g6g"},
    {U'—', "0g9g"}, {U'…', "0k0k 4k4k 8k8k"}, {U'×', "0d5i 5d0i"}, {U'°', "1a0b0c1d2d3c3b2a1a"},
    {U'Б', "6a0a0k5k6j6g5f0f"}, {U'Г', "5a0a0k"}, {U'Д', "0m0k8k8m 1k2g2a7a7k"}, {U'Ж', "4a4k 0a3f0k 8a5f8k 3f5f"},
    {U'И', "0a0k7a7k"}, {U'Л', "0k1j2a7a7k"}, {U'П', "0k0a7a7k"}, {U'У', "0a4h 7a3k1k"},
    {U'Ф', "4a4k 2c0e0g2i6i8g8e6c2c"}, {U'Ц', "0a0k7k7m 6a6k"}, {U'Ч', "0a0e2g6g 6a6k"}, {U'Ш', "0a0k8k8a 4a4k"},
    {U'Щ', "0a0k9k9m 4a4k 8a8k"}, {U'Ъ', "0a2a2k6k7j7g6f2f"}, {U'Ы', "0a0k4k5j5g4f0f 8a8k"},
    {U'Ь', "0a0k5k6j6g5f0f"}, {U'Э', "0c2a5a7d7h5k2k0i 3f7f"}, {U'Ю', "0a0k 0f3f 5a3d3h5k7k9h9d7a5a"},
    {U'Я', "6k6a1a0b0e1f6f 3f0k"},
});
// clang-format on
constexpr std::string_view unknown = "0a6a6k0k0a";

// Characters that are drawn as others, with a mark over a small letter's place.
struct Variants {
    std::u32string_view characters;
    std::u32string_view bases;
    std::string_view mark;
};
constexpr auto variants = std::to_array<Variants>({
    {U"‘’“”«»АВЕЗКМНОРСТХаеорсух", U"''\"\"<>ABE3KMHOPCTXaeopcyx", ""},
    {U"ÀÈÌÒÙàèìòù", U"AEIOUaeiou", "1a3b"},
    {U"ÁÉÍÓÚÝĆŃŚŹáéíóúýćńśź", U"AEIOUYCNSZaeiouycnsz", "1b3a"},
    {U"ÂÊÎÔÛâêîôû", U"AEIOUaeiou", "0b2a4b"},
    {U"ÄËÏÖÜЁäëïöüÿё", U"AEIOUEaeiouye", "0b0b 4b4b"},
    {U"ÃÑÕãñõ", U"ANOano", "0b1a3b4a"},
    {U"ČĚŇŘŠŽЙčěňřšžй", U"CENRSZИcenrszи", "0a2b4a"},
    {U"ÅåŻż", U"AaZz", "2b2b"},
    {U"ÇçĄąĘę", U"CcAaEe", "2k3m1n"},
    {U"ØøŁł", U"OoLl", "0i4e"},
});

Glyph parsed(std::string_view strokes) {
    constexpr double gap = 2.4;
    Glyph glyph{{Line{}}};
    for (std::size_t at = 0; at < strokes.size(); at += 2) {
        if (strokes[at] == ' ') {
            glyph.lines.emplace_back();
            ++at;
        }
        const PointF point = to_real(Point{strokes[at] - '0', strokes[at + 1] - 'k'});
        glyph.lines.back().push_back(point + PointF{gap / 2, 0});
        glyph.advance = std::max(glyph.advance, point.x + gap);
    }
    return glyph;
}

bool is_capital(char32_t base) {
    return base < 'a' || base == U'И';
}

Glyph marked(char32_t base, std::string_view strokes) {
    constexpr double mark_centre = 3.2, capital_rise = 3;
    Glyph glyph = glyph_of(base);
    if (strokes.empty()) return glyph;
    if (base == 'i') glyph.lines.pop_back();
    for (Line& line : parsed(strokes).lines) {
        const bool raised = is_capital(base) && strokes[1] < 'd';
        for (PointF& point : line)
            point += {glyph.advance / 2 - mark_centre, raised ? -capital_rise : 0};
        glyph.lines.push_back(line);
    }
    return glyph;
}

Glyph small_capital(char32_t capital) {
    Glyph glyph = glyph_of(capital);
    for (Line& line : glyph.lines)
        for (PointF& point : line)
            point = {point.x * 0.85, point.y * 0.7};
    glyph.advance *= 0.85;
    return glyph;
}

} // namespace

Glyph glyph_of(char32_t character) {
    if (character <= ' ' || character == U'\u00A0') return {{}, 4};
    if (const auto found = std::ranges::find(drawings, character, &Drawing::character); found != drawings.end())
        return parsed(found->strokes);
    for (const Variants& group : variants)
        if (const std::size_t index = group.characters.find(character); index != std::u32string_view::npos)
            return marked(group.bases[index], group.mark);
    if (character >= U'а' && character <= U'я') return small_capital(character - U'а' + U'А');
    return parsed(unknown);
}

} // namespace gulch::render
