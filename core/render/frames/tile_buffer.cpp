#include "core/render/frames/tile_buffer.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>

namespace gulch::render {

void TileBuffer::follow(std::span<SceneLayer> layers) {
    layers_ = layers;
    for (const SceneLayer& layer : layers_)
        for (const Rect area : layer.changed)
            mark(area);
}

void TileBuffer::animate(std::int64_t from_ms, std::int64_t to_ms) {
    if (strategy_ == Strategy::full) return;
    const auto visit = [&](TileArt& art, Rect bounds) {
        if (art.differs_between(to_ms, from_ms)) mark(bounds);
    };
    for (SceneLayer& layer : layers_)
        layer.for_each_tile(window_, std::cref(visit));
}

void TileBuffer::mark(Rect area) {
    area = area.intersected(window_);
    if (!area.empty()) stale_.set(blocks_around(area.moved(-window_.origin())), true);
}

void TileBuffer::resize(Size blocks) {
    const Size size = pixels_of(Rect::at({}, blocks)).size();
    storage_ = AlignedImage(size);
    pixels_ = storage_.view();
    window_ = Rect::at(window_.origin(), size);
    wrap_ = {};
    coverage_ = Coverage(pixels_);
    stale_ = BlockMask(blocks);
    pieces_.reserve(4);
    redrawn_.reserve(area(blocks));
    mark(window_);
}

void TileBuffer::scroll_pixels(Point by_blocks) {
    const Point by = pixels_of(Rect::at(by_blocks, {})).origin();
    const Rect kept = pixels_.bounds().intersected(pixels_.bounds().moved(-by));
    const ImageView to = pixels_.view(kept), from = pixels_.view(kept.moved(by));
    std::memmove(to.pixels, from.pixels, ((kept.height - 1) * to.stride + kept.width) * sizeof(Pixel));
    coverage_.shift(by_blocks);
}

void TileBuffer::move_to(Point origin) {
    const Rect before = window_;
    window_ = Rect::at(origin, before.size());
    const Rect kept = window_.intersected(before);
    if (strategy_ == Strategy::full || kept.empty()) return mark(window_);
    if (kept == window_) return;

    const Point by = origin - before.origin(), by_blocks = blocks_around(Rect::at(by, {})).origin();
    const std::array uncovered{Rect::from_edges(window_.x, window_.y, window_.right(), kept.y),
                               Rect::from_edges(window_.x, kept.bottom(), window_.right(), window_.bottom()),
                               Rect::from_edges(window_.x, kept.y, kept.x, kept.bottom()),
                               Rect::from_edges(kept.right(), kept.y, window_.right(), kept.bottom())};
    if (strategy_ == Strategy::ring)
        wrap_ = {floor_mod(wrap_.x + by.x, window_.width), floor_mod(wrap_.y + by.y, window_.height)};
    else
        scroll_pixels(by_blocks);
    stale_.shift(by_blocks);
    for (const Rect strip : uncovered) {
        if (strip.empty()) continue;
        mark(strip);
        if (strategy_ == Strategy::scroll) coverage_.forget(blocks_around(strip.moved(-origin)));
    }
}

// Calls visit(part of `area`, its place in the buffer) up to four times.
template <class Visit>
void TileBuffer::split_at_wrap(Rect area, Visit&& visit) const {
    for (const int down : {0, window_.height})
        for (const int across : {0, window_.width}) {
            const Rect copy = window_.moved(Point{across, down} - wrap_);
            if (const Rect part = area.intersected(copy); !part.empty()) visit(part, part.origin() - copy.origin());
        }
}

// In bands small enough to stay in the cache from erasing through drawing to measuring.
int TileBuffer::redraw(Rect area, Point place, std::int64_t time_ms) {
    constexpr int band_pixels = 1 << 17;
    const int rows = std::max(1, band_pixels / area.width / block_size.height) * block_size.height;
    const Point to_buffer = place - area.origin();
    int tiles = 0;
    for (int top = area.y; top < area.bottom(); top += rows) {
        const Rect band = area.intersected({area.x, top, area.width, rows});
        const Rect blocks = blocks_around(band.moved(to_buffer));
        const Rect drawn = strategy_ == Strategy::full ? band.intersected(camera_) : band;
        coverage_.erase(pixels_, blocks);
        if (drawn.empty()) continue;
        Painted painted;
        for (SceneLayer& layer : layers_)
            layer.paint({pixels_.view(drawn.moved(to_buffer)), drawn.origin()}, time_ms, painted);
        if (painted.tiles > 0) coverage_.measure(pixels_, blocks);
        tiles += painted.tiles - (top > area.y ? painted.tiles_from_above : 0);
    }
    return tiles;
}

int TileBuffer::update(Rect camera, std::int64_t time_ms) {
    camera_ = camera;
    const Rect worst_case{block_size.width - 1, block_size.height - 1, camera.width, camera.height};
    if (const Rect blocks = blocks_around(worst_case); pixels_of(blocks).size() != window_.size())
        resize(blocks.size());
    move_to(pixels_of(blocks_around(camera)).origin());

    pieces_.clear();
    redrawn_.clear();
    const auto piece = [&](Rect part, Point place) {
        return BufferPiece{Rect::at(place, part.size()), part.origin() - camera.origin()};
    };
    split_at_wrap(camera, [&](Rect part, Point place) { pieces_.push_back(piece(part, place)); });
    int tiles = 0;
    stale_.take_rectangles([&](Rect blocks) {
        split_at_wrap(pixels_of(blocks).moved(window_.origin()), [&](Rect part, Point place) {
            tiles += redraw(part, place, time_ms);
            redrawn_.push_back(piece(part, place));
        });
    });
    return tiles;
}

int TileBuffer::count_visible_tiles() const {
    int count = 0;
    for (SceneLayer& layer : layers_)
        layer.for_each_tile(camera_, [&](TileArt&, Rect) { ++count; });
    return count;
}

} // namespace gulch::render
