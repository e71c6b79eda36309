#include "core/render/frames/coverage.hpp"

#include <algorithm>

namespace gulch::render {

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
