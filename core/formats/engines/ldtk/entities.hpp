#pragma once

#include "core/formats/engines/game_data.hpp"
#include "core/formats/engines/ldtk/project.hpp"

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace gulch::engines::ldtk {

struct FieldDefinition {
    int uid = 0;
    std::string identifier;
    std::string name;           // As in the map.
    std::string_view type;      // "Int"
    std::string_view enum_name; // "F_Int"
    int sheet_uid = 0;          // Of a tile.
};

struct Field {
    const FieldDefinition* definition = nullptr;
    std::string value;        // JSON, as games read it.
    std::string editor_value; // JSON, as LDtk itself does.
};

// The fields that a level or a kind of entity may have. One is defined when a value first needs it.
class Fields {
public:
    Field of(Project& project, const Property& property);
    Field of(Project& project, const Sheet& sheet, Rect tile);

    void write_definitions(TableWriter& out, std::string_view name) const;

private:
    FieldDefinition& define(Project& project, FieldDefinition wanted);

    std::deque<FieldDefinition> definitions_;
    std::map<std::tuple<std::string, std::string_view, int>, FieldDefinition*> index_;
    UniqueNames identifiers_;
};

void write_fields(TableWriter& out, const std::vector<Field>& fields);

// Objects as entities, with a definition for each class or kind.
class Entities {
public:
    Entities(Project& project, const Map& original) : project_(project), kinds_(original, project.prepared.losses) {}

    // It writes through this object, which must outlive it.
    Part part_of(const PlacedLayer& placed);
    void write_definitions(TableWriter& out) const;

private:
    struct Definition {
        int uid = 0;
        std::string identifier;
        Fields fields;
    };
    struct Entity {
        const Definition* definition = nullptr;
        Rect box; // In the map's pixels.
        std::vector<Field> fields;
        std::string tile = "null";
    };

    Entity entity_of(const Layer& layer, const Object& object);
    void write(TableWriter& out, const Entity& entity) const;

    Project& project_;
    DeclaredKinds kinds_;
    std::map<std::string, Definition> definitions_;
    UniqueNames identifiers_;
};

} // namespace gulch::engines::ldtk
