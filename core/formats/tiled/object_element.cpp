#include "core/edit/property_edits.hpp"
#include "core/formats/tiled/elements.hpp"
#include "core/render/placement.hpp"

namespace gulch::tiled {
namespace {

// What an object has where it states nothing: its template's, or the defaults.
const Object& base_of(const Object& object) {
    static const Object blank;
    return object.object_template ? object.object_template->object : blank;
}

// These two are split by the position and size.
void naming_fields(auto& io, auto& object, Gid base_gid) {
    const Object& base = base_of(object);
    const Stated stated = object.template_file->empty() ? Stated::unless_default : Stated::nonblank;
    io.field("name", object.name, base.name, stated);
    io.class_field(object.class_name, base.class_name, stated);
    io.field("gid", object.gid, base_gid, stated);
    io.field("x", object.position.x, 0, Stated::usually);
    io.field("y", object.position.y, 0, Stated::usually);
}

void size_fields(auto& io, auto& size) {
    io.field("width", size.width);
    io.field("height", size.height);
}

void look_fields(auto& io, auto& object) {
    const Object& base = base_of(object);
    const Stated stated = object.template_file->empty() ? Stated::unless_default : Stated::override;
    io.field("rotation", object.rotation, base.rotation, stated);
    io.field("opacity", object.opacity, base.opacity, stated);
    io.field("visible", object.visible, base.visible, stated);
}

void text_fields(auto& io, auto& text) {
    const Text usual;
    io.field("fontfamily", text.font_family, usual.font_family);
    io.field("pixelsize", text.pixel_size, usual.pixel_size);
    io.field("wrap", text.wrap);
    io.field("color", text.colour);
    io.field("bold", text.bold);
    io.field("italic", text.italic);
    io.field("underline", text.underline);
    io.field("strikeout", text.strikeout);
    io.field("kerning", text.kerning, true);
    io.field("halign", text.horizontal);
    io.field("valign", text.vertical);
}

bool has_points(Shape shape) {
    return shape == Shape::polygon || shape == Shape::polyline;
}

void read_shape(Reading& reading, Node& node, Object& object) {
    for (Node& child : node.children) {
        const Shape shape = from_tiled_name<Shape>(child.name).value_or(Shape::rectangle);
        if (shape == Shape::rectangle) continue;
        NodeReader in(reading, child);
        object.shape = shape;
        if (has_points(shape)) in.field("points", object.points);
        if (shape == Shape::text) {
            Text text{.content = child.text, .origin = in.origin()};
            text_fields(in, text);
            object.text = std::move(text);
        }
        return;
    }
    const Object& base = base_of(object);
    object.shape = base.shape;
    object.points = base.points;
    object.text = base.text;
}

void write_shape(const Writing& writing, NodeWriter& owner, const Object& object) {
    if (object.shape == Shape::rectangle) return;
    const std::string_view name = tiled_name(object.shape);
    const Object& base = base_of(object);
    const bool inherited = object.shape == base.shape && object.points == base.points && object.text == base.text;
    if (inherited && !owner.old_child(name)) return;
    NodeWriter out(writing, name, owner.old_child(name));
    if (has_points(object.shape)) out.field("points", object.points, {}, Stated::usually);
    if (object.shape == Shape::text) {
        text_fields(out, *object.text);
        out.set_text(object.text->content);
    }
    owner.add(out.finish());
}

// An instance takes its template's size unless it states a whole one of its own.
bool inherits_size(const NodeWriter& out, const Object& object) {
    if (!object.object_template || object.size != base_of(object).size) return false;
    SizeF stated;
    return !out.old() || !parse(out.old()->value("width"), stated.width) ||
           !parse(out.old()->value("height"), stated.height) || stated.empty();
}

// An instance has no way to say that it lacks something that its template has.
bool fits_template(const Object& object, Gid base_gid) {
    const Object& base = base_of(object);
    return (!object.name.empty() || base.name.empty()) && (!object.class_name.empty() || base.class_name.empty()) &&
           (!object.gid.empty() || base.gid.empty() || base_gid.empty()) &&
           (!object.size.empty() || object.size == base.size) &&
           (object.shape != Shape::rectangle || base.shape == Shape::rectangle);
}

// From JSON, Tiled 1.8 does not give a tile object that has no size the size of its tile.
SizeF stated_size(const Writing& writing, const Object& object) {
    if (writing.syntax != Syntax::json || !writing.is_conversion()) return object.size;
    const TileRef tile = resolve(*writing.map, object.gid);
    return tile.owner && !tile.owner->missing ? object_size(*writing.map, object) : object.size;
}

} // namespace

Object read_object(Reading& reading, Node& node) {
    NodeReader in(reading, node);
    Object object{.origin = in.origin()};
    in.field("id", object.id);
    if (const std::string_view written = node.value("template"); !written.empty()) {
        object.template_file = reading.reference(written, node.line);
        object.object_template = open_template(reading, *object.template_file, node.line);
    }
    naming_fields(in, object, Gid{});
    size_fields(in, object.size);
    if (object.object_template && object.size.empty()) object.size = base_of(object).size;
    look_fields(in, object);
    object.properties = read_properties(reading, node);
    read_shape(reading, node, object);
    return object;
}

Node write_object(const Writing& writing, const Object& object) {
    const Gid base_gid =
        object.object_template && writing.map ? template_gid(*writing.map, *object.object_template) : Gid{};
    if (object.object_template && (object.template_file->empty() || !fits_template(object, base_gid)))
        return write_object(writing, detached_from_template(object));
    NodeWriter out(writing, "object", object.origin);
    out.field("id", object.id);
    out.field("template", *object.template_file);
    naming_fields(out, object, base_gid);
    if (const SizeF size = stated_size(writing, object); !inherits_size(out, object)) size_fields(out, size);
    look_fields(out, object);
    write_properties(writing, out, object.properties);
    write_shape(writing, out, object);
    return out.finish();
}

} // namespace gulch::tiled
