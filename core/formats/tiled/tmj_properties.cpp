#include "core/base/text.hpp"
#include "core/formats/tiled/attribute_text.hpp"
#include "core/formats/tiled/tmj.hpp"

namespace gulch::tiled {
namespace {

using Kind = Json::Kind;

void add_entry(Node& owner, std::string_view element, const Json& entry);
void add_members(Node& owner, const Json& members, const Json* types);

void set_value(Node& node, std::string_view type, const Json& value) {
    if (type.empty() || !value.is_scalar()) type = apparent_type(value);
    if (type != "string") node.set("type", std::string(type));
    if (value.is_scalar())
        return node.set("value", value.kind == Kind::literal && value.text == "null" ? "" : value.text);
    if (value.kind == Kind::object) return add_members(node, value, nullptr);
    for (const Json& item : value.items)
        add_entry(node, "item", item);
    for (const std::string_view number : value.bulk.empty() ? std::vector<std::string_view>() : split(value.bulk, ','))
        if (!trimmed(number).empty()) add_entry(node, "item", Json::literal(std::string(trimmed(number))));
}

// {"name": ..., "type": ..., "value": ...}, or in a list a bare value.
void add_entry(Node& owner, std::string_view element, const Json& entry) {
    Node& node = owner.add(element);
    node.line = entry.line;
    const Json* value = entry.find("value");
    if (!value && element == "item") return set_value(node, {}, entry);
    for (const Json& member : entry.items)
        if (member.key != "type" && member.key != "value") add_attribute(node, member);
    set_value(node, entry.text_of("type"), value ? *value : Json::string(""));
}

void add_members(Node& owner, const Json& members, const Json* types) {
    if (members.items.empty()) return;
    Node& list = owner.add("properties");
    for (const Json& member : members.items) {
        Node& node = list.add("property");
        node.line = member.line;
        node.set("name", member.key);
        set_value(node, types ? types->text_of(member.key) : "", member);
    }
}

Json entry_of(const Node& node);

Json value_of(const Node& node) {
    const std::string_view type = node.value("type");
    const std::string_view text = node.value("value").empty() ? node.text : node.value("value");
    if (type == "bool") return json_value(text.empty() ? "false" : text, ValueType::flag);
    if (type == "int" || type == "float" || type == "object")
        return json_value(text.empty() ? "0" : text, ValueType::number);
    if (type != "class" && type != "list") return Json::string(text);
    Json value{type == "class" ? Kind::object : Kind::array};
    const Node* members = type == "class" ? node.child("properties") : &node;
    for (const Node& child : members ? std::span(members->children) : std::span<const Node>()) {
        if (type == "class" && child.name == "property") value.set(child.value("name"), value_of(child));
        if (type == "list" && child.name == "item") value.items.push_back(entry_of(child));
    }
    return value;
}

Json entry_of(const Node& node) {
    Json entry{Kind::object};
    entry.items.reserve(node.attributes.size() + 2);
    entry.set("type", Json::string("string"));
    for (const Attribute& attribute : node.attributes)
        add_member(entry, attribute);
    entry.set("value", value_of(node));
    return entry;
}

} // namespace

std::string_view apparent_type(const Json& value) {
    if (value.kind == Kind::object) return "class";
    if (value.kind == Kind::array) return "list";
    if (value.kind == Kind::string || value.text == "null") return "string";
    if (value.text == "true" || value.text == "false") return "bool";
    return parse_integer(value.text) ? "int" : "float";
}

Result<> add_json_properties(Node& owner, const Json& properties, const Json* types) {
    if (properties.kind == Kind::object) add_members(owner, properties, types);
    if (properties.kind == Kind::object || properties.text == "null") return {};
    if (properties.kind != Kind::array) return fail("\"properties\" must be a list", {}, properties.line);
    if (properties.items.empty()) return {};
    Node& list = owner.add("properties");
    for (const Json& entry : properties.items) {
        if (entry.kind != Kind::object) return fail("each of the \"properties\" must be an object", {}, entry.line);
        add_entry(list, "property", entry);
    }
    return {};
}

Json json_properties(const Node& properties) {
    Json list{Kind::array};
    for (const Node& child : properties.children)
        if (child.name == "property") list.items.push_back(entry_of(child));
    return list;
}

} // namespace gulch::tiled
