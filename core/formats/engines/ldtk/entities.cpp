#include "core/formats/engines/ldtk/entities.hpp"

#include "core/base/text.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace gulch::engines::ldtk {
namespace {

std::string wrapped(std::string_view kind, std::string_view json) {
    return formatted(R"({{"id": "V_{}", "params": [{}]}})", kind, json);
}

constexpr std::string_view entity_colour = "#BE4A2F";

Rect nearest_box(RectF box) {
    const Point first = rounded(box.origin()), last = rounded({box.right(), box.bottom()});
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

Field Fields::of(Project& project, const Property& property) {
    using enum PropertyType;
    const auto field = [&](std::string_view type, std::string_view enum_name, std::string value,
                           std::string editor_value) {
        FieldDefinition& definition = define(project, {.name = property.name, .type = type, .enum_name = enum_name});
        if (enum_name == "F_Text") definition.enum_name = enum_name;
        return Field{&definition, std::move(value), std::move(editor_value)};
    };
    const std::string json = json_of([&](TableWriter& out) { out.property(property, project.prepared.folder); });
    const auto whole = parse_integer(property.value);
    const auto tint = parse_colour(property.value);
    if ((property.type == integer || property.type == object) && whole)
        return field("Int", "F_Int", std::to_string(*whole), wrapped("Int", std::to_string(*whole)));
    if (property.type == real && parse_real(property.value))
        return field("Float", "F_Float", json, wrapped("Float", json));
    if (property.type == boolean) return field("Bool", "F_Bool", json, wrapped("Bool", json));
    if (property.type == file) return field("FilePath", "F_Path", json, wrapped("String", json));
    if (property.type == colour && tint && tint->alpha == 255)
        return field("Color", "F_Color", json_string(to_hex(*tint)),
                     wrapped("Int", std::to_string(to_pixel(*tint) & 0xFFFFFF)));
    const std::string text = property.type == members || property.type == list ? json : property.value;
    return field("String", text.contains('\n') ? "F_Text" : "F_String", json_string(text),
                 wrapped("String", json_string(text)));
}

Field Fields::of(Project& project, const Sheet& sheet, Rect tile) {
    return {&define(project, {.name = "tile", .type = "Tile", .enum_name = "F_Tile", .sheet_uid = sheet.uid}),
            formatted(R"({{"tilesetUid": {}, "x": {}, "y": {}, "w": {}, "h": {}}})", sheet.uid, tile.x, tile.y,
                      tile.width, tile.height),
            wrapped("String", formatted("\"{},{},{},{}\"", tile.x, tile.y, tile.width, tile.height))};
}

FieldDefinition& Fields::define(Project& project, FieldDefinition wanted) {
    FieldDefinition*& known = index_[{wanted.name, wanted.type, wanted.sheet_uid}];
    if (known) return *known;
    wanted.uid = project.new_uid();
    wanted.identifier = identifiers_.take(identifier(wanted.name, "field"));
    known = &definitions_.emplace_back(std::move(wanted));
    return *known;
}

void Fields::write_definitions(TableWriter& out, std::string_view name) const {
    out.tables(name, definitions_, [&](const FieldDefinition& definition) {
        const bool is_tile = definition.sheet_uid != 0;
        out.field("identifier", definition.identifier);
        out.field("doc", definition.name);
        out.field("uid", definition.uid);
        out.field("__type", definition.type);
        out.field("type", definition.enum_name);
        out.field("editorDisplayMode", is_tile ? "EntityTile" : "Hidden");
        out.key("tilesetUid").code(is_tile ? std::to_string(definition.sheet_uid) : "null");
        out.code(R"("isArray": false, "canBeNull": true, "arrayMinLength": null, "arrayMaxLength": null, )"
                 R"("editorDisplayScale": 1, "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow", )"
                 R"("editorDisplayColor": null, "editorAlwaysShow": false, "editorShowInWorld": true, )"
                 R"("editorCutLongValues": true, "editorTextSuffix": null, "editorTextPrefix": null, )"
                 R"("useForSmartColor": false, "exportToToc": false, "searchable": false, "min": null, )"
                 R"("max": null, "regex": null, "acceptFileTypes": null, "defaultOverride": null, )"
                 R"("textLanguageMode": null, "symmetricalRef": false, "autoChainRef": true, )"
                 R"("allowOutOfLevelRef": true, "allowedRefs": "OnlySame", "allowedRefsEntityUid": null, )"
                 R"("allowedRefTags": [])");
    });
}

void write_fields(TableWriter& out, const std::vector<Field>& fields) {
    out.key("fieldInstances").list([&] {
        for (const Field& field : fields)
            out.short_table([&] {
                out.field("__identifier", field.definition->identifier);
                out.field("__type", field.definition->type);
                out.key("__value").code(field.value);
                out.key("__tile").code(field.definition->sheet_uid != 0 ? field.value : "null");
                out.field("defUid", field.definition->uid);
                out.key("realEditorValues").list([&] { out.code(field.editor_value); });
            });
    });
}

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
    Properties properties = kinds_.properties_of(map, object);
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
    out.tables("entities", definitions_, [&](const auto& named) {
        const auto& [name, definition] = named;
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
        definition.fields.write_definitions(out, "fieldDefs");
    });
}

} // namespace gulch::engines::ldtk
