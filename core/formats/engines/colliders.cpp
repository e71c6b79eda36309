#include "core/formats/engines/colliders.hpp"

#include <cstdint>

#include "core/base/text.hpp"

namespace gulch::engines {

Colliders::Colliders(const GameData& game) : bounds(game.bounds), cells(game.kinds), shapes(game.shapes) {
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

std::vector<KindBox> Colliders::pixel_boxes(Rect area, Size tile) const {
    const auto in_pixels = [&](Rect part) {
        return Rect{part.x * tile.width, part.y * tile.height, part.width * tile.width, part.height * tile.height};
    };
    std::vector<KindBox> found;
    if (!shapes) {
        for (const Box& box : boxes(area))
            found.push_back({box.kind, in_pixels(box.cells)});
        return found;
    }
    for (const KindBox& shape : *shapes)
        if (blocks(shape.kind) && !shape.moves && shape.pixels.overlaps(in_pixels(area)))
            found.push_back({shape.kind, shape.pixels.intersected(in_pixels(area))});
    return found;
}

void add_box_layer(Map& map, std::string_view name, std::span<const KindBox> boxes) {
    Layer layer{.id = map.next_layer_id++,
                .name = std::string(name),
                .visible = false,
                .content = ObjectGroup{.draw_order = DrawOrder::index}};
    for (const KindBox& box : boxes) {
        Object object{
            .id = map.next_object_id++, .position = to_real(box.pixels.origin()), .size = to_real(box.pixels.size())};
        set_property(object.properties, kind_property, std::string(name_of(box.kind)));
        if (box.speed > 0)
            set_property(object.properties, "gulch.speed", formatted("{}", box.speed), PropertyType::real);
        layer.objects()->objects.edit().emplace_back(std::move(object));
    }
    map.layers.push_back(std::move(layer));
}

} // namespace gulch::engines
