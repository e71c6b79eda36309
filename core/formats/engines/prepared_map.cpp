#include "core/formats/engines/prepared_map.hpp"

#include "core/base/image_io.hpp"
#include "core/base/text.hpp"
#include "core/formats/engines/names.hpp"
#include "core/map/limits.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gulch::engines {
namespace {

void count_tiles(PreparedMap& prepared) {
    std::vector<std::pair<const CellGrid*, std::vector<TileUse>*>> layers;
    for (const Layer* layer : all_layers(prepared.map))
        if (const TileLayer* tiles = layer->tiles()) layers.emplace_back(&tiles->cells, &prepared.uses[layer->key]);
    parallel_for(layers.size(), [&](std::size_t index) { *layers[index].second = tile_uses(*layers[index].first); });
}

void forget_spelling(FileRef& file) {
    if (!file.path.empty()) file.written.clear();
}

void forget_spelling(std::span<Property> properties) {
    for (Property& property : properties) {
        if (!property.file->empty()) forget_spelling(property.file.edit());
        forget_spelling(children_to_edit(property));
    }
}

void forget_spelling(Layer& layer) {
    forget_spelling(layer.properties);
    if (layer.image()) forget_spelling(layer.image()->image.file);
    edit_objects(layer, [](Object& object) { forget_spelling(object.properties); });
}

// An engine would not find `art\Tiles.png` where we found `art/tiles.png`.
void forget_spelling(Map& map) {
    forget_spelling(map.properties);
    for (Layer* layer : all_layers(map))
        forget_spelling(*layer);
    for (MapTileset& entry : map.tilesets) {
        Tileset& tileset = entry.tileset.edit();
        forget_spelling(tileset.properties);
        forget_spelling(tileset.image.file);
        for (auto& [id, shared] : tileset.tiles) {
            Tile& tile = shared.edit();
            forget_spelling(tile.properties);
            forget_spelling(tile.image.file);
            if (tile.collision) forget_spelling(*tile.collision);
        }
    }
}

void number_layers(Map& map) {
    int next_id = take_layer_id(map);
    for (Layer* layer : all_layers(map))
        if (layer->id == 0) layer->id = next_id++;
    map.next_layer_id = next_id;
}

void spell_out_objects(PreparedMap& prepared) {
    int next_id = take_object_id(prepared.map);
    for (Layer* layer : all_layers(prepared.map))
        edit_objects(*layer, [&](Object& object) {
            if (object.id == 0) object.id = next_id++;
            if (!object.gid.empty()) object.size = object_size(prepared.map, object);
            if (object.object_template)
                object.properties = merged(object.object_template->object.properties, object.properties);
            else if (!object.template_file->empty())
                prepared.losses.add(*layer, object, "its template is missing, so only its own values are exported");
            object.template_file = {};
            object.object_template = nullptr;
        });
    prepared.map.next_object_id = next_id;
}

bool names_a_tile(const Map& map, Gid gid) {
    const TileRef ref = resolve(map, gid);
    if (!ref.owner) return false;
    const Tileset& tileset = *ref.owner->tileset;
    // A sheet that could not be measured may have any tile.
    return tileset.has_tile(ref.id) || (!tileset.is_collection() && tileset.image.size().empty());
}

Result<> require_tileset(const Map& map, const Layer& layer, Gid gid) {
    const MapTileset* owner = resolve(map, gid).owner;
    if (!owner || !owner->missing) return {};
    return fail(formatted("layer {:?} uses the tileset {:?}, which is missing", layer.name, owner->file.written), {},
                layer.origin.line);
}

Result<> drop_unknown_tiles(PreparedMap& prepared) {
    bool any = false;
    const auto examine = [&](const Layer& layer, Gid gid, const auto& place) -> Result<> {
        if (gid.empty()) return {};
        GULCH_TRY(require_tileset(prepared.map, layer, gid));
        if (names_a_tile(prepared.map, gid)) return {};
        prepared.losses.add(layer, place, "no tileset has this tile, so it is left out");
        any = true;
        return {};
    };
    for (const Layer* layer : all_layers(prepared.map)) {
        for (const TileUse& use : prepared.uses[layer->key])
            GULCH_TRY(examine(*layer, use.gid, use));
        for (const Shared<Object>& object : objects_of(*layer))
            GULCH_TRY(examine(*layer, object->gid, *object));
    }
    if (any) prepared.change_gids([&](Gid gid) { return names_a_tile(prepared.map, gid) ? gid : Gid{}; });
    return {};
}

// Gives a file beside the export to each image that the engine could not use as it is.
class ImageCopier {
public:
    ImageCopier(PreparedMap& prepared, const ImageRules& rules) : prepared_(prepared), rules_(rules) {}

