#include "core/formats/engines/ldtk/fields.hpp"

#include "core/base/text.hpp"

#include <utility>

namespace gulch::engines::ldtk {
namespace {

std::string wrapped(std::string_view kind, std::string_view json) {
    return formatted(R"({{"id": "V_{}", "params": [{}]}})", kind, json);
}

std::string json_of(const Property& property, const Path& folder) {
    Rope text;
    TableWriter(Syntax::json, text).property(property, folder);
    return text.join();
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
    const std::string json = json_of(property, project.prepared.folder);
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

void Fields::write_definitions(TableWriter& out) const {
    for (const FieldDefinition& definition : definitions_)
        out.table([&] {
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

} // namespace gulch::engines::ldtk
