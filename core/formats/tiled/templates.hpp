#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

#include <memory>
#include <optional>
#include <string>

// Template files, and what an instance takes from one.
namespace gulch {

struct LoadedTemplate {
    Path file;
    std::shared_ptr<const ObjectTemplate> content;
    std::optional<MapTileset> tileset; // Of a tile object. Its first_gid is 1.
    Origin origin;
    Warnings warnings;
};
// TX or TJ.
Result<LoadedTemplate> load_template(const Path& file);
// In the syntax that `origin` was read in. Without one: TJ if `file` ends in .tj or .json, else TX.
Result<std::string> write_template(const ObjectTemplate& content, const Path& file, const Origin& origin = {});

// An error for a tile whose tileset has no file of its own.
Result<ObjectTemplate> template_from(const Map& map, const Object& object);
// An instance that overrides nothing. The map gets its tileset if it lacks it.
Result<Object> instance_of(Map& map, const LoadedTemplate& source);
// The object as an instance of `content` that overrides nothing. The map must have the template's tileset.
Object as_instance(const Map& map, const Object& object, FileRef file, std::shared_ptr<const ObjectTemplate> content);
// Gives the instances of that file its new content. What they override stays.
void follow_template(Map& map, const Path& file, const std::shared_ptr<const ObjectTemplate>& content);

} // namespace gulch
