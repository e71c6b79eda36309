#pragma once

#include "core/formats/engines/colliders.hpp"
#include "core/formats/engines/names.hpp"
#include "core/formats/engines/prepared_map.hpp"
#include "core/formats/tiled/text_builder.hpp"

#include <map>
#include <span>
#include <string>
#include <string_view>

namespace gulch::engines::godot {

// Values as a scene file spells them.
std::string vector(PointF point);
std::string whole_vector(Point point);
std::string rect(RectF area);
std::string colour(Colour value, double opacity = 1);
std::string points(std::span<const PointF> values);

// The outline of an object in the frame of its node, whose position and rotation are the object's. Empty if it
// encloses nothing.
std::vector<PointF> polygon_of(const Map& map, Object object);

// A node's place in the tree, and the names that its children have taken.
struct Parent {
    std::string path;
    UniqueNames children;
};

// A .tscn file under construction. It lists textures, then resources, then nodes.
class Scene {
public:
    // With no `project`, paths are relative to the scene.
    Scene(PreparedMap& source, const Map& original, Path project)
        : prepared(source), kinds(original, source.losses), project_(std::move(project)) {}

    PreparedMap& prepared;
    const DeclaredKinds kinds;
    std::optional<Colliders> colliders; // Of a map that can be checked.

    // Each returns the value that refers to it.
    std::string texture(const ImageRef& image);
    std::string resource(std::string_view type, std::string_view lines);

    // Starts a node. What follows, up to the next one, is set on it.
    Parent root(std::string_view name);
    Parent node(Parent& parent, std::string_view name, std::string_view type);
    void set(std::string_view property, std::string_view value);
    // Starts a property whose value the caller writes to the result, on the same line.
    TextBuilder& begin(std::string_view property);
    void set_metadata(const Properties& properties, UniqueNames names = {});

    // A node for each object of the layer, in drawing order.
    void add_objects(Parent& parent, const Layer& layer);
    // A body for what is left of the walls in the cells that an exit or hazard opens in part.
    void add_rest_of_open_cells(Parent& parent, const GameData& game);

    std::string join();

private:
    Path project_;
    std::map<std::string, std::size_t> texture_ids_;
    std::string textures_;
    std::string resources_;
    int resource_count_ = 0;
    TextBuilder nodes_;
};

} // namespace gulch::engines::godot