    Result<> settle(ImageRef& image, std::string_view owner, bool may_keep_key = false) {
        if (!image.picture) return {};
        image.declared_size = image.picture->size();
        const std::string& stored = image.picture->bytes();
        const bool is_usable =
            (stored.starts_with("\x89PNG") || is_jpeg(stored)) && (may_keep_key || !image.transparent);
        if (is_usable && is_within_reach(image.file.path)) return {};

        Path& copy = copies_[{image.picture, is_usable}];
        if (copy.empty()) {
            const Result<Image>* pixels = is_usable ? nullptr : &image.picture->image();
            if (pixels && !*pixels) return fail(pixels->error().cause, image.file.path);
            std::string bytes = pixels ? encode_png((*pixels)->view()) : stored;
            const std::string name = image.file.path.empty() ? std::string(owner) : to_utf8(image.file.path.stem());
            copy =
                prepared_.folder / path_from_utf8(formatted("{}.{}.{}", to_utf8(prepared_.file.stem()),
                                                            names_.take(file_name_part(name.empty() ? "image" : name)),
                                                            is_jpeg(bytes) ? "jpg" : "png"));
            prepared_.images.push_back({copy, std::move(bytes)});
        }
        image.file = FileRef::to(copy);
        if (!is_usable) image.transparent.reset();
        return {};
    }

private:
    static bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8"); }

    bool is_within_reach(const Path& file) const {
        if (file.empty() || rules_.project.empty()) return !file.empty();
        const Path relative = file.lexically_relative(rules_.project);
        return !relative.empty() && *relative.begin() != "..";
    }

    PreparedMap& prepared_;
    const ImageRules& rules_;
    std::map<std::pair<std::shared_ptr<const Picture>, bool>, Path> copies_;
    UniqueNames names_;
};

// Makes the part of an image that a tile shows an image of its own.
Result<> cut_out(Tile& tile) {
    if (!tile.image_part || !tile.image.picture || tile.image_part->empty()) return {};
    const Rect part = *std::exchange(tile.image_part, {});
    if (part == Rect::at({}, tile.image.size())) return {};
    const Result<Image>& whole = tile.image.picture->image();
    if (!whole) return fail(whole.error().cause, tile.image.file.path);
    const Rect inside = part.intersected(whole->bounds());
    if (!inside.empty()) {
        GULCH_LET(picture, Picture::from_bytes(encode_png(whole->view().view(inside))));
        tile.image = {.picture = picture};
    }
    return {};
}

Result<> embed_tilesets(PreparedMap& prepared, const ImageRules& rules) {
    std::erase_if(prepared.map.tilesets, [](const MapTileset& entry) { return entry.missing; });
    std::ranges::stable_sort(prepared.map.tilesets, {}, &MapTileset::first_gid);
    ImageCopier copier(prepared, rules);
    for (MapTileset& entry : prepared.map.tilesets) {
        entry.file = {};
        entry.on_disk.reset();
        Tileset& tileset = entry.tileset.edit();
        tileset.declared_tile_count = tileset.tile_count();
        tileset.declared_columns = tileset.columns();
        GULCH_TRY(copier.settle(tileset.image, tileset.name, rules.keep_colour_keys));
        for (auto& [id, tile] : tileset.tiles) {
            if (rules.whole_images) GULCH_TRY(cut_out(tile.edit()));
            GULCH_TRY(copier.settle(tile.edit().image, formatted("{}-{}", tileset.name, id)));
        }
    }
    for (Layer* layer : all_layers(prepared.map))
        if (ImageLayer* content = layer->image()) GULCH_TRY(copier.settle(content->image, layer->name));
    return {};
}

} // namespace

