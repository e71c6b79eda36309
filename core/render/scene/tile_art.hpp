#pragma once

#include "core/map/map.hpp"
#include "core/render/animation.hpp"
#include "core/render/pixels/sprite.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

namespace gulch::render {

// What a pass over part of a picture drew.
struct Painted {
    int tiles = 0;
    int tiles_from_above = 0; // Those of them that begin above the target.
    Rect animated;            // Around the animated ones.
    StillTime still;
};

// Where one tile goes, in the pixels of the picture being drawn.
struct Spot {
    RectF box;
    double degrees = 0;   // About its centre.
    bool reduced = false; // The picture is smaller than the map.

    Rect bounds() const { return turned_bounds(box, degrees); }
};

// One gid made ready to draw: flipped, tinted and faded, for each frame of its animation.
class TileArt {
public:
    TileArt(const Map& map, Gid gid, Look look, bool placeholders);

    // Where it is drawn in a cell, from the bottom left corner of the cell's box.
    const RectF& cell_box() const { return cell_box_; }
    // Where it is drawn when it is stretched to `box`.
    RectF fitted(RectF box) const;
    // On a hexagonal map, what its flags turn it by.
    double degrees() const { return degrees_; }

    bool differs_between(std::int64_t time_ms, std::int64_t other_ms);
    bool is_animated() const { return frames_.size() > 1; }
    void draw(const Target& target, const Spot& spot, std::int64_t time_ms, Painted& painted);
    // Its colour as a dot: the mean of its pixels, spread over one cell.
    Pixel dot() const { return dot_; }

private:
    struct Frame {
        Sprite sprite;
        std::vector<Sprite> reduced;
    };
    Frame& frame_for(std::int64_t time_ms);
    static const Sprite& reduced_to(Frame& frame, Size size);

    std::vector<Frame> frames_;
    ShownFrame shown_;
    RectF cell_box_;
    double degrees_ = 0;
    Pixel dot_ = 0;
    bool mirrored_ = false;
    bool transposed_ = false;
    bool keeps_aspect_ = false;
    SizeF size_;
    std::vector<AnimationFrame> animation_;
};

// The art of a map's gids in one look, each made when first asked for.
class Palette {
public:
    Palette(std::shared_ptr<const Map> map, Look look, bool placeholders)
        : map_(std::move(map)), look_(look), placeholders_(placeholders) {}

    Look look() const { return look_; }
    // `gid` is not empty. The art lives as long as the palette.
    TileArt& operator[](Gid gid) {
        Recent& recent = recent_[(gid.bits + (gid.bits >> 28) * 509) % recent_count];
        if (recent.gid != gid) recent = {gid, &find(gid)};
        return *recent.art;
    }
    // Whether any art made so far looks different at the two times.
    bool differs_between(std::int64_t time_ms, std::int64_t other_ms);

private:
    struct Recent {
        Gid gid;
        TileArt* art = nullptr;
    };
    static constexpr std::size_t recent_count = 4096;
    TileArt& find(Gid gid);

    std::shared_ptr<const Map> map_;
    Look look_;
    bool placeholders_;
    std::array<Recent, recent_count> recent_;
    std::unordered_map<std::uint32_t, TileArt> all_;
    std::vector<TileArt*> animated_;
};

// A box that holds TileArt::cell_box of every gid, however it is turned.
RectF reach_of_tiles(const Map& map);

} // namespace gulch::render
