#include "core/edit/automap/workpiece.hpp"

#include "core/edit/cells.hpp"
#include "core/edit/layers.hpp"
#include "core/edit/objects.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace gulch::automap {
namespace {

// Old rule maps each embed their own copy of a tileset, under any name.
bool is_same_sheet(const Tileset& a, const Tileset& b) {
    const auto cut = [](const Tileset& sheet) {
        return std::tuple(sheet.image.file.path, sheet.tile_size, sheet.margin, sheet.spacing, sheet.tile_offset,
                          sheet.columns());
    };
    return !a.image.file.path.empty() && cut(a) == cut(b);
}

void drop_repeats(std::vector<Object>& added, const std::vector<Shared<Object>>& present) {
    const auto likeness = [](const Object& object) {
        return std::tuple(object.position, object.gid, object.name, object.class_name, object.shape);
    };
    std::set<decltype(likeness(added.front()))> seen;
    for (const Shared<Object>& object : present)
        seen.insert(likeness(*object));
    std::erase_if(added, [&](const Object& object) { return seen.contains(likeness(object)); });
}

} // namespace

Target::Target(OutputLayer name, const PlacedLayer& placed)
    : id(std::move(name)), key(placed.layer ? placed.layer->key : LayerKey{}), locked(placed.locked),
      draft(placed.layer && placed.layer->tiles() ? placed.layer->tiles()->cells : CellGrid{}) {}

Workpiece::Workpiece(const Map& map) : map_(map), own_tilesets_(map.tilesets.size()), ids_{.next_object_id = 0} {}

Target& Workpiece::target(const OutputLayer& layer) {
    if (const auto known = std::ranges::find(targets_, layer, &Target::id); known != targets_.end()) return *known;
    for (const PlacedLayer& placed : placed_layers(map_))
        if (placed.layer->name == layer.name &&
            type_of(*placed.layer) == (layer.holds_objects ? LayerType::objects : LayerType::tiles))
            return targets_.emplace_back(layer, placed);
    return targets_.emplace_back(layer, PlacedLayer{});
}

Result<GidTranslation> Workpiece::adopt(std::vector<MapTileset> tilesets) {
    for (MapTileset& wanted : tilesets) {
        const auto is_twin = [&](const MapTileset& mine) { return is_same_sheet(*mine.tileset, *wanted.tileset); };
        const auto is_namesake = [&](const MapTileset& mine) {
            return is_twin(mine) && mine.tileset->name == wanted.tileset->name;
        };
        if (!wanted.file.empty() || std::ranges::any_of(map_.tilesets, is_namesake)) continue;
        if (const auto twin = std::ranges::find_if(map_.tilesets, is_twin); twin != map_.tilesets.end())
            wanted.tileset = twin->tileset;
    }
    return GidTranslation::into(map_, tilesets);
}

void Workpiece::erase(Target& target, const CellSelection& cells) {
    if (!target.id.holds_objects) return fill_cells(target.draft.cells(), cells, {});
    Layer* layer = find_layer(map_, target.key);
    if (!layer) return;
    const Rect bounds = cells.bounds();
    const auto is_hit = [&](const Shared<Object>& object) {
        const Rect covered = cells_of_object(map_, *object);
        return covered.overlaps(bounds) && !CellSelection(covered.intersected(bounds)).intersected(cells).empty();
    };
    if (auto& objects = layer->objects()->objects; std::ranges::any_of(*objects, is_hit))
        std::erase_if(objects.edit(), is_hit);
}

void Workpiece::add_objects(Target& target, std::vector<Object> objects) {
    if (ids_.next_object_id == 0) {
        Map copy = map_;
        ids_.next_object_id = take_object_id(copy);
    }
    renew(ids_, objects);
    target.added.append_range(objects);
}

Map Workpiece::finish() {
    for (Target& target : targets_) {
        const CellGrid& cells = target.draft.cells();
        if (!target.key && target.added.empty() && cells.bounds().empty()) continue;
        const LayerType type = target.id.holds_objects ? LayerType::objects : LayerType::tiles;
        Layer& layer = *find_layer(map_, target.key ? target.key : add_layer(map_, type));
        layer.name = target.id.name;
        for (const Property& property : target.properties)
            if (const Property* old = find_property(layer.properties, property.name); !old || *old != property)
                layer.properties = merged(layer.properties, {property});
        if (TileLayer* tiles = layer.tiles()) tiles->cells = cells;
        if (!target.added.empty()) drop_repeats(target.added, *layer.objects()->objects);
        for (const Object& object : target.added) {
            map_.next_object_id = std::max(map_.next_object_id, object.id + 1);
            layer.objects()->objects.edit().emplace_back(object);
        }
    }
    if (map_.tilesets.size() == own_tilesets_) return map_;

    TilesetUse use(map_);
    for (Target& target : targets_) {
        if (!target.touched) continue;
        target.draft.cells().for_each_cell([&](Point, Gid gid) { use.note(gid); });
        for (const Object& object : target.added)
            use.note(object.gid);
    }
    const std::vector<MapTileset> used = use.tilesets();
    const auto is_unused = [&](const MapTileset& entry) {
        return !std::ranges::contains(used, entry.first_gid, &MapTileset::first_gid);
    };
    auto& all = map_.tilesets;
    all.erase(std::remove_if(all.begin() + static_cast<std::ptrdiff_t>(own_tilesets_), all.end(), is_unused),
              all.end());
    return map_;
}

} // namespace gulch::automap
