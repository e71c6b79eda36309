#include "core/formats/engines/godot/scene.hpp"

#include "core/base/text.hpp"
#include "core/formats/engines/table_writer.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <utility>

namespace gulch::engines::godot {
namespace {

// Godot's own numbers are floats, and adding 0 turns -0 into 0.
std::string real(double value) {
    return formatted("{}", static_cast<float>(std::clamp(value, -1e30, 1e30)) + 0.0F);
}

std::string node_name(std::string_view name, std::string_view type) {
    return trimmed(name).empty() ? std::string(type) : without(trimmed(name), ".:@/\"%");
}

} // namespace

std::string vector(PointF point) {
    return formatted("Vector2({}, {})", real(point.x), real(point.y));
}

std::string whole_vector(Point point) {
    return formatted("Vector2i({}, {})", point.x, point.y);
}

std::string rect(RectF area) {
    return formatted("Rect2({}, {}, {}, {})", real(area.x), real(area.y), real(area.width), real(area.height));
}

std::string colour(Colour value, double opacity) {
    return formatted("Color({}, {}, {}, {})", real(value.red / 255.0), real(value.green / 255.0),
                     real(value.blue / 255.0), real(value.alpha / 255.0 * opacity));
}

std::string points(std::span<const PointF> values) {
    std::string text;
    for (const PointF point : values)
        text += formatted("{}{}, {}", text.empty() ? "" : ", ", real(point.x), real(point.y));
    return formatted("PackedVector2Array({})", text);
}

std::vector<PointF> polygon_of(const Map& map, Object object) {
    object.rotation = 0;
    std::vector<PointF> outline = object_outline(map, object);
    for (PointF& point : outline)
        point -= object_to_pixels(map, object, {});
    // Godot cannot split a polygon that repeats a point.
    const auto is_near = [](PointF a, PointF b) { return std::hypot(a.x - b.x, a.y - b.y) < 1e-3; };
    outline.erase(std::ranges::unique(outline, is_near).begin(), outline.end());
    if (outline.size() > 1 && is_near(outline.front(), outline.back())) outline.pop_back();
    if (outline.size() < 3 || bounds_of(outline).empty()) outline.clear();
    return outline;
}

std::string Scene::texture(const ImageRef& image) {
    const bool in_project = !project_.empty() && image.picture;
    const std::string path =
        in_project ? "res://" + to_utf8(image.file.path.lexically_relative(project_)) : prepared.path_of(image);
    const auto [known, is_new] = texture_ids_.try_emplace(path, texture_ids_.size() + 1);
    if (is_new)
        textures_ +=
            formatted("\n[ext_resource type=\"Texture2D\" path={} id=\"{}\"]", json_string(path), known->second);
    return formatted("ExtResource(\"{}\")", known->second);
}

std::string Scene::resource(std::string_view type, std::string_view lines) {
    const std::string id = formatted("{}_{}", type, ++resource_count_);
    resources_ += formatted("\n[sub_resource type=\"{}\" id=\"{}\"]\n{}", type, id, lines);
    return formatted("SubResource(\"{}\")", id);
}

Parent Scene::root(std::string_view name) {
    nodes_ += formatted("\n[node name={} type=\"Node2D\"]", json_string(node_name(name, "Level")));
    return {"."};
}

Parent Scene::node(Parent& parent, std::string_view name, std::string_view type) {
    const std::string own = parent.children.take(node_name(name, type));
    nodes_ += formatted("\n\n[node name={} type=\"{}\" parent={}]", json_string(own), type, json_string(parent.path));
    if (!name.empty() && own != name) set("metadata/tiled_name", json_string(name));
    return {parent.path == "." ? own : parent.path + "/" + own};
}

void Scene::set(std::string_view property, std::string_view value) {
    begin(property) += value;
}

TextBuilder& Scene::begin(std::string_view property) {
    return nodes_ += formatted("\n{} = ", property);
}

void Scene::set_metadata(const Properties& properties, UniqueNames names) {
    const auto write = [&](TableWriter& out, const Property& property) {
        const auto tint = property.type == PropertyType::colour ? parse_colour(property.value) : std::nullopt;
        tint ? out.code(colour(*tint)) : out.property(property, prepared.folder);
    };
    for (const char* ours : {"tiled_name", "tiled_class", "tiled_id", "tiled_properties"})
        names.take(ours);
    // Godot takes only ASCII identifiers as names of metadata.
    std::vector<const Property*> renamed;
    for (const Property& property : properties) {
        const std::string name =
            names.take(is_identifier(property.name) ? property.name : identifier(property.name, "property"));
        TableWriter out(Syntax::json, begin("metadata/" + name));
        write(out, property);
        if (name != property.name && !property.name.starts_with("gulch.")) renamed.push_back(&property);
    }
    if (renamed.empty()) return;
    TableWriter out(Syntax::json, begin("metadata/tiled_properties"));
    out.table([&] {
        for (const Property* property : renamed)
            write(out.key(property->name), *property);
    });
}

std::string Scene::join() {
    nodes_ += "\n";
    return nodes_.join().insert(0, formatted("[gd_scene format=4]\n{}\n{}", textures_, resources_));
}

} // namespace gulch::engines::godot
