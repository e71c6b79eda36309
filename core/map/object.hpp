#pragma once

#include "core/base/colour.hpp"
#include "core/base/geometry.hpp"
#include "core/base/shared.hpp"
#include "core/map/gid.hpp"
#include "core/map/key.hpp"
#include "core/map/properties.hpp"

#include <memory>
#include <string>
#include <vector>

namespace gulch {

// A tile object is a rectangle with a gid.
enum class Shape { rectangle, ellipse, capsule, point, polygon, polyline, text };
enum class HorizontalAlign { left, centre, right, justify };
enum class VerticalAlign { top, centre, bottom };

struct Text {
    std::string content;
    std::string font_family = "sans-serif";
    int pixel_size = 16;
    Colour colour;
    bool wrap = false;
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
    bool kerning = true;
    HorizontalAlign horizontal = HorizontalAlign::left;
    VerticalAlign vertical = VerticalAlign::top;
    Origin origin;

    friend bool operator==(const Text&, const Text&) = default;
};

struct ObjectTemplate;

// Every field but `properties` holds the value in effect, a template's included. For an instance, the writer stores
// what the file stated before and whatever now differs from the template.
struct Object {
    ObjectKey key = ObjectKey::make();
    int id = 0; // 0 if the file gives none.
    std::string name;
    std::string class_name;
    PointF position; // In pixels; unprojected on isometric maps.
    SizeF size;      // Empty for a tile object that takes its tile's size.
    double rotation = 0;
    double opacity = 1;
    bool visible = true;
    Gid gid; // In the map's numbering.
    Shape shape = Shape::rectangle;
    std::vector<PointF> points; // Of a polygon or polyline, from `position`.
    Shared<Text> text;
    Properties properties; // Its own; see effective_properties.
    Shared<FileRef> template_file;
    std::shared_ptr<const ObjectTemplate> object_template; // Null if there is none or it could not be opened.
    Origin origin;

    friend bool operator==(const Object&, const Object&) = default;
};

struct ObjectTemplate {
    Object object;   // Its gid is numbered as if `tileset` began at 1.
    FileRef tileset; // Empty unless it is a tile object.
};

enum class DrawOrder { top_down, index };

// An object layer's content, and a tile's collision shapes.
struct ObjectGroup {
    Shared<std::vector<Shared<Object>>> objects;
    std::optional<Colour> colour;
    DrawOrder draw_order = DrawOrder::top_down;

    friend bool operator==(const ObjectGroup&, const ObjectGroup&) = default;
};

} // namespace gulch
