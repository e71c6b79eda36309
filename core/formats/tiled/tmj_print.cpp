#include "core/base/image_io.hpp"
#include "core/base/text.hpp"
#include "core/formats/tiled/attribute_text.hpp"
#include "core/formats/tiled/cell_codec.hpp"
#include "core/formats/tiled/losses.hpp"
#include "core/formats/tiled/tmj.hpp"

#include <algorithm>

namespace gulch::tiled {
namespace {

using Kind = Json::Kind;

Json number(double value) {
    return Json::literal(spell(value));
}

Json points_of(const Node& shape) {
    std::vector<PointF> points;
    parse(shape.value("points"), points);
    Json list{Kind::array};
    for (const PointF point : points) {
        Json& pair = list.items.emplace_back(Kind::object);
        pair.set("x", number(point.x));
        pair.set("y", number(point.y));
    }
    return list;
}

Json wang_id_of(const Node& tile) {
    WangId colours{};
    parse(tile.value("wangid"), colours);
    Json list{Kind::array};
    for (const int colour : colours)
        list.items.push_back(number(colour));
    return list;
}

const ChildRule* rule_for(const Node& parent, const Node& child) {
    const auto rules = child_rules();
    const auto found = std::ranges::find_if(rules, [&](const ChildRule& rule) {
        const bool fits = rule.form == ChildRule::Form::layers
                              ? child.is_layer()
                              : child.name == (rule.wrapper.empty() ? rule.element : rule.wrapper);
        return fits && rule.applies_to(parent.name);
    });
    return found == rules.end() ? nullptr : &*found;
}

// Whether a key would be read back as something other than an attribute.
bool is_taken(const Node& node, std::string_view key) {
    if (node.name == "layer" && (key == "encoding" || key == "compression" || key == "data" || key == "chunks"))
        return true;
    if (node.name == "object" && from_tiled_name<Shape>(key)) return true;
    return std::ranges::any_of(child_rules(),
                               [&](const ChildRule& rule) { return rule.key == key && rule.applies_to(node.name); });
}

class Converter {
public:
    Losses losses;

    Json convert(const Node& node) {
        if (node.run) return {.run = node.run->text.get()};
        if (node.batch)
            return {.batch = [this, &node](const auto& take) {
                node.batch([&](const Node& each) { take(convert(each)); });
            }};
        Json object{Kind::object};
        object.items.reserve(node.attributes.size() + 8);
        for (const DefaultRule& rule : default_rules(node))
            object.set(rule.key, json_value(rule.text, type_of_attribute(rule.key)));
        for (const Attribute& attribute : node.attributes) {
            if (attribute.json || !is_taken(node, attribute.name))
                add_member(object, attribute);
            else
                losses.add(formatted("JSON has another use for the name of the attribute {}, so it was left out",
                                     excerpt(attribute.name)));
        }
        add_particulars(object, node);
        for (const Node& child : node.children)
            add_child(object, node, child);
        return object;
    }

private:
    static void add_particulars(Json& object, const Node& node) {
        if (node.is_layer()) object.set("type", Json::string(node.name == "layer" ? "tilelayer" : node.name));
        if (node.name == "map") object.set("tilesets", {Kind::array});
        if (node.name == "map" || node.name == "group") object.set("layers", {Kind::array});
        if (node.name == "objectgroup") object.set("objects", {Kind::array});
        if (node.name == "imagelayer") object.set("image", Json::string(""));
        if (node.name == "text") object.set("text", Json::string(node.text));
        if (node.name == "chunk") object.set("data", {.cells = node.cells});
        if (node.name == "wangtile") object.set("wangid", wang_id_of(node));
        if (node.name != "wangset") return;
        object.set("colors", {Kind::array});
        object.set("wangtiles", {Kind::array});
    }

    void lose(const Node& node) {
        losses.add(node.kind == Node::Kind::element
                       ? formatted("JSON has no place for the element <{}>, so it was left out", node.name)
                       : "JSON has no place for comments, so they were left out");
    }

    void add_child(Json& object, const Node& parent, const Node& child) {
        if (const ChildRule* rule = rule_for(parent, child)) return add_by_rule(object, *rule, child);
        if (parent.name == "layer" && &child == parent.child("data")) return add_data(object, child);
        const auto shape = parent.name == "object" ? from_tiled_name<Shape>(child.name) : std::nullopt;
        if (!shape) return lose(child);
        object.set(child.name, child.find("points") ? points_of(child) : Json::literal("true"));
    }

    void add_by_rule(Json& object, const ChildRule& rule, const Node& child) {
        using enum ChildRule::Form;
        if (rule.form == image) return add_image(object, child);
        if (rule.form == one) return void(object.set(rule.key, convert(child)));
        if (rule.form == properties) {
            if (child.child("property")) object.set(rule.key, json_properties(child));
            for (const Node& item : child.children)
                if (item.name != "property") lose(item);
            return;
        }
        Json* items = object.find(rule.key);
        if (!items || items->kind != Kind::array) items = &object.set(rule.key, {Kind::array});
        if (rule.wrapper.empty()) return items->items.push_back(convert(child));
        for (const Node& item : child.children) {
            if (item.name == rule.element)
                items->items.push_back(convert(item));
            else
                lose(item);
        }
    }

    void add_image(Json& object, const Node& image) {
        for (const auto& [key, attribute] : image_keys)
            if (const std::string_view value = image.value(attribute); !value.empty())
                object.set(key, attribute == "trans" ? Json::string(spell(parse_colour(value)))
                                                     : json_value(value, type_of_attribute(key)));
        const Node* data = image.child("data");
        if (!data || !image.value("source").empty()) return;
        std::string text = data->text;
        std::erase_if(text, [](unsigned char letter) { return letter <= ' '; });
        const std::string_view format = image_extension_for(from_base64(text).value_or("")).substr(1);
        const std::string_view type = format == "jpg" ? "jpeg" : format == "svg" ? "svg+xml" : format;
        object.set("image", Json::string(formatted("data:image/{};base64,{}", type, text)));
        losses.add("an embedded image became a data: URL, which Gulch and browsers show but Tiled does not");
    }

    void add_data(Json& layer, const Node& data) {
        if (data.value("encoding") == "base64") {
            layer.set("encoding", Json::string("base64"));
            layer.set("compression", Json::string(data.value("compression")));
        }
        Json chunks{Kind::array};
        Rect bounds;
        for (const Node& chunk : data.children) {
            if (!chunk.cells) {
                lose(chunk);
                continue;
            }
            chunks.items.push_back(convert(chunk));
            bounds = bounds.united(chunk.cells->area);
        }
        if (data.cells) return void(layer.set("data", {.cells = data.cells}));
        layer.set("chunks", std::move(chunks));
        layer.set("startx", number(bounds.x));
        layer.set("starty", number(bounds.y));
        layer.set("width", number(bounds.width));
        layer.set("height", number(bounds.height));
    }
};

} // namespace

std::string print_tmj(const Node& root, Warnings& warnings) {
    Converter converter;
    Json json = converter.convert(root);
    json.set("type", Json::string(root.name));
    std::string text = print_json(json, root.layout ? *root.layout : FileLayout{});
    converter.losses.report(warnings);
    return text;
}

} // namespace gulch::tiled
