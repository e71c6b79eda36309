#pragma once

#include "core/formats/engines/game_data.hpp"
#include "core/formats/engines/ldtk/fields.hpp"

#include <map>
#include <string>
#include <vector>

namespace gulch::engines::ldtk {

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
