#include "core/edit/tile_shapes.hpp"

#include "core/edit/object_transforms.hpp"

#include <algorithm>
#include <ranges>

namespace gulch {
namespace {

constexpr std::size_t widest_strip = 400; // So that an outline has fewer points than a check takes.

struct Run {
    int top = 0;
    int bottom = 0;
};

// One run of pixels in each of some columns, each touching the next. Its outline cannot cross itself.
struct Strip {
    int left = 0;
    std::vector<Run> runs;
};

std::vector<Strip> opaque_strips(ConstImageView image) {
    std::vector<Strip> strips;
    std::vector<std::size_t> open;
    for (int x = 0; x < image.size.width; ++x) {
        std::vector<std::size_t> continued;
        for (int y = 0; y < image.size.height; ++y) {
            Run run{y, y};
            while (y < image.size.height && to_colour(image.at({x, y})).alpha >= 128)
                run.bottom = ++y;
            if (run.top == run.bottom) continue;
            const auto touched = std::ranges::find_if(open, [&](std::size_t index) {
                const std::vector<Run>& runs = strips[index].runs;
                return runs.size() < widest_strip && runs.back().top < run.bottom && run.top < runs.back().bottom;
            });
            if (touched == open.end()) {
                continued.push_back(strips.size());
                strips.push_back({x});
            } else {
                continued.push_back(*touched);
                open.erase(touched);
            }
            strips[continued.back()].runs.push_back(run);
        }
        open = std::move(continued);
    }
    return strips;
}

Object outline_of(const Strip& strip) {
    std::vector<PointF> corners;
    const auto add_edge = [&](Point from, Point to) {
        if (!corners.empty() && corners.back() == to_real(from))
            corners.back() = to_real(to);
        else
            corners.insert(corners.end(), {to_real(from), to_real(to)});
    };
    int x = strip.left;
    for (const Run run : strip.runs) {
        add_edge({x, run.top}, {x + 1, run.top});
        ++x;
    }
    for (const Run run : strip.runs | std::views::reverse) {
        add_edge({x, run.bottom}, {x - 1, run.bottom});
        --x;
    }
    return corners.size() == 4 ? object_between(Shape::rectangle, corners[0], corners[2])
                               : object_through(Shape::polygon, corners);
}

std::vector<Object> outlines_of(TileSource source) {
    if (!source.picture || !source.picture->image()) return {};
    const Image& image = *source.picture->image();
    if (!image.bounds().contains(source.area)) return {};
    return {std::from_range, opaque_strips(image.view().view(source.area)) | std::views::transform(outline_of)};
}

std::vector<Object> objects_for(const Tileset& tileset, TileId id, ShapePreset preset) {
    const auto [right, bottom] = to_real(size_of_tile(tileset, id));
    const double middle = bottom / 2;
    const auto polygon = [](const std::vector<PointF>& corners) { return object_through(Shape::polygon, corners); };
    switch (preset) {
    case ShapePreset::slope_up: return {polygon({{0, bottom}, {right, 0}, {right, bottom}})};
    case ShapePreset::slope_down: return {polygon({{0, 0}, {right, bottom}, {0, bottom}})};
    case ShapePreset::gentle_low: return {polygon({{0, bottom}, {right, middle}, {right, bottom}})};
    case ShapePreset::gentle_high: return {polygon({{0, middle}, {right, 0}, {right, bottom}, {0, bottom}})};
    case ShapePreset::lower_half: return {object_between(Shape::rectangle, {0, middle}, {right, bottom})};
    case ShapePreset::upper_half: return {object_between(Shape::rectangle, {}, {right, middle})};
    case ShapePreset::pixels: return outlines_of(tileset.source_of(id));
    case ShapePreset::none: break;
    }
    return {};
}

} // namespace

TileShapes shapes_for(const Tileset& tileset, TileId id, ShapePreset preset) {
    TileShapes shapes;
    for (Object& object : objects_for(tileset, id, preset)) {
        object.id = static_cast<int>(shapes.size()) + 1;
        shapes.emplace_back(std::move(object));
    }
    return shapes;
}

Size size_of_tile(const Tileset& tileset, TileId id) {
    const Size stored = tileset.source_of(id).area.size();
    return stored.empty() ? tileset.tile_size : stored;
}

TileShapes shapes_of(const Tileset& tileset, TileId id) {
    const Tile* tile = tileset.find_tile(id);
    return tile && tile->collision && tile->collision->objects() ? *tile->collision->objects()->objects : TileShapes();
}

void set_shapes(Tileset& tileset, TileId id, TileShapes shapes) {
    if (shapes == shapes_of(tileset, id)) return;
    std::optional<Layer>& collision = tileset.edit_tile(id).collision;
    if (!collision || !collision->objects())
        collision.emplace().content.emplace<ObjectGroup>().draw_order = DrawOrder::index;
    if (shapes.empty() && collision->properties.empty())
        collision.reset();
    else
        collision->objects()->objects.edit() = std::move(shapes);
    if (!tileset.is_collection() && *tileset.find_tile(id) == Tile{}) tileset.tiles.erase(id);
}

} // namespace gulch
