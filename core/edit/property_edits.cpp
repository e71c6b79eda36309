#include "core/edit/property_edits.hpp"

#include "core/base/geometry.hpp"
#include "core/base/text.hpp"

#include <cmath>
#include <utility>

namespace gulch {
namespace {

std::string converted(const std::string& text, PropertyType type) {
    const bool is_true = lowered(trimmed(text)) == "true";
    const double number = parse_real(text).value_or(is_true);
    switch (type) {
    case PropertyType::string: return text;
    case PropertyType::integer:
    case PropertyType::object: return std::to_string(parse_integer(text).value_or(floor_to_int(std::round(number))));
    case PropertyType::real: return parse_real(text) ? std::string(trimmed(text)) : is_true ? "1" : "0";
    case PropertyType::boolean: return number != 0 ? "true" : "false";
    case PropertyType::colour:
        return text.starts_with('#') ? parse_colour(text).transform(to_hex_with_alpha).value_or("") : "";
    default: return "";
    }
}

} // namespace

Property new_property(std::string name, PropertyType type) {
    return {.name = std::move(name), .type = type, .value = converted("", type)};
}

void convert_property(Property& property, PropertyType type, const Path& folder) {
    if (property.type == type) return;
    const std::string text = property.type == PropertyType::file ? property.file->text_from(folder) : property.value;
    property = {.name = property.name,
                .type = type,
                .value = converted(text, type),
                .file = type == PropertyType::file ? FileRef::parse(text, folder) : FileRef{},
                .origin = property.origin};
}

void put_property(Properties& properties, const Property& property) {
    const Property* old = find_property(properties, property.name);
    Property changed = property;
    changed.origin = old ? old->origin : Origin{};
    properties = merged(std::move(properties), {changed});
}

void rename_property(Properties& properties, std::string_view from, std::string to) {
    const Property* old = find_property(properties, from);
    if (!old) return;
    Property renamed = *old;
    renamed.name = std::move(to);
    remove_property(properties, from);
    properties = merged(std::move(properties), {renamed});
}

Object detached_from_template(Object object) {
    if (!object.object_template) return object;
    object.properties = merged(object.object_template->object.properties, object.properties);
    object.template_file = {};
    object.object_template = nullptr;
    return object;
}

} // namespace gulch
