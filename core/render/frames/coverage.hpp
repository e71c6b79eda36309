#pragma once

#include "core/base/geometry.hpp"
#include "core/render/pixels/kernels.hpp"

#include <bit>
#include <cstdint>
#include <vector>

namespace gulch::render {

// Bits `from` up to `to` of a word. Either may lie outside it.
constexpr std::uint64_t bits_between(int from, int to) {
    const auto below = [](int bit) {
        return bit <= 0 ? 0 : bit >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << bit) - 1;
    };
    return below(to) & ~below(from);
}

// Calls visit(first, count) for each run of set bits.
template <class Visit>
void for_each_bit_run(std::uint64_t bits, Visit&& visit) {
    while (bits != 0) {
        const int first = std::countr_zero(bits), count = std::countr_one(bits >> first);
        visit(first, count);
        bits &= bits + (std::uint64_t{1} << first);
    }
}

// A grid of bits, one for each block of an image.
class BlockMask {
public:
    BlockMask() = default;
    explicit BlockMask(Size size);

    // The 64 bits from `first` rightward, with 0 for those left or right of the grid.
    std::uint64_t read(Point first) const {
        const int word = first.x >> 6, shift = first.x & 63;
        return word_at(word, first.y) >> shift | word_at(word + 1, first.y) << 1 << (63 - shift);
    }
    // Up to 64 bits, which must lie inside.
    void write(Point first, int count, std::uint64_t bits);
    void set(Rect area, bool value);
    // Each bit takes the value of the one `by` away from it, or 0 if that is outside.
    void shift(Point by);

    // Clears the mask, and calls visit(Rect) for rectangles that make up what was set.
    template <class Visit>
    void take_rectangles(Visit&& visit) {
        for (std::size_t word = 0; word < words_.size(); ++word)
            while (words_[word] != 0)
                visit(take_rectangle(word));
    }

private:
    std::uint64_t word_at(int word, int y) const {
        return word >= 0 && word < stride_ ? words_[y * stride_ + word] : 0;
    }
    Rect take_rectangle(std::size_t word);

    Size size_;
    int stride_ = 0;
    std::vector<std::uint64_t> words_;
    std::vector<std::uint64_t> spare_;
};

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
