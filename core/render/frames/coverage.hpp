#pragma once

#include "core/render/frames/block_mask.hpp"
#include "core/render/pixels/kernels.hpp"

namespace gulch::render {

// The blocks that hold any of `pixels`.
constexpr Rect blocks_around(Rect pixels) {
    return Rect::from_edges(floor_div(pixels.x, block_size.width), floor_div(pixels.y, block_size.height),
                            ceil_div(pixels.right(), block_size.width), ceil_div(pixels.bottom(), block_size.height));
}

constexpr Rect pixels_of(Rect blocks) {
    return {blocks.x * block_size.width, blocks.y * block_size.height, blocks.width * block_size.width,
            blocks.height * block_size.height};
}

// Which blocks of an image are empty, opaque or mixed.
class Coverage {
public:
    Coverage() = default;
    explicit Coverage(ConstImageView image);

    // Looks again at these blocks of the image.
    void measure(ConstImageView image, Rect blocks);
    // Makes these blocks of the image transparent, without touching those that already are.
    void erase(ImageView image, Rect blocks);
    // These blocks may now hold anything.
    void forget(Rect blocks);
    void shift(Point by_blocks);

    // For 64 block-wide columns from pixel `left`, which need not be the edge of a block.
    BlockBits read(int left, int top, int bottom) const {
        const int first = floor_div(left, block_size.width);
        const int last = ceil_div(left, block_size.width);
        BlockBits bits;
        for (int y = top / block_size.height; y * block_size.height < bottom; ++y) {
            bits.inked |= inked_.read({first, y}) | inked_.read({last, y});
            bits.see_through |= see_through_.read({first, y}) | see_through_.read({last, y});
        }
        return bits;
    }

private:
    BlockMask inked_;
    BlockMask see_through_;
};

} // namespace gulch::render
