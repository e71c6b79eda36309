#include "editor/ui/properties/type_fields.hpp"

#include "core/edit/custom_types.hpp"
#include "editor/ui/properties/fields.hpp"

#include <algorithm>

namespace gulch::ui::fields {
namespace {

bool class_list(std::string& value, const std::vector<const CustomType*>& classes) {
    const std::string before = value;
    if (selectable("No class", value.empty())) value.clear();
    for (const CustomType* type : classes) {
        ImGui::PushID(type);
        text(icon::square, type->colour);
        ImGui::SameLine();
        if (selectable(type->name, type->name == before)) value = type->name;
        ImGui::PopID();
    }
    return value != before;
}

bool flags_value(std::string_view name, Property& property, const CustomType& type) {
    const auto known = enum_choices(type, property);
    std::vector<std::size_t> choices = known.value_or(std::vector<std::size_t>());
    std::string title = known ? "" : formatted("{} (unknown)", property.value);
    for (const std::size_t index : choices)
        title += (title.empty() ? "" : ", ") + type.values[index];
    if (button(title.empty() ? "None" : title, icon::flag, Emphasis::normal, {ImGui::CalcItemWidth(), 0}))
        ImGui::OpenPopup("flags");
    mark(name);
    if (!title.empty()) tooltip(title);
    ImGui::SetNextWindowSizeConstraints(px(220, 0), px(220, 400));
    if (!ImGui::BeginPopup("flags")) return false;
    bool changed = false;
    for (std::size_t index = 0; index < std::min(type.values.size(), max_flags); ++index) {
        ImGui::PushID(static_cast<int>(index));
        const bool on = std::ranges::contains(choices, index);
        if (selectable(type.values[index], on, ImGuiSelectableFlags_NoAutoClosePopups,
                       on ? icon::circle_check : icon::circle)) {
            if (std::erase(choices, index) == 0) choices.push_back(index);
            changed = true;
        }
        ImGui::PopID();
    }
    ImGui::EndPopup();
    if (changed) set_enum_choices(type, property, choices);
    return changed;
}

} // namespace

bool class_name(std::string_view name, std::string& value, const Project* project, std::string_view use,
                std::string_view hint) {
    std::vector<const CustomType*> classes;
    for (const CustomType& type : project ? std::span(project->types) : std::span<const CustomType>())
        if (!type.is_enum && std::ranges::contains(type.use_as, use)) classes.push_back(&type);
    if (classes.empty()) return text_field(name, value, 0, hint);

    leave_room_for_button();
    bool changed = text_field(name, value, 0, hint);
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::chevron_down, "Pick a class")) ImGui::OpenPopup("classes");
    ImGui::SetNextWindowSizeConstraints(px(220, 0), px(220, 400));
    if (!ImGui::BeginPopup("classes")) return changed;
    std::ranges::sort(classes, {}, [](const CustomType* type) { return lowered(type->name); });
    changed |= class_list(value, classes);
    ImGui::EndPopup();
    return changed;
}

bool enum_value(std::string_view name, Property& property, const CustomType& type) {
    if (type.are_flags) return flags_value(name, property, type);
    std::vector<std::string_view> titles(type.values.begin(), type.values.end());
    const auto choices = enum_choices(type, property);
    const std::string unknown = formatted("{} (unknown)", property.value);
    auto index = static_cast<int>(choices ? choices->front() : titles.size());
    if (!choices) titles.emplace_back(unknown);
    if (!choice(name, index, titles)) return false;
    set_enum_choices(type, property, std::vector{static_cast<std::size_t>(index)});
    return true;
}

} // namespace gulch::ui::fields
