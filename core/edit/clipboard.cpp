#include "core/edit/clipboard.hpp"

#include "core/edit/carry.hpp"
#include "core/edit/copies.hpp"
#include "core/edit/layers.hpp"
#include "core/edit/object_transforms.hpp"
#include "core/edit/objects.hpp"

#include <utility>

namespace gulch {

CopiedCells copy_cells(const Map& map, std::span<const LayerKey> layers, const CellSelection& cells) {
    Stamp stamp = capture_stamp(map, layers, cells);
    const Point place = cells.bounds().origin() + stamp.anchor();
    return {std::move(stamp), place};
}

CopiedObjects copy_objects(const Map& map, std::span<const ObjectKey> objects) {
    CopiedObjects copied;
    TilesetUse use(map);
    for (const PlacedObject& placed : editable_objects(map, objects)) {
        move_object(map, copied.objects.emplace_back(*placed.object), placed.offset);
        use.note(placed.object->gid);
    }
    copied.tilesets = use.tilesets();
    copied.source = top_layers(map);
    return copied;
}

Result<std::vector<ObjectKey>> paste_objects(Map& map, LayerKey layer, const CopiedObjects& copied,
                                             std::optional<PointF> middle) {
    Map pasted = map;
    GULCH_LET(translation, GidTranslation::into(pasted, copied.tilesets));
    std::vector<Object> objects = copied.objects;
    if (layers_within(map, copied.source).empty()) drop_outside_references(objects);
    for (Object& object : objects)
        object.gid = translation(object.gid);
    GULCH_LET(keys, add_objects(pasted, layer, std::move(objects)));
    const PointF by = middle ? *middle - bounds_of_objects(pasted, keys).centre() : -find_placed(map, layer).offset;
    change_objects(pasted, keys, [&](Object& object, PointF) { move_object(pasted, object, by); });
    map = std::move(pasted);
    return keys;
}

} // namespace gulch
