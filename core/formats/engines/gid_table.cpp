#include "core/formats/engines/gid_table.hpp"

#include <ranges>

namespace gulch::engines {

std::vector<TileUse> tile_uses(const CellGrid& cells) {
    constexpr int side = CellGrid::chunk_side;
    GidTable<TileUse> table;
    // Empty cells are counted too, since skipping them costs a branch that a map's pattern makes unpredictable.
    cells.for_each_chunk([&](Rect area, const CellGrid::Chunk& chunk) {
        for (int index = 0; index < side * side; ++index) {
            const auto first_use = [&] {
                return TileUse{chunk[index], area.origin() + Point{index % side, index / side}};
            };
            ++table.get(chunk[index], first_use).count;
        }
    });
    std::vector<TileUse> uses;
    for (const TileUse& use : table.all() | std::views::values)
        if (!use.gid.empty()) uses.push_back(use);
    return uses;
}

} // namespace gulch::engines
