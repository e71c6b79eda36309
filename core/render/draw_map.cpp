#include "core/render/draw_map.hpp"

#include "core/base/image_io.hpp"
#include "core/base/task.hpp"
#include "core/base/text.hpp"
#include "core/render/blit.hpp"
#include "core/render/scene/scene.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <set>
#include <utility>
#include <vector>

namespace gulch {
namespace {

std::vector<const ImageRef*> shown_images(const Map& map) {
    std::set<const ImageRef*> images;
    std::array<std::uint32_t, 4096> seen{}; // Most cells repeat a tile.
    const auto add_tile = [&](Gid gid) {
        if (std::exchange(seen[gid.number() % seen.size()], gid.number()) == gid.number()) return;
        const TileRef ref = resolve(map, gid);
        const Tile* tile = ref.tile();
        if (ref.owner) images.insert(tile && !tile->image.empty() ? &tile->image : &ref.owner->tileset->image);
    };
    for (const PlacedLayer& placed : placed_layers(map)) {
        if (!placed.visible) continue;
        if (const ImageLayer* layer = placed.layer->image()) images.insert(&layer->image);
        if (const TileLayer* layer = placed.layer->tiles())
            layer->cells.for_each_cell([&](Point, Gid gid) { add_tile(gid); });
        if (const ObjectGroup* layer = placed.layer->objects())
            for (const Shared<Object>& object : *layer->objects)
                add_tile(object->gid);
    }
    std::erase_if(images, [](const ImageRef* image) { return !image->picture; });
    return {images.begin(), images.end()};
}

// Decodes, on all cores, the images that the visible layers use. Returns a warning for each that is damaged.
Warnings decode_shown_images(const Map& map) {
    std::vector<const ImageRef*> images = shown_images(map);
    std::ranges::sort(images, std::greater(), [](const ImageRef* image) { return image->picture->bytes().size(); });
    parallel_for(images.size(), [&](std::size_t index) { images[index]->picture->image(); });
    Warnings warnings;
    for (const ImageRef* image : images)
        if (const Result<Image>& decoded = image->picture->image(); !decoded)
            warnings.push_back({decoded.error().cause, image->file.path});
    return warnings;
}

using namespace render;

// Draws any rectangle of a map's picture at any zoom.
class ZoomedScene {
public:
    ZoomedScene(const Map& map, double zoom, const DrawOptions& options) : zoom_(zoom), time_ms_(options.time_ms) {
        scene_.show(map, std::min(zoom, 1.), options);
    }

    void paint(ImageView target, Point origin) {
        if (zoom_ > 1) return paint_enlarged(target, origin);
        // In squares that stay in the cache from the first layer to the last.
        constexpr int side = 384;
        for (int y = 0; y < target.size.height; y += side)
            for (int x = 0; x < target.size.width; x += side)
                scene_.paint(target.view(target.bounds().intersected({x, y, side, side})), origin + Point{x, y},
                             time_ms_);
    }

private:
    void paint_enlarged(ImageView target, Point origin) {
        const Rect source = enclosing(scaled(to_real(Rect::at(origin, target.size)), 1 / zoom_));
        Image small(source.size()), row({target.size.width, 1});
        scene_.paint(small.view(), source.origin(), time_ms_);
        const auto place = [&](int at, int first, int count) {
            return std::clamp(rounded((at + 0.5) / zoom_ - 0.5) - first, 0, count - 1);
        };
        for (int y = 0; y < target.size.height; ++y) {
            const Pixel* from = small.view().row(place(origin.y + y, source.y, source.height));
            for (int x = 0; x < target.size.width; ++x)
                row.at({x, 0}) = from[place(origin.x + x, source.x, source.width)];
            blend(target, {0, y}, row.view());
        }
    }

    Scene scene_;
    double zoom_;
    std::int64_t time_ms_;
};

// Tiled keeps an infinite map in squares of 16 cells, and pictures them whole.
Rect pictured_cells(const Map& map) {
    constexpr int side = 16;
    const Rect cells = cell_bounds(map);
    if (!map.infinite) return cells;
    if (cells.empty()) return {0, 0, 1, 1};
    return Rect::from_edges(floor_div(cells.x, side) * side, floor_div(cells.y, side) * side,
                            ceil_div(cells.right(), side) * side, ceil_div(cells.bottom(), side) * side);
}

// Where a grid has odd sizes, Tiled leaves out the last pixel.
RectF pictured_pixels(const Map& map) {
    const Rect cells = pictured_cells(map);
    RectF pixels = Placement(map).pixel_bounds(cells);
    if (map.orientation == Orientation::isometric) {
        pixels.width = std::floor((0. + cells.width + cells.height) * map.tile_size.width / 2);
        pixels.height = std::floor(pixels.height);
    } else if (map.orientation == Orientation::hexagonal && map.hex_side % 2 == 1) {
        (map.stagger_axis == StaggerAxis::x ? pixels.width : pixels.height) -= 1;
    }
    return pixels;
}

RectF exact_picture_bounds(const Map& map) {
    const RectF cells = pictured_pixels(map);
    RectF bounds = cells;
    for (const PlacedLayer& placed : placed_layers(map))
        if (!placed.layer->group()) bounds = bounds.united(cells.moved(placed.offset));
    return bounds;
}

Result<Rect> zoomed_picture_bounds(const Map& map, double zoom) {
    const RectF exact = scaled(exact_picture_bounds(map), zoom);
    if (exact.empty()) return fail("the map has no cells, so there is no picture to make");
    const Rect bounds = enclosing(exact);
    if (!(exact.width * exact.height <= max_image_pixels) || area(bounds.size()) > max_image_pixels)
        return fail(formatted("the picture would be {:.0f}x{:.0f} pixels, and the limit is {} in all", exact.width,
                              exact.height, with_commas(max_image_pixels)));
    if (!to_real(bounds).contains(exact))
        return fail(
            formatted("the picture would lie more than {} pixels from the map's origin", with_commas(max_coordinate)));
    return bounds;
}

} // namespace

void draw_map(ImageView target, const Map& map, PointF origin, double zoom, const DrawOptions& options) {
    if (zoom > 0 && !target.size.empty())
        ZoomedScene(map, zoom, options).paint(target, {rounded(origin.x * zoom), rounded(origin.y * zoom)});
}

Rect picture_bounds(const Map& map) {
    return enclosing(exact_picture_bounds(map));
}

Result<Image> render_map(const Map& map, const DrawOptions& options, double zoom) {
    GULCH_LET(bounds, zoomed_picture_bounds(map, zoom));
    Image image(bounds.size());
    ZoomedScene(map, zoom, options).paint(image.view(), bounds.origin());
    return image;
}

Result<RenderedPng> render_png(const Map& map, const DrawOptions& options, double zoom, const Task& task) {
    GULCH_LET(bounds, zoomed_picture_bounds(map, zoom));
    Warnings warnings = decode_shown_images(map);
    const auto make_source = [&]() -> RowSource {
        return [&, scene = std::make_shared<ZoomedScene>(map, zoom, options)](int top, ImageView rows) {
            scene->paint(rows, bounds.origin() + Point{0, top});
        };
    };
    GULCH_LET(bytes, encode_png(bounds.size(), make_source, task));
    return RenderedPng{std::move(bytes), std::move(warnings)};
}

} // namespace gulch
