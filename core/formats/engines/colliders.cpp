#include "core/formats/engines/colliders.hpp"

#include <cstdint>

namespace gulch::engines {

Colliders::Colliders(const GameData& game) : bounds(game.bounds), cells(game.kinds) {
    cells.transform([](Gid kinds) {
        for (std::uint32_t index = 0; index < blocking_kinds.size(); ++index)
            if (kinds.has(KindSet::of(blocking_kinds[index]).bits)) return Gid{index + 1};
        return Gid{};
    });
}

std::vector<Colliders::Box> Colliders::boxes(Rect area) const {
    area = area.intersected(bounds);
    std::vector<Box> boxes;
    std::vector<std::size_t> last_at(area.width, SIZE_MAX); // The last box that began in each column.
    for (int y = area.y; y < area.bottom(); ++y) {
        const std::vector<Gid> row = cells.read({area.x, y, area.width, 1});
        for (int x = 0, end = 1; x < area.width; x = end++) {
            if (row[x].empty()) continue;
            const Kind kind = kind_of(row[x]);
            while (kind != Kind::breakable && end < area.width && row[end] == row[x])
                ++end;
            Box* above = last_at[x] < boxes.size() ? &boxes[last_at[x]] : nullptr;
            if (kind == Kind::solid && above && above->kind == kind && above->cells.bottom() == y &&
                above->cells.width == end - x) {
                ++above->cells.height;
            } else {
                last_at[x] = boxes.size();
                boxes.push_back({kind, {area.x + x, y, end - x, 1}});
            }
        }
    }
    return boxes;
}

} // namespace gulch::engines