Rect dense_area(const Map& map, const Layer& layer) {
    if (!layer.tiles()) return {};
    return map.infinite ? layer.tiles()->cells.bounds() : cell_bounds(map);
}

Result<> require_dense(const Map& map) {
    std::int64_t room = map.infinite ? limits::layer_cells : limits::map_cells;
    for (const PlacedLayer& placed : placed_layers(map)) {
        const Rect cells = dense_area(map, *placed.layer);
        room -= area(cells.size());
        if (room < 0)
            return fail(
                formatted("layer {:?} reaches from cell [{}, {}] to [{}, {}], which is too far for a format that "
                          "stores the empty cells between",
                          placed.layer->name, cells.x, cells.y, cells.right() - 1, cells.bottom() - 1),
                {}, placed.layer->origin.line);
    }
    return {};
}

Path project_of(const Path& file, const Path& marker) {
    for (Path folder = absolute_path(file); folder != folder.parent_path();) {
        folder = folder.parent_path();
        if (stamp_of(folder / marker)) return folder;
    }
    return {};
}

Result<PreparedMap> PreparedMap::of(const Map& map, const Path& file, const ImageRules& rules) {
    PreparedMap prepared{.map = map, .file = file, .folder = absolute_path(file).parent_path()};
    count_tiles(prepared);
    number_layers(prepared.map);
    spell_out_objects(prepared);
    GULCH_TRY(drop_unknown_tiles(prepared));
    forget_spelling(prepared.map);
    GULCH_TRY(embed_tilesets(prepared, rules));
    return prepared;
}

void PreparedMap::change_gids(const std::function<Gid(Gid)>& change) {
    GidTable<Gid> changed;
    const auto changed_gid = [&](Gid gid) { return gid.empty() ? gid : changed.get(gid, [&] { return change(gid); }); };
    for (Layer* layer : all_layers(map)) {
        if (std::ranges::any_of(uses[layer->key],
                                [&](const TileUse& use) { return changed_gid(use.gid) != use.gid; })) {
            layer->tiles()->cells.transform(changed_gid);
            uses[layer->key] = tile_uses(layer->tiles()->cells);
        }
        edit_objects(*layer, [&](Object& object) { object.gid = changed_gid(object.gid); });
    }
}

void PreparedMap::drop_flags(std::uint32_t flags, std::string_view cause) {
    for (const Layer* layer : all_layers(map))
        for (const TileUse& use : uses[layer->key])
            if (use.gid.has(flags)) losses.add(*layer, use, cause);
    change_gids([&](Gid gid) { return Gid{gid.bits & ~flags}; });
}

Output PreparedMap::output(std::string bytes) && {
    Output result{.warnings = losses.warnings()};
    result.files.push_back({file, std::move(bytes)});
    std::ranges::move(images, std::back_inserter(result.files));
    return result;
}

std::uint32_t hexagonal_turns(const Map& map) {
    return Gid::turn_120 | (map.orientation == Orientation::hexagonal ? Gid::flip_diagonal : 0);
}

void report_alignments(PreparedMap& prepared, std::string_view cause) {
    const Alignment usual =
        prepared.map.orientation == Orientation::isometric ? Alignment::bottom : Alignment::bottom_left;
    for (const Layer* layer : all_layers(prepared.map))
        for (const Shared<Object>& object : objects_of(*layer)) {
            const MapTileset* owner = resolve(prepared.map, object->gid).owner;
            const Alignment alignment = owner ? owner->tileset->object_alignment : usual;
            if (alignment != usual && alignment != Alignment::unspecified) prepared.losses.add(*layer, *object, cause);
        }
}

void edit_objects(Layer& layer, const std::function<void(Object&)>& edit) {
    if (ObjectGroup* group = layer.objects())
        for (Shared<Object>& object : group->objects.edit())
            edit(object.edit());
}

std::span<const Shared<Object>> objects_of(const Layer& layer) {
    return layer.objects() ? *layer.objects()->objects : std::span<const Shared<Object>>();
}

std::string_view type_of(const Layer& layer) {
    return std::array{"tilelayer", "objectgroup", "imagelayer", "group"}[layer.content.index()];
}

} // namespace gulch::engines
