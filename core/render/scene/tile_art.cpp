#include "core/render/scene/tile_art.hpp"

#include "core/render/blit.hpp"
#include "core/render/pixels/line_drawing.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace gulch::render {
namespace {

// A crossed box, stretched like any tile if it stands for a huge one.
Image placeholder(Size size) {
    constexpr int longest = 256;
    Image image({std::clamp(size.width, 1, longest), std::clamp(size.height, 1, longest)}, to_pixel({0, 0, 0, 128}));
    const RectF r = to_real(image.bounds()).grown(-0.5);
    const PointF a = r.origin(), b{r.right(), r.y}, c{r.right(), r.bottom()}, d{r.x, r.bottom()};
    LineDrawing{.lines = {{a, b, c, d, a, c}, {b, d}}, .colour = rgb(0xFF0000)}.draw({image.view()});
    return image;
}

double cell_area(const Map& map) {
    const CellOutline outline = Placement(map).cell_outline({});
    double twice = 0;
    PointF from = outline.corners[outline.count - 1];
    for (const PointF to : outline) {
        twice += from.x * to.y - from.y * to.x;
        from = to;
    }
    return std::abs(twice) / 2;
}

// As much colour as `image` puts in `box`, spread over `cell_area`, and at most opaque.
Pixel spread(ConstImageView image, RectF box, double cell_area) {
    Colour colour = to_colour(resized(image, {1, 1}).at({}));
    colour.alpha = static_cast<std::uint8_t>(std::min(255, rounded(colour.alpha * box.width * box.height / cell_area)));
    return to_pixel(colour);
}

// A tile of `size` on a cell's bottom left corner.
RectF standing(const Map& map, const Tileset& tileset, SizeF size) {
    const SizeF drawn = tileset.render_at_grid_size ? to_real(map.tile_size) : size;
    const PointF offset{tileset.tile_offset.x * drawn.width / size.width,
                        tileset.tile_offset.y * drawn.height / size.height};
    return RectF::at(offset - PointF{0, drawn.height}, drawn);
}

// A tile turned on its side keeps its bottom left corner.
RectF transposed(RectF box) {
    return {box.x, box.bottom() - box.width, box.height, box.width};
}

} // namespace

TileArt::TileArt(const Map& map, Gid gid, Look look, bool placeholders) {
    static const Tileset no_tileset;
    const TileRef ref = resolve(map, gid);
    const Tileset& tileset = ref.owner ? *ref.owner->tileset : no_tileset;
    const Size size = drawn_tile_size(map, ref);
    std::uint32_t flips = gid.flags() & ~Gid::turn_120;
    if (map.orientation == Orientation::hexagonal) {
        degrees_ = (gid.has(Gid::flip_diagonal) ? 60 : 0) + (gid.has(Gid::turn_120) ? 120 : 0);
        flips &= ~Gid::flip_diagonal;
    }
    mirrored_ = flips != 0;
    transposed_ = (flips & Gid::flip_diagonal) != 0;
    keeps_aspect_ = tileset.preserve_aspect;
    size_ = to_real(size);
    cell_box_ = fitted(standing(map, tileset, size_));

    if (const Tile* tile = ref.tile()) animation_ = tile->animation;
    if (animation_.empty()) animation_.push_back({ref.id});
    std::unordered_map<TileId, std::size_t> first_use;
    for (const AnimationFrame& frame : animation_) {
        if (const auto [use, is_new] = first_use.try_emplace(frame.tile, frames_.size()); !is_new) {
            frames_.push_back(frames_[use->second]);
            continue;
        }
        const ConstImageView pixels = tile_pixels(tileset, frame.tile);
        Image image = !pixels.size.empty() ? flipped(pixels, flips) : placeholders ? placeholder(size) : Image({1, 1});
        frames_.push_back({Sprite(with_look(std::move(image), look))});
    }
    shown_ = frame_at(animation_, 0);
    dot_ = spread(frames_.front().sprite.pixels(), cell_box_, cell_area(map));
}

