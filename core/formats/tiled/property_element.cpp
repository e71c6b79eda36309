#include "core/base/text.hpp"
#include "core/formats/tiled/elements.hpp"
#include "core/map/limits.hpp"

namespace gulch::tiled {
namespace {

void property_fields(auto& io, auto& property, auto& custom_type, bool named) {
    if (named) io.field("name", property.name, {}, Stated::usually);
    io.field("type", property.type);
    io.field("propertytype", custom_type);
}

// The text is kept either way, so this is no reason to refuse the map.
void check_number(const Reading& reading, const Property& property) {
    const bool whole = property.type == PropertyType::integer || property.type == PropertyType::object;
    if ((!whole && property.type != PropertyType::real) || property.value.empty() || parse_real(property.value)) return;
    reading.warn(property.origin.line,
                 formatted("the value {} of the {} property {} is not a number", excerpt(property.value),
                           tiled_name(property.type), excerpt(property.name)));
}

Property read_property(Reading& reading, Node& node, int depth) {
    NodeReader in(reading, node);
    Property property{.origin = in.origin()};
    std::string custom_type;
    property_fields(in, property, custom_type, node.name == "property");
    property.custom_type = std::move(custom_type);
    if (depth >= limits::nesting) {
        reading.refuse(node.line, formatted("properties are nested deeper than the limit of {}", limits::nesting));
    } else if (property.type == PropertyType::members) {
        property.children = read_properties(reading, node, depth + 1);
    } else if (property.type == PropertyType::list) {
        for (Node& item : node.children)
            if (item.name == "item") property.children.edit().push_back(read_property(reading, item, depth + 1));
    } else {
        property.value = node.value("value").empty() ? node.text : node.value("value");
        if (property.type == PropertyType::file)
            property.file = *reading.reference(std::exchange(property.value, {}), node.line);
        check_number(reading, property);
    }
    return property;
}

// Text of several lines is the element's content. A value that has not changed stays where it was.
void write_value(NodeWriter& out, const std::string& value) {
    const Node* old = out.old();
    const bool was_text = old && old->value("value").empty() && !old->text.empty();
    const bool unchanged = !out.is_fresh() && value == (was_text ? old->text : old->value("value"));
    const bool as_text = unchanged ? was_text : value.contains('\n') && !trimmed(value).empty();
    out.set_text(as_text ? value : "");
    if (unchanged && (was_text || value.empty())) return;
    if (as_text)
        out.drop("value");
    else
        out.field("value", value, {}, Stated::always);
}

Node write_property(const Writing& writing, const Property& property, std::string_view element) {
    const Node* old = writing.old(property.origin, element);
    const auto was =
        old ? from_tiled_name<PropertyType>(old->value("type")).value_or(PropertyType::string) : property.type;
    const bool nested = property.type == PropertyType::members || property.type == PropertyType::list;
    NodeWriter out(writing, element, nested && was != property.type ? nullptr : old);
    property_fields(out, property, *property.custom_type, element == "property");
    if (property.type == PropertyType::members) {
        write_properties(writing, out, *property.children);
    } else if (property.type == PropertyType::list) {
        for (const Property& item : *property.children)
            out.add(write_property(writing, item, "item"));
    } else {
        const bool is_file = property.type == PropertyType::file && !property.file->empty();
        write_value(out, is_file ? writing.text_of(*property.file) : property.value);
    }
    return out.finish();
}

} // namespace

Properties read_properties(Reading& reading, Node& owner, int depth) {
    Properties properties;
    for (Node& list : owner.children) {
        if (list.name != "properties") continue;
        list.understood = true;
        if (properties.empty()) properties.reserve(list.children.size());
        for (Node& node : list.children)
            if (node.name == "property") properties.push_back(read_property(reading, node, depth));
    }
    return properties;
}

void write_properties(const Writing& writing, NodeWriter& owner, const Properties& properties) {
    if (properties.empty() && !owner.old_child("properties")) return;
    NodeWriter out(writing, "properties", owner.old_child("properties"));
    for (const Property& property : properties)
        out.add(write_property(writing, property, "property"));
    Node list = out.finish();
    const bool was_empty = out.old() && !out.old()->child("property");
    if (!list.children.empty() || was_empty) owner.add(std::move(list));
}

} // namespace gulch::tiled
