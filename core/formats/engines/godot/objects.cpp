#include "core/base/text.hpp"
#include "core/formats/engines/godot/scene.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <numbers>
#include <ranges>
#include <utility>

namespace gulch::engines::godot {
namespace {

bool is_line(const Object& object) {
    return object.gid.empty() && object.shape == Shape::polyline;
}

std::vector<PointF> line_of(const Map& map, const Object& object) {
    const Placement placement(map);
    std::vector<PointF> line = object.points;
    for (PointF& point : line)
        point = placement.to_pixels(object.position + point) - placement.to_pixels(object.position);
    return line;
}

// Empty if it has nothing to collide with.
std::vector<PointF> shape_of(const Map& map, const Object& object, std::optional<Kind> kind) {
    if (is_line(object) && blocks(kind) && object.points.size() > 1) {
        // A polygon of segments is always closed, so it returns the way that it came.
        std::vector<PointF> line = line_of(map, object);
        for (std::size_t index = line.size() - 2; index > 0; --index)
            line.push_back(line[index]);
        return line;
    }
    const bool is_picture = !object.gid.empty() || object.shape == Shape::text;
    return is_line(object) || (is_picture && !kind) ? std::vector<PointF>() : polygon_of(map, object);
}

std::array<PointF, 4> corners_of(RectF box) {
    return {box.origin(), PointF{box.right(), box.y}, PointF{box.right(), box.bottom()}, PointF{box.x, box.bottom()}};
}

// Its own shape. One that blocks, but has none or is open in places, gets boxes where the check found it blocking.
std::vector<std::vector<PointF>> shapes_of(const Scene& scene, const Object& object) {
    const Map& map = scene.prepared.map;
    const Mark* mark = scene.kinds.mark_of(object);
    std::vector<std::vector<PointF>> shapes;
    if (auto own = shape_of(map, object, scene.kinds.of(object)); !own.empty()) shapes.push_back(std::move(own));
    if (!scene.colliders || !mark || !blocks(mark->kind)) return shapes;
    const Rect cells = mark->cells.intersected(scene.colliders->bounds);
    const Tile* tile = resolve(map, object.gid).tile();
    const bool has_tile_shapes = scene.colliders->shapes && tile && tile->collision;
    const bool is_whole = !shapes.empty() && std::ranges::none_of(scene.colliders->cells.read(cells), &Gid::empty);
    if (is_whole && !has_tile_shapes) return shapes;
    const std::vector<KindBox> boxes = scene.colliders->pixel_boxes(cells, map.tile_size);
    if (is_whole && boxes.empty()) return shapes; // It moves.

    shapes.clear();
    const PointF layer_offset = mark->box.origin() - object_bounds(map, object).origin();
    for (const KindBox& blocked : boxes) {
        RectF box = to_real(blocked.pixels);
        if (!mark->box.empty()) box = box.intersected(mark->box);
        if (box.empty()) continue;
        std::vector<PointF>& shape = shapes.emplace_back();
        for (const PointF corner : corners_of(box))
            shape.push_back(pixels_to_object(map, object, corner - layer_offset));
    }
    return shapes;
}

std::string_view node_type(const Object& object, bool has_shape, std::optional<Kind> kind) {
    if (has_shape) return blocks(kind) ? "StaticBody2D" : "Area2D";
    if (is_line(object)) return "Path2D";
    return object.gid.empty() && object.shape != Shape::text ? "Marker2D" : "Node2D";
}

std::string curve_of(Scene& scene, const Object& object) {
    std::vector<PointF> handles;
    for (const PointF point : line_of(scene.prepared.map, object))
        handles.insert(handles.end(), {PointF{}, PointF{}, point});
    return scene.resource("Curve2D", formatted("_data = {{\n\"points\": {}\n}}\npoint_count = {}\n", points(handles),
                                               object.points.size()));
}

void add_sprite(Scene& scene, Parent& parent, const Layer& layer, const Object& object) {
    const Map& map = scene.prepared.map;
    const TileRef ref = resolve(map, object.gid);
    const Tileset& tileset = *ref.owner->tileset;
    const TileSource pixels = tileset.source_of(ref.id);
    if (!pixels.picture || pixels.area.empty()) return scene.prepared.losses.add(layer, object, "its image is missing");
    if (is_animated(ref)) scene.prepared.losses.add(layer, object, "its Sprite2D is not animated");

    const RectF box = object_box(map, object);
    scene.node(parent, "", "Sprite2D");
    scene.set("position", vector(box.centre()));
    if (box.size() != to_real(pixels.area.size()))
        scene.set("scale", vector({box.width / pixels.area.width, box.height / pixels.area.height}));
    scene.set("texture", scene.texture(has_own_image(ref) ? ref.tile()->image : tileset.image));
    if (object.gid.has(Gid::flip_horizontal)) scene.set("flip_h", "true");
    if (object.gid.has(Gid::flip_vertical)) scene.set("flip_v", "true");
    scene.set("region_enabled", "true");
    scene.set("region_rect", rect(to_real(pixels.area)));
}

void add_label(Scene& scene, Parent& parent, const Object& object) {
    const Text& text = *object.text;
    scene.node(parent, "", "Label");
    scene.set("offset_right", formatted("{:.3f}", object.size.width));
    scene.set("offset_bottom", formatted("{:.3f}", object.size.height));
    scene.set("theme_override_colors/font_color", colour(text.colour));
    scene.set("theme_override_font_sizes/font_size", std::to_string(text.pixel_size));
    scene.set("text", json_string(text.content));
    scene.set("horizontal_alignment", std::to_string(std::to_underlying(text.horizontal)));
    scene.set("vertical_alignment", std::to_string(std::to_underlying(text.vertical)));
    if (text.wrap) scene.set("autowrap_mode", "2");
}

void add_object(Scene& scene, Parent& parent, const Layer& layer, const Object& object) {
    const Map& map = scene.prepared.map;
    const std::optional<Kind> kind = scene.kinds.of(object);
    const std::vector<std::vector<PointF>> shapes = shapes_of(scene, object);
    const std::string_view type = node_type(object, !shapes.empty(), kind);
    const std::string& class_name = effective_class(map, object);

    Parent node = scene.node(parent, object.name, type);
    if (!object.visible) scene.set("visible", "false");
    if (object.opacity != 1) scene.set("modulate", colour(rgb(0xFFFFFF), object.opacity));
    scene.set("position", vector(object_to_pixels(map, object, {})));
    if (object.rotation != 0) scene.set("rotation", formatted("{:.7f}", object.rotation / 180 * std::numbers::pi));
    if (type == "Path2D") scene.set("curve", curve_of(scene, object));
    scene.set("metadata/tiled_id", std::to_string(object.id));
    if (!class_name.empty()) scene.set("metadata/tiled_class", json_string(class_name));
    scene.set_metadata(scene.kinds.properties_of(map, object));

    if (!object.gid.empty()) add_sprite(scene, node, layer, object);
    if (object.shape == Shape::text) add_label(scene, node, object);
    for (const std::vector<PointF>& shape : shapes) {
        scene.node(node, "", "CollisionPolygon2D");
        if (is_line(object)) scene.set("build_mode", "1");
        scene.set("polygon", points(shape));
        if (kind == Kind::platform) scene.set("one_way_collision", "true");
    }
}

} // namespace

void Scene::add_rest_of_open_cells(Parent& parent, const GameData& game) {
    if (!game.shapes) return;
    const Placement placement(prepared.map);
    std::optional<Parent> body;
    for (const KindBox& solid : *game.shapes) {
        if (solid.kind != Kind::solid) continue;
        const Rect cells = placement.cells_touching(to_real(solid.pixels));
        for (int y = cells.y; y < cells.bottom(); ++y)
            for (int x = cells.x; x < cells.right(); ++x) {
                if (!colliders->is_open({x, y}) || game.kinds.at({x, y}).empty()) continue;
                if (!body) body = node(parent, Colliders::name, "StaticBody2D");
                node(*body, "", "CollisionPolygon2D");
                set("polygon", points(corners_of(placement.cell_box({x, y}).intersected(to_real(solid.pixels)))));
            }
    }
}

void Scene::add_objects(Parent& parent, const Layer& layer) {
    std::vector<Shared<Object>> objects = *layer.objects()->objects;
    if (layer.objects()->draw_order == DrawOrder::top_down)
        std::ranges::stable_sort(objects, {}, [](const Shared<Object>& object) { return object->position.y; });
    for (const Shared<Object>& object : objects)
        add_object(*this, parent, layer, *object);
}

} // namespace gulch::engines::godot
