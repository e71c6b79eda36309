#include "core/edit/custom_types.hpp"
#include "core/level/kinds.hpp"
#include "core/level/mode.hpp"
#include "editor/ui/properties/custom_properties.hpp"
#include "editor/ui/properties/fields.hpp"
#include "editor/ui/properties/type_fields.hpp"

#include <algorithm>
#include <ranges>

namespace gulch::ui {
namespace {

// The words that one of Gulch's own properties takes. None for any other.
std::vector<std::string_view> words_for(std::string_view property) {
    if (property == mode_property) return {std::from_range, mode_table() | std::views::transform(&ModeRow::name)};
    std::vector<std::string_view> words;
    for (int kind = 0; property == kind_property && kind <= std::to_underlying(Kind::none); ++kind)
        words.push_back(name_of(static_cast<Kind>(kind)));
    return words;
}

bool string_field(std::string_view name, Property& property, bool typed) {
    std::vector<std::string_view> words = words_for(property.name);
    if (words.empty()) return fields::paragraph(name, property.value);
    if (typed) return text_field(name, property.value, 0, "Type, or click for a list");
    auto index = static_cast<int>(std::ranges::find(words, lowered(trimmed(property.value))) - words.begin());
    if (index == std::ssize(words)) words.emplace_back(property.value);
    if (!choice(name, index, words)) return false;
    property.value = words[index];
    return true;
}

// Works on the text, so that no digit is lost.
bool number_field(std::string_view name, Property& property) {
    std::string typed = property.value;
    if (!text_field(name, typed, ImGuiInputTextFlags_AutoSelectAll)) return false;
    std::ranges::replace(typed, ',', '.');
    const bool valid =
        property.type == PropertyType::real ? parse_real(typed).has_value() : parse_integer(typed).has_value();
    if (valid) property.value = trimmed(typed);
    return valid;
}

bool flag_field(std::string_view name, std::string& value) {
    bool on = value == "true" || value == "1";
    if (!fields::flag(name, on)) return false;
    value = on ? "true" : "false";
    return true;
}

bool colour_field(std::string_view name, std::string& value) {
    std::optional<Colour> colour = parse_colour(value);
    if (!fields::maybe_colour(name, colour)) return false;
    value = colour ? to_hex_with_alpha(*colour) : "";
    return true;
}

// From the map's folder.
std::string text_of(const FileRef& file, const Document& document) {
    const Path folder = document.file().parent_path();
    return folder.empty() && !file.path.empty() ? to_utf8(file.path) : file.text_from(folder);
}

bool file_field(std::string_view name, FileRef& file, const Document& document) {
    const Path folder = document.file().parent_path();
    std::string typed = text_of(file, document);
    if (!fields::paragraph(name, typed)) return false;
    std::erase(typed, '\n');
    file = FileRef::parse(typed, folder);
    // A map with no file has no folder yet: what was typed stays as it is.
    if (folder.empty() && !path_from_utf8(typed).is_absolute()) file.path.clear();
    return true;
}

std::string title_of(const Object& object) {
    return formatted("{}  {}", object.id, object.name.empty() ? object.class_name : object.name);
}

bool object_list(const std::vector<const Object*>& objects, std::int64_t current, std::string& value) {
    std::optional<int> chosen;
    if (selectable("None", current == 0)) chosen = 0;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(objects.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(index);
            if (selectable(title_of(*objects[index]), objects[index]->id == current)) chosen = objects[index]->id;
            ImGui::PopID();
        }
    }
    if (chosen) value = std::to_string(*chosen);
    return chosen.has_value();
}

bool object_field(std::string_view name, std::string& value, const Map& map) {
    std::vector<const Object*> objects;
    for (const PlacedLayer& placed : placed_layers(map))
        if (const ObjectGroup* group = placed.layer->objects())
            for (const Shared<Object>& object : *group->objects)
                if (object->id != 0) objects.push_back(&*object);
    const std::int64_t id = parse_integer(value).value_or(0);
    const auto target = std::ranges::find(objects, id, &Object::id);
    const std::string title = id == 0                   ? "None"
                              : target == objects.end() ? formatted("{} (not found)", id)
                                                        : title_of(**target);
    if (button(title, icon::link, Emphasis::normal, {ImGui::CalcItemWidth(), 0})) ImGui::OpenPopup("objects");
    mark(name);
    ImGui::SetNextWindowSizeConstraints(px(220, 0), px(220, 320));
    if (!ImGui::BeginPopup("objects")) return false;
    const bool changed = object_list(objects, id, value);
    ImGui::EndPopup();
    return changed;
}

} // namespace

bool is_long(const Property& property, const Document& document, float width) {
    const bool is_text = property.type == PropertyType::string && words_for(property.name).empty() &&
                         !find_enum(document.map().home.project.get(), property);
    if (!is_text && property.type != PropertyType::file) return false;
    return text_size(is_text ? property.value : text_of(*property.file, document)).x >
           width - 2 * ImGui::GetStyle().FramePadding.x;
}

bool property_field(std::string_view name, Property& property, const Document& document, bool typed) {
    if (const CustomType* type = find_enum(document.map().home.project.get(), property))
        return fields::enum_value(name, property, *type);
    switch (property.type) {
    case PropertyType::string: return string_field(name, property, typed);
    case PropertyType::integer:
    case PropertyType::real: return number_field(name, property);
    case PropertyType::boolean: return flag_field(name, property.value);
    case PropertyType::colour: return colour_field(name, property.value);
    case PropertyType::file: return file_field(name, property.file.edit(), document);
    case PropertyType::object: return object_field(name, property.value, document.map());
    case PropertyType::members:
    case PropertyType::list: break;
    }
    return false;
}

} // namespace gulch::ui
