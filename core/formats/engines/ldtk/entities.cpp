#include "core/formats/engines/ldtk/entities.hpp"

#include "core/render/placement.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace gulch::engines::ldtk {
namespace {

constexpr std::string_view entity_colour = "#BE4A2F";

Rect nearest_box(RectF box) {
    const PointF half{0.5, 0.5};
    const Point first = floored(box.origin() + half), last = floored(PointF{box.right(), box.bottom()} + half);
    return {first.x, first.y, std::max(1, last.x - first.x), std::max(1, last.y - first.y)};
}

void report(Losses& losses, const Layer& layer, const Object& object) {
    if (object.rotation != 0)
        losses.add(layer, object, "LDtk cannot rotate an entity, so it has the box around the object");
    if (object.gid.flags() != 0) losses.add(layer, object, "LDtk cannot flip an entity");
    if (!object.visible || object.opacity != 1) losses.add(layer, object, "LDtk cannot hide or fade an entity");
    if (object.shape != Shape::rectangle && object.shape != Shape::point && object.shape != Shape::text)
        losses.add(layer, object, "LDtk has only rectangles, so it has the box around the shape");
}

} // namespace

Part Entities::part_of(const PlacedLayer& placed) {
    std::vector<Entity> entities;
    for (const Shared<Object>& object : *placed.layer->objects()->objects)
        entities.push_back(entity_of(*placed.layer, *object));
    return {"Entities", placed.layer->name, placed, nullptr, [this, entities = std::move(entities)](TableWriter& out) {
                for (const Entity& entity : entities)
                    out.table([&] { write(out, entity); });
            }};
}

Entities::Entity Entities::entity_of(const Layer& layer, const Object& object) {
    const Map& map = project_.prepared.map;
    report(project_.prepared.losses, layer, object);
    const std::optional<Kind> kind = kinds_.of(object);
    std::string name = effective_class(map, object);
    if (name.empty()) name = kind ? name_of(*kind) : "Object";
    Definition& definition = definitions_[name];
    if (definition.uid == 0) definition = {project_.new_uid(), identifiers_.take(identifier(name, "Entity"))};

    Entity entity{&definition, nearest_box(object_bounds(map, object))};
    Properties properties = effective_properties(map, object);
    if (kind) set_property(properties, kind_property, std::string(name_of(*kind)));
    properties.push_back({"tiled_id", PropertyType::integer, std::to_string(object.id)});
    if (!object.name.empty()) properties.push_back({"tiled_name", PropertyType::string, object.name});
    if (object.shape == Shape::text) properties.push_back({"tiled_text", PropertyType::string, object.text->content});
    for (const Property& property : properties)
        entity.fields.push_back(definition.fields.of(project_, property));
    if (const TileRef tile = resolve(map, object.gid); tile.owner)
        if (const Sheet* sheet = project_.sheet_of(tile)) {
            entity.fields.push_back(
                definition.fields.of(project_, *sheet, tile.owner->tileset->source_of(tile.id).area));
            entity.tile = entity.fields.back().value;
        }
    return entity;
}

void Entities::write(TableWriter& out, const Entity& entity) const {
    const PointF place = to_real(entity.box.origin()) - to_real(project_.bounds.origin()) * project_.grid;
    const PointF cell = to_real(floored({place.x / project_.grid, place.y / project_.grid}));
    out.field("__identifier", entity.definition->identifier);
    out.field("iid", project_.new_iid());
    out.field("defUid", entity.definition->uid);
    out.key("px").numbers({place.x, place.y});
    out.key("__grid").numbers({cell.x, cell.y});
    out.field("__worldX", entity.box.x);
    out.field("__worldY", entity.box.y);
    out.field("width", entity.box.width);
    out.field("height", entity.box.height);
    out.key("__tile").code(entity.tile);
    out.field("__smartColor", entity_colour);
    out.code(R"("__pivot": [0, 0], "__tags": [])");
    write_fields(out, entity.fields);
}

void Entities::write_definitions(TableWriter& out) const {
    for (const auto& [name, definition] : definitions_)
        out.table([&] {
            out.field("identifier", definition.identifier);
            out.field("doc", name);
            out.field("uid", definition.uid);
            out.field("width", project_.grid);
            out.field("height", project_.grid);
            out.field("color", entity_colour);
            out.code(R"("tags": [], "exportToToc": false, "allowOutOfBounds": true, "resizableX": true, )"
                     R"("resizableY": true, "minWidth": null, "maxWidth": null, "minHeight": null, "maxHeight": null, )"
                     R"("keepAspectRatio": false, "tileOpacity": 1, "fillOpacity": 0.08, "lineOpacity": 1, )"
                     R"("hollow": true, "renderMode": "Rectangle", "showName": true, "tilesetId": null, )"
                     R"("tileRenderMode": "Stretch", "tileRect": null, "uiTileRect": null, "nineSliceBorders": [], )"
                     R"("maxCount": 0, "limitScope": "PerLevel", "limitBehavior": "MoveLastOne", "pivotX": 0, )"
                     R"("pivotY": 0)");
            out.key("fieldDefs").list([&] { definition.fields.write_definitions(out); });
        });
}

} // namespace gulch::engines::ldtk
