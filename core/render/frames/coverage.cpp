#include "core/render/frames/coverage.hpp"

#include <algorithm>

namespace gulch::render {

BlockMask::BlockMask(Size size)
    : size_(size), stride_(ceil_div(size.width, 64)), words_(area({stride_, size.height})), spare_(words_.size()) {}

void BlockMask::write(Point first, int count, std::uint64_t bits) {
    std::uint64_t* word = &words_[first.y * stride_ + first.x / 64];
    const int shift = first.x % 64;
    const auto merge = [](std::uint64_t& old, std::uint64_t mask, std::uint64_t fresh) { old ^= (old ^ fresh) & mask; };
    merge(word[0], bits_between(shift, shift + count), bits << shift);
    if (shift + count > 64) merge(word[1], bits_between(0, shift + count - 64), bits >> (64 - shift));
}

void BlockMask::set(Rect area, bool value) {
    area = area.intersected(Rect::at({}, size_));
    for (int word = area.x / 64; word * 64 < area.right(); ++word) {
        const std::uint64_t mask = bits_between(area.x - word * 64, area.right() - word * 64);
        for (int y = area.y; y < area.bottom(); ++y) {
            std::uint64_t& bits = words_[y * stride_ + word];
            bits = value ? bits | mask : bits & ~mask;
        }
    }
}

void BlockMask::shift(Point by) {
    for (int word = 0; word < stride_; ++word) {
        const std::uint64_t inside = bits_between(0, size_.width - word * 64);
        for (int y = 0; y < size_.height; ++y) {
            const Point from = Point{word * 64, y} + by;
            spare_[y * stride_ + word] = from.y >= 0 && from.y < size_.height ? read(from) & inside : 0;
        }
    }
    words_.swap(spare_);
}

// The first run in the word, and as many rows below as have all of it.
Rect BlockMask::take_rectangle(std::size_t word) {
    const int first = std::countr_zero(words_[word]), count = std::countr_one(words_[word] >> first);
    const std::uint64_t run = bits_between(first, first + count);
    Rect taken{static_cast<int>(word % stride_) * 64 + first, static_cast<int>(word / stride_), count, 0};
    for (; word < words_.size() && (words_[word] & run) == run; word += stride_) {
        words_[word] &= ~run;
        ++taken.height;
    }
    // A run that reaches the end of its word may go on in the next.
    while (taken.right() % 64 == 0 && taken.right() < size_.width) {
        int more = 64;
        for (int y = taken.y; y < taken.bottom(); ++y)
            more = std::min(more, std::countr_one(word_at(taken.right() / 64, y)));
        if (more == 0) break;
        set({taken.right(), taken.y, more, taken.height}, false);
        taken.width += more;
    }
    return taken;
}

Coverage::Coverage(ConstImageView image) : inked_(blocks_around(image.bounds()).size()), see_through_(inked_) {
    measure(image, blocks_around(image.bounds()));
}

void Coverage::measure(ConstImageView image, Rect blocks) {
    for (int y = blocks.y; y < blocks.bottom(); ++y)
        for (int x = blocks.x; x < blocks.right(); x += 64) {
            const int count = std::min(64, blocks.right() - x);
            const BlockBits bits = classify_blocks(image.view(pixels_of({x, y, count, 1}).intersected(image.bounds())));
            inked_.write({x, y}, count, bits.inked);
            see_through_.write({x, y}, count, bits.see_through);
        }
}

void Coverage::erase(ImageView image, Rect blocks) {
    for (int y = blocks.y; y < blocks.bottom(); ++y)
        for (int x = blocks.x; x < blocks.right(); x += 64)
            for_each_bit_run(inked_.read({x, y}) & bits_between(0, blocks.right() - x), [&](int first, int count) {
                fill_pixels(image.view(pixels_of({x + first, y, count, 1})), 0);
            });
    inked_.set(blocks, false);
    see_through_.set(blocks, true);
}

void Coverage::forget(Rect blocks) {
    inked_.set(blocks, true);
    see_through_.set(blocks, true);
}

void Coverage::shift(Point by_blocks) {
    inked_.shift(by_blocks);
    see_through_.shift(by_blocks);
}

} // namespace gulch::render
