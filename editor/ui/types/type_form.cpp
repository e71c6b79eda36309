#include "editor/ui/types/type_form.hpp"

#include "core/edit/custom_types.hpp"
#include "editor/app/type_changes.hpp"
#include "editor/ui/properties/custom_properties.hpp"
#include "editor/ui/properties/fields.hpp"

#include <algorithm>
#include <array>

namespace gulch::ui {
namespace {

constexpr auto uses = std::to_array<std::pair<std::string_view, const char*>>({{"property", "Property"},
                                                                               {"map", "Map"},
                                                                               {"layer", "Layer"},
                                                                               {"object", "Object"},
                                                                               {"tile", "Tile"},
                                                                               {"tileset", "Tileset"},
                                                                               {"wangcolor", "Terrain"},
                                                                               {"wangset", "Terrain set"},
                                                                               {"project", "Project"}});
constexpr auto storages = std::to_array<std::string_view>({"Text", "Number"});

// Empty if they can be.
std::string why_no_flags(const std::vector<std::string>& values) {
    if (values.size() > max_flags) return formatted("An enum of flags has at most {} values.", max_flags);
    if (std::ranges::any_of(values, [](const std::string& value) { return value.contains(','); }))
        return "A flag's name cannot hold a comma.";
    return {};
}

} // namespace

TypeForm::TypeForm(Workbench& workbench, std::shared_ptr<app::OpenProject> project, const CustomType& type)
    : workbench_(workbench), project_(std::move(project)),
      members_(std::make_shared<Document>(Map{.size = {1, 1}, .tile_size = {1, 1}, .properties = type.members},
                                          project_->file(), "")),
      members_revision_(members_->revision()) {}

void TypeForm::stage(const CustomType& type, std::string label, const std::function<void(CustomType&)>& change) const {
    stage_project(workbench_.editor, *project_, std::move(label), [&](Project& project) {
        for (CustomType& each : project.types)
            if (each.name == type.name) change(each);
    });
}

void TypeForm::change_with_uses(const CustomType& type, const std::string& label,
                                const std::function<void(CustomType&)>& change) const {
    CustomType changed = type;
    change(changed);
    change_type(workbench_.editor, *project_, label, TypeChange(project_->latest, type.name, std::move(changed)));
}

std::optional<std::string> TypeForm::typed(std::string_view name, const std::string& text) {
    if (std::string shown = text; text_field(name, shown, ImGuiInputTextFlags_AutoSelectAll)) typing_ = trimmed(shown);
    if (ImGui::IsItemActivated()) typing_ = text;
    if (!ImGui::IsItemDeactivatedAfterEdit() || typing_ == text || typing_.empty()) return std::nullopt;
    return typing_;
}

void TypeForm::name_row(const CustomType& type) {
    fields::row_label("Name");
    if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
    const std::optional<std::string> name = typed("Type name", type.name);
    if (!name) return;
    if (project_->value().find_type(*name))
        return workbench_.editor.notify(formatted("There is a type called {} already.", *name),
                                        app::Notice::Kind::warning);
    change_with_uses(type, "Rename " + type.name, [&](CustomType& changed) { changed.name = *name; });
}

void TypeForm::use_rows(const CustomType& type) const {
    fields::row_label("Colour");
    if (Colour chosen = type.colour; fields::colour("Class colour", chosen))
        stage(type, "Change class colour", [&](CustomType& changed) { changed.colour = chosen; });
    fields::row_label("Use as");
    const float start = ImGui::GetCursorPosX(), column = ImGui::GetContentRegionAvail().x / 3;
    for (std::size_t index = 0; index < uses.size(); ++index) {
        const auto& [word, title] = uses[index];
        if (index % 3 != 0) ImGui::SameLine();
        ImGui::SetCursorPosX(start + static_cast<float>(index % 3) * column);
        if (bool on = std::ranges::contains(type.use_as, word); checkbox(title, on))
            stage(type, "Change class use", [&](CustomType& changed) {
                if (std::erase(changed.use_as, word) == 0) changed.use_as.emplace_back(word);
            });
    }
}

void TypeForm::member_rows(const CustomType& type) {
    const std::shared_ptr<const Project> project = project_->latest;
    // The file dialog changes a member between frames.
    if (members_->revision() == members_revision_ && members_->map().home.project != project) {
        members_->amend([members = project->find_type(type.name), project](Map& map) {
            if (members) map.properties = members->members;
            map.home.project = project;
        });
        members_revision_ = members_->revision();
    }

    const Map map = members_->map();
    draw_custom_properties({.workbench = &workbench_,
                            .document = members_,
                            .own = {&map.properties},
                            .for_each = [](Map& changed, const auto& change) { change(changed.properties); },
                            .defined_class = type.name,
                            .rename_member =
                                [&](const std::string& from, const std::string& to) {
                                    change_type(workbench_.editor, *project_,
                                                formatted("Rename {} of {}", from, type.name),
                                                TypeChange::rename_member(project_->latest, type, from, to));
                                }});
    if (members_->revision() == members_revision_) return;
    members_revision_ = members_->revision();
    stage(type, "Change class members", [&](CustomType& changed) { changed.members = members_->map().properties; });
}

void TypeForm::storage_rows(const CustomType& type) const {
    fields::row_label("Stored as");
    if (bool number = type.stored_as_number; enum_choice("Stored as", number, storages))
        change_with_uses(type, formatted("Change how {} is stored", type.name),
                         [&](CustomType& changed) { changed.stored_as_number = number; });
    fields::row_label("Flags");
    bool flags = type.are_flags;
    if (!checkbox("Any number of values at once", flags)) return;
    if (const std::string reason = why_no_flags(type.values); flags && !reason.empty())
        return workbench_.editor.notify(reason, app::Notice::Kind::warning);
    change_with_uses(type, formatted("Change how {} is stored", type.name),
                     [&](CustomType& changed) { changed.are_flags = flags; });
}

bool TypeForm::is_free_value(const CustomType& type, const std::string& value) const {
    std::string reason = type.are_flags ? why_no_flags({value}) : "";
    if (std::ranges::contains(type.values, value)) reason = formatted("There is a value called {} already.", value);
    if (!reason.empty()) workbench_.editor.notify(reason, app::Notice::Kind::warning);
    return reason.empty();
}

void TypeForm::value_rows(const CustomType& type) {
    fields::section("Values");
    for (std::size_t index = 0; index < type.values.size(); ++index) {
        const std::string& value = type.values[index];
        ImGui::PushID(static_cast<int>(index));
        ImGui::SetNextItemWidth(-FLT_MIN);
        fields::leave_room_for_button();
        if (const auto name = typed("Value " + value, value); name && is_free_value(type, *name))
            change_with_uses(type, "Rename " + value, [&](CustomType& changed) { changed.values[index] = *name; });
        ImGui::SameLine(0, px(2));
        if (icon_button(icon::trash, "Remove " + value))
            change_type(workbench_.editor, *project_, "Remove " + value,
                        TypeChange::remove_value(project_->latest, type, index));
        ImGui::PopID();
    }
    if (type.are_flags && type.values.size() >= max_flags) return;
    ImGui::SetNextItemWidth(-FLT_MIN);
    fields::leave_room_for_button();
    const bool entered = text_field("New value", new_value_, ImGuiInputTextFlags_EnterReturnsTrue, "Add a value");
    if (!entered && !ImGui::IsItemDeactivatedAfterEdit()) return;
    const std::string value(trimmed(std::exchange(new_value_, {})));
    if (value.empty() || !is_free_value(type, value)) return;
    stage(type, "Add enum value", [&](CustomType& changed) { changed.values.push_back(value); });
    if (entered) ImGui::SetKeyboardFocusHere(-1);
}

void TypeForm::draw(const CustomType& type) {
    name_row(type);
    if (type.is_enum) {
        storage_rows(type);
        value_rows(type);
    } else {
        use_rows(type);
        member_rows(type);
    }
}

} // namespace gulch::ui
