#include "editor/ui/properties/property_menus.hpp"

#include "core/edit/custom_types.hpp"
#include "core/edit/property_edits.hpp"
#include "core/level/classes.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <ranges>
#include <utility>

namespace gulch::ui {
namespace {

constexpr std::string_view square_plus = "\uf0fe";
constexpr auto type_titles = std::to_array<std::string_view>(
    {"Text", "Whole number", "Number", "Yes or no", "Colour", "File", "Object", "Class", "List"});

// What is being typed into the one popup that is open.
struct Draft {
    std::string name;
    std::string custom_type; // It goes before `type`.
    PropertyType type = PropertyType::string;
    Properties usual; // Gathered when the popup opens, since that looks at every object.
};

class PropertyMenus {
public:
    explicit PropertyMenus(const PropertyOwners& owners)
        : owners_(owners), project_(owners.document->map().home.project),
          draft_(owners.workbench->editor.attachments.get<Draft>()) {}

    std::optional<Property> add_button(std::string_view title, const Property* parent) {
        if (icon_button(square_plus, title)) {
            draft_.name.clear();
            draft_.usual = !parent && owners_.usual ? owners_.usual() : Properties();
            ImGui::OpenPopup("add");
        }
        if (!ImGui::BeginPopup("add")) return std::nullopt;
        const bool is_item = parent && parent->type == PropertyType::list;
        std::optional<Property> usual = usual_choice();
        const bool named = is_item || name_field(parent);
        const CustomType* type = type_field();
        const Answer answer = dialog_buttons("Add", named);
        if (answer != Answer::none) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
        if (usual) return usual;
        if (answer != Answer::accept) return std::nullopt;
        return type ? new_property(draft_.name, *type) : new_property(draft_.name, draft_.type);
    }

    void menu_button(std::string_view name, const ListedProperty& listed, const Trail& trail) {
        if (icon_button(icon::ellipsis, formatted("More for {}", name))) ImGui::OpenPopup("more");
        bool rename = false;
        if (ImGui::BeginPopup("more")) {
            const bool can_change = trail.empty() ? listed.is_own(trail) : !is_declared(listed, trail);
            if (const std::string& own_name = listed.at(trail).name; trail.empty() || !own_name.empty())
                rename = menu_item("Rename...", icon::pen, {}, false, can_change);
            if (!is_declared(listed, trail)) type_menu(listed, trail);
            const std::string removal =
                listed.source.empty() ? "Remove" : formatted("Use the {}'s value", listed.source);
            if (!trail.empty())
                nested_items(listed, trail);
            else if (menu_item(removal, icon::trash, {}, false, can_change))
                stage_properties(owners_, "Remove property",
                                 [&](Properties& properties) { remove_property(properties, listed.shown.name); });
            ImGui::EndPopup();
        }
        if (rename) {
            draft_.name = listed.at(trail).name;
            ImGui::OpenPopup("rename");
        }
        rename_popup(listed, trail);
    }

private:
    bool is_listed(std::string_view name) const {
        return std::ranges::any_of(owners_.own,
                                   [&](const Properties* own) { return find_property(*own, name) != nullptr; }) ||
               std::ranges::any_of(owners_.inherited, [&](const Inherited& from) {
                   return find_property(from.properties, name) != nullptr;
               });
    }

    // Lists what others of the class have and these lack. Returns the one that was clicked, with no value yet.
    std::optional<Property> usual_choice() const {
        constexpr std::size_t most = 8;
        Properties offered = draft_.usual;
        std::erase_if(offered, [&](const Property& property) {
            return is_listed(property.name) || !lowered(property.name).contains(lowered(draft_.name));
        });
        if (offered.empty()) return std::nullopt;
        text("Others of this class have", colour::quiet);
        std::optional<Property> chosen;
        for (const Property& property : offered | std::views::take(most)) {
            if (!selectable(property.name, false, 0, square_plus)) continue;
            const CustomType* type = project_ ? project_->find_type(*property.custom_type) : nullptr;
            chosen = type ? new_property(property.name, *type) : new_property(property.name, property.type);
        }
        ImGui::Separator();
        return chosen;
    }

    // The enums and classes that a property may be of. A class cannot hold itself.
    std::vector<const CustomType*> offered_types() const {
        std::vector<const CustomType*> types;
        for (const CustomType& type : project_ ? std::span(project_->types) : std::span<const CustomType>())
            if (type.is_enum || (std::ranges::contains(type.use_as, "property") &&
                                 !holds_class(*project_, type.name, owners_.defined_class)))
                types.push_back(&type);
        std::ranges::sort(types, {}, [](const CustomType* type) { return lowered(type->name); });
        return types;
    }

    // Null for one of the plain types.
    const CustomType* type_field() {
        const std::vector<const CustomType*> types = offered_types();
        std::vector<std::string_view> titles(type_titles.begin(), type_titles.end());
        int index = std::to_underlying(draft_.type);
        for (const CustomType* type : types) {
            if (type->name == draft_.custom_type) index = static_cast<int>(titles.size());
            titles.emplace_back(type->name);
        }
        ImGui::SetNextItemWidth(px(220));
        choice("Property type", index, titles);
        const CustomType* chosen = index < std::ssize(type_titles) ? nullptr : types[index - type_titles.size()];
        draft_.custom_type = chosen ? chosen->name : "";
        if (!chosen) draft_.type = static_cast<PropertyType>(index);
        return chosen;
    }

