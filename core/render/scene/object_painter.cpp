#include "core/render/scene/object_painter.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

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

// In the picture's pixels.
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

// What shows an object that is neither a tile nor text, bottom first, in the picture's pixels.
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

constexpr std::size_t batch_size = 32;

Look faded(Look look, double opacity) {
    look.opacity = static_cast<std::uint8_t>(rounded(look.opacity * std::clamp(opacity, 0., 1.)));
    return look;
}

} // namespace

ObjectPainter::ObjectPainter(PaintContext& context, const LayerStyle& style, const ObjectGroup& layer)
    : context_(&context), style_(style) {
    std::vector<Rect> everything;
    follow(layer, everything);
}

ObjectPainter::Item ObjectPainter::item_for(const Shared<Object>& object) const {
    const Map& map = context_->map();
    LayerStyle style = style_;
    style.look = faded(style.look, object->opacity);
    Item item{object};
    if (object->gid.empty() && object->shape == Shape::text) {
        item.lettering = lettering_of(map, *object, style);
        item.bounds = item.lettering.bounds();
        return item;
    }
    if (object->gid.empty()) {
        item.drawings = drawings_of(map, *object, group_.colour, style);
        for (const LineDrawing& drawing : item.drawings)
            item.bounds = item.bounds.united(drawing.bounds());
        return item;
    }
    item.palette = context_->palette(style.look);
    item.art = &(*item.palette)[object->gid];
    const RectF box = item.art->fitted(object_box(map, *object));
    const PointF centre = object_to_pixels(map, *object, box.centre());
    const RectF placed = RectF::at(centre - PointF{box.width, box.height} * 0.5, box.size());
    item.spot = {style.to_picture(placed), object->rotation + item.art->degrees(), style.zoom < 1};
    item.bounds = item.spot.bounds();
    return item;
}

std::vector<const Shared<Object>*> ObjectPainter::shown_objects() const {
    std::vector<std::pair<double, const Shared<Object>*>> order;
    for (const Shared<Object>& object : *group_.objects)
        if (object->visible && (style_.shapes || !object->gid.empty()))
            order.emplace_back(group_.draw_order == DrawOrder::top_down ? object->position.y : 0, &object);
    std::ranges::sort(order);
    return order | std::views::values | std::ranges::to<std::vector>();
}

void ObjectPainter::follow(const ObjectGroup& layer, std::vector<Rect>& changed) {
    const bool recoloured = layer.colour != group_.colour;
    if (layer.objects.same_as(group_.objects) && !recoloured && layer.draw_order == group_.draw_order) return;
    group_ = layer;
    const std::vector<const Shared<Object>*> shown = shown_objects();
    std::vector<const Object*> staying;
    if (!recoloured && !items_.empty())
        for (const Shared<Object>* object : shown)
            staying.push_back(&**object);
    std::ranges::sort(staying);

    // Items that keep their order are kept; all others are redrawn where they were and where they are.
    std::vector<Item> before = std::exchange(items_, {});
    auto old = before.begin();
    items_.reserve(shown.size());
    for (const Shared<Object>* object : shown) {
        const auto matches = [&] { return old != before.end() && !recoloured && old->object.same_as(*object); };
        while (old != before.end() && !matches() && !std::ranges::binary_search(staying, &*old->object))
            changed.push_back(old++->bounds);
        if (matches())
            items_.push_back(std::move(*old++));
        else
            changed.push_back(items_.emplace_back(item_for(*object)).bounds);
    }
    for (; old != before.end(); ++old)
        changed.push_back(old->bounds);

    batches_.assign(ceil_div<std::ptrdiff_t>(std::ssize(items_), batch_size), {});
    for (std::size_t index = 0; index < items_.size(); ++index)
        batches_[index / batch_size] = batches_[index / batch_size].united(items_[index].bounds);
}

template <class Visit>
void ObjectPainter::for_each_item(Rect area, Visit&& visit) {
    for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
        if (!batches_[batch].overlaps(area)) continue;
        for (std::size_t index = batch * batch_size; index < std::min(items_.size(), (batch + 1) * batch_size); ++index)
            if (items_[index].bounds.overlaps(area)) visit(items_[index]);
    }
}

void ObjectPainter::paint(const Target& target, std::int64_t time_ms, Painted& painted) {
    for_each_item(target.area(), [&](const Item& item) {
        if (item.art) item.art->draw(target, item.spot, time_ms, painted);
        for (const LineDrawing& drawing : item.drawings)
            drawing.draw(target);
        item.lettering.draw(target);
    });
}

void ObjectPainter::for_each_tile(Rect area, const TileVisitor& visit) {
    for_each_item(area, [&](const Item& item) {
        if (item.art) visit(*item.art, item.bounds);
    });
}

} // namespace gulch::render
