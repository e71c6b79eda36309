#include "core/edit/variations.hpp"

#include <algorithm>

namespace gulch {

const Variation& variation_at(std::span<const Variation> variations, std::uint64_t seed, Point place) {
    double total = 0;
    for (const Variation& variation : variations)
        total += variation.probability;
    const std::uint64_t where =
        std::uint64_t{static_cast<std::uint32_t>(place.x)} << 32 | static_cast<std::uint32_t>(place.y);
    double drawn = Random(Random(seed).next() ^ where).fraction() * total;
    for (const Variation& variation : variations) {
        drawn -= variation.probability;
        if (drawn < 0) return variation;
    }
    return variations.front();
}

Result<> paint_variations(Map& map, const PaintTarget& target, std::span<const Variation> variations,
                          const CellSelection& cells, std::uint64_t seed) {
    Size block{1, 1};
    for (const Variation& variation : variations)
        block = {std::max(block.width, variation.stamp.size.width),
                 std::max(block.height, variation.stamp.size.height)};
    const Point corner = cells.bounds().origin();
    std::vector<CellSelection> shares(variations.size());
    on_map(map, target.within.empty() ? cells : cells.intersected(target.within)).for_each_run([&](Rect run) {
        for (int x = run.x; x < run.right();) {
            const Point repeat{(x - corner.x) / block.width, (run.y - corner.y) / block.height};
            const int end = std::min(run.right(), corner.x + (repeat.x + 1) * block.width);
            shares[&variation_at(variations, seed, repeat) - variations.data()].add({x, run.y, end - x, 1});
            x = end;
        }
    });
    Map painted = map;
    for (std::size_t index = 0; index < shares.size(); ++index) {
        Stamp padded = variations[index].stamp;
        padded.size = block;
        if (!shares[index].empty()) GULCH_TRY(paint_pattern(painted, {target.layer, shares[index]}, padded, cells));
    }
    map = std::move(painted);
    return {};
}

} // namespace gulch
