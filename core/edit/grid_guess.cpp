#include "core/edit/grid_guess.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

namespace gulch {
namespace {

struct UsualSide {
    int pixels;
    double favour; // Settles what the pixels leave open.
};
constexpr auto usual_sides = std::to_array<UsualSide>({{8, 0.12},
                                                       {10, 0},
                                                       {12, 0},
                                                       {16, 0.25},
                                                       {18, 0},
                                                       {20, 0},
                                                       {21, 0},
                                                       {24, 0.1},
                                                       {32, 0.3},
                                                       {40, 0},
                                                       {48, 0.1},
                                                       {64, 0.2},
                                                       {70, 0.1},
                                                       {96, 0},
                                                       {128, 0.1},
                                                       {256, 0}});

// An image's columns, or its rows.
struct Lines {
    std::vector<double> joined; // How well each line's art carries on from the line before.
    std::vector<int> changes;   // How many pixels differ from the one before, along the line.
    std::vector<int> news;      // How many pixels differ from those of the line before.

    explicit Lines(int count) : joined(count), changes(count), news(count) {}
    int count() const { return static_cast<int>(joined.size()); }
};

double likeness(Pixel a, Pixel b) {
    if (a >> 24 < 128 || b >> 24 < 128) return 0;
    int difference = 0;
    for (int shift = 0; shift < 24; shift += 8)
        difference += std::abs(static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255));
    return std::max(0.0, 1 - difference / 128.0);
}

std::array<Lines, 2> measure(ConstImageView image) {
    Lines columns(image.size.width), rows(image.size.height);
    for (int y = 0; y < image.size.height; ++y)
        for (int x = 0; x < image.size.width; ++x) {
            const Pixel pixel = image.at({x, y});
            const Pixel left = image.at({std::max(x - 1, 0), y}), above = image.at({x, std::max(y - 1, 0)});
            columns.joined[x] += likeness(pixel, left);
            rows.joined[y] += likeness(pixel, above);
            columns.news[x] += pixel != left;
            rows.changes[y] += pixel != left;
            rows.news[y] += pixel != above;
            columns.changes[x] += pixel != above;
        }
    return {std::move(columns), std::move(rows)};
}

// Whether whole tiles fill the lines, with nothing but gaps between them. Some sheets end in a gap instead of a margin.
bool has_gaps(const Lines& lines, int side, int margin, int spacing) {
    const int tiles = (lines.count() - margin + spacing) / (side + spacing);
    const int end = margin + tiles * (side + spacing) - spacing, rest = lines.count() - end;
    if (tiles < 1 || (rest != margin && rest != spacing && rest != 0)) return false;
    // Gaps are of one colour, or repeat the rims of the tiles beside them. Enlarged pixel art repeats lines too.
    bool plain = true, extruded = spacing == 2 * margin && lines.count() % 32 != 0;
    for (int line = 0; line < lines.count(); ++line) {
        const int place = floor_mod(line - margin, side + spacing);
        if (line >= margin && place < side) continue;
        const int repeat = place < side + margin ? line : line + 1;
        plain = plain && lines.changes[line] == 0;
        extruded = extruded && repeat < lines.count() && lines.news[repeat] == 0;
    }
    return plain || extruded;
}

std::optional<SheetGrid> grid_with_gaps(const std::array<Lines, 2>& axes, int side) {
    for (int spacing = 1; spacing <= 4; ++spacing)
        for (int margin = 0; margin <= 4; ++margin) {
            const auto fits = [&](const Lines& lines) { return has_gaps(lines, side, margin, spacing); };
            const auto divides = [&](const Lines& lines) { return lines.count() % side == 0; };
            const bool several = std::max(axes[0].count(), axes[1].count()) > 2 * side;
            // A rounder size is more likely the whole tile, whose art leaves a rim.
            const bool is_rim = side % 8 != 0 && ((side + spacing) % 8 == 0 || axes[0].count() % 32 == 0);
            if (several && !is_rim && std::ranges::all_of(axes, fits) && !std::ranges::all_of(axes, divides))
                return SheetGrid{{side, side}, margin, spacing};
        }
    return std::nullopt;
}

// How much worse the art carries on across the lines first, first + step... than beside them.
double cut_depth(const std::array<Lines, 2>& axes, int first, int step) {
    double across = 0, beside = 0;
    for (const Lines& lines : axes)
        for (int line = first; line + 4 < lines.count(); line += step) {
            across += lines.joined[line];
            beside +=
                (lines.joined[line - 4] + lines.joined[line - 2] + lines.joined[line + 2] + lines.joined[line + 4]) / 4;
        }
    // Past this depth a cut is certain and a deeper one no likelier.
    return beside > 0 ? std::clamp(1 - across / beside, 0.0, 0.4) : 0;
}

// A tile's true side cuts the art at every multiple, and not halfway between.
double plausibility(const std::array<Lines, 2>& axes, UsualSide side, Size map_tile) {
    double score = side.favour + (map_tile == Size{side.pixels, side.pixels} ? 0.3 : 0);
    for (const Lines& lines : axes)
        score -= lines.count() % side.pixels == 0 ? 0 : 0.25;
    const double cut =
        std::min(cut_depth(axes, side.pixels, side.pixels), cut_depth(axes, side.pixels, 2 * side.pixels));
    return score + cut - 0.6 * cut_depth(axes, side.pixels / 2, side.pixels);
}

// The last "16x16" or the like.
Size size_in_name(std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    Size size;
    for (std::size_t cross = name.find('x', 1); cross != name.npos; cross = name.find('x', cross + 1)) {
        const std::size_t begin = name.find_last_not_of(digits, cross - 1) + 1;
        const auto width = parse_integer(name.substr(begin, cross - begin));
        const auto height =
            parse_integer(name.substr(cross + 1, name.find_first_not_of(digits, cross + 1) - cross - 1));
        if (width >= 8 && height >= 8 && width <= 1024 && height <= 1024)
            size = {static_cast<int>(*width), static_cast<int>(*height)};
    }
    return size;
}

} // namespace

SheetGrid guess_grid(ConstImageView image, std::string_view file_name, Size map_tile) {
    const std::array<Lines, 2> axes = measure(image);
    const auto cuts_evenly = [&](Size tile) {
        return !tile.empty() && tile != image.size && image.size.width % tile.width == 0 &&
               image.size.height % tile.height == 0;
    };
    if (const Size named = size_in_name(file_name); cuts_evenly(named)) return {named};
    if (map_tile.width != map_tile.height && cuts_evenly(map_tile)) return {map_tile};

    SheetGrid best{image.size};
    double best_score = -1e9;
    for (const UsualSide side : usual_sides) {
        if (side.pixels > std::min(image.size.width, image.size.height)) break;
        if (const auto grid = grid_with_gaps(axes, side.pixels)) return *grid;
        if (const double score = plausibility(axes, side, map_tile); score > best_score) {
            best = {{side.pixels, side.pixels}};
            best_score = score;
        }
    }
    return best;
}

std::optional<Colour> guess_transparent_colour(ConstImageView image) {
    constexpr Colour magenta = rgb(0xFF00FF);
    std::int64_t count = 0;
    for (int y = 0; y < image.size.height; ++y)
        for (const Pixel pixel : std::span(image.row(y), image.size.width)) {
            if (pixel >> 24 != 255) return std::nullopt;
            count += pixel == to_pixel(magenta);
        }
    return count * 50 > area(image.size) ? std::optional(magenta) : std::nullopt;
}

} // namespace gulch