    // `parent` is null at the top. False while the name is empty or taken.
    bool name_field(const Property* parent) {
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(px(220));
        text_field("Property name", draft_.name, ImGuiInputTextFlags_AutoSelectAll, "Name");
        const bool taken = parent ? find_property(*parent->children, draft_.name) != nullptr : is_listed(draft_.name);
        if (taken) text("That name is in use.", colour::quiet);
        return !taken && !draft_.name.empty();
    }

    void rename_popup(const ListedProperty& listed, const Trail& trail) {
        if (!ImGui::BeginPopup("rename")) return;
        const auto above = std::span(trail).first(trail.empty() ? 0 : trail.size() - 1);
        const std::string& name = listed.at(trail).name;
        const Answer answer = dialog_buttons("Rename", name_field(trail.empty() ? nullptr : &listed.at(above)));
        const auto rename = [&](Properties& properties) { rename_property(properties, name, draft_.name); };
        if (answer == Answer::accept && trail.empty())
            owners_.rename_member ? owners_.rename_member(name, draft_.name)
                                  : stage_properties(owners_, "Rename property", rename);
        if (answer == Answer::accept && !trail.empty())
            listed.change("Rename property", above, [&](Property& parent) { rename(parent.children.edit()); });
        if (answer != Answer::none) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }

    void type_menu(const ListedProperty& listed, const Trail& trail) const {
        const bool open = ImGui::BeginMenu("Change type");
        mark("Change type");
        if (!open) return;
        const Property& current = listed.at(trail);
        for (std::size_t index = 0; index < type_titles.size(); ++index) {
            const auto type = static_cast<PropertyType>(index);
            if (menu_item(type_titles[index], {}, {}, current.type == type && current.custom_type->empty()))
                listed.change("Change property type", trail, [&](Property& property) {
                    convert_property(property, type, owners_.document->file().parent_path());
                    property.custom_type = {};
                });
        }
        for (const CustomType* type : offered_types()) {
            ImGui::PushID(type);
            if (menu_item(type->name, type->is_enum ? icon::flag : icon::cube, {}, *current.custom_type == type->name))
                listed.change("Change property type", trail,
                              [&](Property& property) { convert_property(property, *type); });
            ImGui::PopID();
        }
        ImGui::EndMenu();
    }

    void nested_items(const ListedProperty& listed, const Trail& trail) const {
        const auto above = std::span(trail).first(trail.size() - 1);
        const Property& parent = listed.at(above);
        const std::size_t index = trail.back();
        const auto swap_with = [&](std::size_t other) {
            listed.change("Move item", above,
                          [&](Property& list) { std::swap(list.children.edit()[index], list.children.edit()[other]); });
        };
        if (parent.type == PropertyType::list) {
            if (menu_item("Move up", icon::arrow_up, {}, false, index > 0)) swap_with(index - 1);
            if (menu_item("Move down", icon::arrow_down, {}, false, index + 1 < parent.children->size()))
                swap_with(index + 1);
        }
        const bool has_default = is_declared(listed, trail);
        if (!menu_item(has_default ? "Use the class's value" : "Remove", icon::trash, {}, false,
                       !has_default || listed.is_own(trail)))
            return;
        listed.change("Remove property", above, [&](Property& owner) {
            if (parent.type == PropertyType::list)
                owner.children.edit().erase(owner.children->begin() + static_cast<std::ptrdiff_t>(index));
            else
                remove_property(owner.children.edit(), (*parent.children)[index].name);
        });
    }

    // Whether it is a member that its class names and types.
    bool is_declared(const ListedProperty& listed, const Trail& trail) const {
        if (trail.empty() || !project_) return false;
        const CustomType* type = project_->find_type(*listed.at(std::span(trail).first(trail.size() - 1)).custom_type);
        return type && find_property(type->members, listed.at(trail).name);
    }

    const PropertyOwners& owners_;
    std::shared_ptr<const Project> project_;
    Draft& draft_;
};

} // namespace

const Property& ListedProperty::at(std::span<const std::size_t> trail) const {
    const Property* property = &shown;
    for (const std::size_t index : trail)
        property = &(*property->children)[index];
    return *property;
}

bool ListedProperty::is_own(const Trail& trail) const {
    return is_stated && is_assigned(top, shown, trail);
}

void ListedProperty::change(std::string label, std::span<const std::size_t> trail,
                            const std::function<void(Property&)>& edit) const {
    Property changed = top;
    edit(assign_member(changed, shown, trail, owners.document->map().home.project.get()));
    stage_properties(owners, std::move(label), [&](Properties& properties) { put_property(properties, changed); });
}

void stage_properties(const PropertyOwners& owners, std::string label, const std::function<void(Properties&)>& edit) {
    owners.workbench->editor.stage(*owners.document, std::move(label), [&](Map& map) { owners.for_each(map, edit); });
}

std::optional<Property> add_property_button(const PropertyOwners& owners, std::string_view title,
                                            const Property* parent) {
    return PropertyMenus(owners).add_button(title, parent);
}

void property_menu_button(const ListedProperty& listed, std::string_view name, const Trail& trail) {
    PropertyMenus(listed.owners).menu_button(name, listed, trail);
}

} // namespace gulch::ui