RectF TileArt::fitted(RectF box) const {
    const PointF scale{box.width / size_.width, box.height / size_.height};
    SizeF size = box.size();
    if (keeps_aspect_) size = {size_.width * std::min(scale.x, scale.y), size_.height * std::min(scale.x, scale.y)};
    if (transposed_) {
        box = transposed(box);
        std::swap(size.width, size.height);
    }
    return RectF::at(box.origin() + PointF{box.width - size.width, box.height - size.height} * 0.5, size);
}

TileArt::Frame& TileArt::frame_for(std::int64_t time_ms) {
    if (!shown_.still.contains(time_ms)) shown_ = frame_at(animation_, time_ms);
    return frames_[shown_.index];
}

bool TileArt::differs_between(std::int64_t time_ms, std::int64_t other_ms) {
    if (!is_animated()) return false;
    frame_for(time_ms);
    return !shown_.still.contains(other_ms) &&
           animation_[shown_.index].tile != animation_[frame_at(animation_, other_ms).index].tile;
}

const Sprite& TileArt::reduced_to(Frame& frame, Size size) {
    constexpr std::size_t most_sizes = 12;
    const Size whole = frame.sprite.size();
    size = {std::clamp(size.width, 1, whole.width), std::clamp(size.height, 1, whole.height)};
    if (size == whole) return frame.sprite;
    for (const Sprite& sprite : frame.reduced | std::views::reverse)
        if (sprite.size() == size) return sprite;
    if (frame.reduced.size() == most_sizes) frame.reduced.erase(frame.reduced.begin());
    return frame.reduced.emplace_back(resized(frame.sprite.pixels(), size));
}

void TileArt::draw(const Target& target, const Spot& spot, std::int64_t time_ms, Painted& painted) {
    const Rect upright = rounded(spot.box), bounds = spot.degrees == 0 ? upright : spot.bounds();
    if (!bounds.overlaps(target.area())) return;
    Frame& frame = frame_for(time_ms);
    const Sprite& sprite = spot.reduced ? reduced_to(frame, upright.size()) : frame.sprite;
    // Tiled moves a plain tile to whole pixels, but blurs a flipped or stretched one that lies between them.
    const bool plain = spot.reduced ? upright.size() == sprite.size()
                       : mirrored_  ? spot.box == to_real(Rect::at(upright.origin(), sprite.size()))
                                    : spot.box.size() == to_real(sprite.size());
    if (plain && spot.degrees == 0)
        sprite.draw(target, upright.origin());
    else
        sprite.draw(target, spot.box, spot.degrees);

    ++painted.tiles;
    if (bounds.y < target.origin.y) ++painted.tiles_from_above;
    if (is_animated()) {
        painted.animated = painted.animated.united(bounds.intersected(target.area()));
        painted.still.narrow(shown_.still);
    }
}

TileArt& Palette::find(Gid gid) {
    const auto [entry, added] = all_.try_emplace(gid.bits, *map_, gid, look_, placeholders_);
    if (added && entry->second.is_animated()) animated_.push_back(&entry->second);
    return entry->second;
}

bool Palette::differs_between(std::int64_t time_ms, std::int64_t other_ms) {
    return std::ranges::any_of(animated_, [&](TileArt* art) { return art->differs_between(time_ms, other_ms); });
}

RectF reach_of_tiles(const Map& map) {
    RectF reach;
    const auto include = [&](const Tileset& tileset, Size size) {
        const RectF box = standing(map, tileset, to_real(size));
        const double radius = std::hypot(box.width, box.height) / 2;
        const bool turns = map.orientation == Orientation::hexagonal;
        reach = reach.united(turns ? RectF::at(box.centre(), {}).grown(radius) : box.united(transposed(box)));
    };
    include({}, drawn_tile_size(map, {}));
    for (const MapTileset& entry : map.tilesets) {
        include(*entry.tileset, drawn_tile_size(map, {&entry, -1}));
        for (const auto& [id, tile] : entry.tileset->tiles)
            if (!tile->image.empty()) include(*entry.tileset, drawn_tile_size(map, {&entry, id}));
    }
    return reach;
}

} // namespace gulch::render
