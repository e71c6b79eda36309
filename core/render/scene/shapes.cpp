#include "core/render/scene/shapes.hpp"

namespace gulch::render {
namespace {

// Tiled's own, in the picture's pixels.
constexpr Colour default_colour = rgb(0xA0A0A4);
constexpr double line_width = 2;
constexpr std::uint8_t inside_alpha = 50;
constexpr double marker_radius = 10;

Colour faded(Colour colour, Look look) {
    colour.alpha = static_cast<std::uint8_t>(colour.alpha * look.opacity / 255);
    return colour;
}

Line arc(PointF centre, double radius, double from_degrees, double to_degrees) {
    constexpr int steps = 24;
    Line line;
    for (int step = 0; step <= steps; ++step)
        line.push_back(centre + rotated({radius, 0}, from_degrees + (to_degrees - from_degrees) * step / steps));
    return line;
}

// A pin whose tip is the point.
Line marker(PointF tip) {
    Line line = arc(tip - PointF{0, 2 * marker_radius}, marker_radius, 152.5, 387.5);
    line.insert(line.begin(), tip);
    return line;
}

Line outline_of(const Map& map, Object object, const LayerStyle& style) {
    const bool boxed =
        object.shape == Shape::rectangle || object.shape == Shape::ellipse || object.shape == Shape::capsule;
    if (boxed && object.size == SizeF{}) {
        object.position -= {marker_radius, marker_radius};
        object.size = {2 * marker_radius, 2 * marker_radius};
    }
    Line line = object_outline(map, object);
    for (PointF& point : line)
        point = (point + style.offset) * style.zoom;
    return line;
}

} // namespace

Lettering lettering_of(const Map& map, const Object& object, const LayerStyle& style) {
    Lettering lettering = lay_out(*object.text, object.size);
    const PointF origin = object_to_pixels(map, object, {}) + style.offset;
    const PointF across = rotated({1, 0}, object.rotation), down{-across.y, across.x};
    for (Glyph& glyph : lettering.glyphs)
        for (PointF& point : glyph.points)
            point = (origin + across * point.x + down * point.y) * style.zoom;
    lettering.colour = faded(lettering.colour, style.look);
    return lettering;
}

std::vector<LineDrawing> drawings_of(const Map& map, const Object& object, std::optional<Colour> layer_colour,
                               const LayerStyle& style) {
    const Colour colour = layer_colour.value_or(default_colour);
    Line line = outline_of(map, object, style);
    const PointF first = line.front();
    if (object.shape == Shape::point) line = marker(first);
    const bool closed = object.shape != Shape::polyline;
    if (closed) line.push_back(first);

    LineDrawing shadow{{line}, line_width, faded({}, style.look)};
    for (PointF& point : shadow.lines.front())
        point += {line_width / 2, line_width / 2};
    const Colour inside{colour.red, colour.green, colour.blue, closed ? inside_alpha : std::uint8_t{0}};
    std::vector drawings{shadow, LineDrawing{{line}, line_width, faded(colour, style.look), faded(inside, style.look)}};
    if (object.shape == Shape::point || object.shape == Shape::polygon || object.shape == Shape::polyline) {
        const PointF dot = object.shape == Shape::point ? first - PointF{0, 2 * marker_radius} : first;
        drawings.push_back({{{dot, dot}}, 4 * line_width, faded(colour, style.look)});
    }
    return drawings;
}

} // namespace gulch::render
