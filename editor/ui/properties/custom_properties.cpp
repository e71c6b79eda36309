#include "editor/ui/properties/custom_properties.hpp"

#include "core/edit/custom_types.hpp"
#include "core/edit/property_edits.hpp"
#include "core/level/classes.hpp"
#include "editor/ui/properties/fields.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <map>

namespace gulch::ui {
namespace {

constexpr std::string_view square_plus = "\uf0fe";
constexpr auto type_titles = std::to_array<std::string_view>(
    {"Text", "Whole number", "Number", "Yes or no", "Colour", "File", "Object", "Class", "List"});

bool is_nested(const Property& property) {
    return property.type == PropertyType::members || property.type == PropertyType::list;
}

// A property as the panel lists it.
struct Entry {
    const Property* property = nullptr;
    std::size_t owners = 0; // That state it themselves.
    bool differs = false;
    std::string_view source; // Of the value that it inherits or overrides.
};

std::map<std::string_view, Entry> entries_of(const PropertyOwners& owners) {
    std::map<std::string_view, Entry> entries;
    for (const Properties* properties : owners.own) {
        for (const Property& property : *properties) {
            Entry& entry = entries[property.name];
            if (!entry.property || properties == owners.own.front()) entry.property = &property;
            entry.differs = entry.differs || property != *entry.property;
            ++entry.owners;
        }
    }
    for (const auto& [source, properties] : owners.inherited) {
        for (const Property& property : properties) {
            Entry& entry = entries[property.name];
            if (!entry.property) entry.property = &property;
            if (entry.source.empty()) entry.source = source;
        }
    }
    return entries;
}

// What is being typed into the one popup that is open.
struct Draft {
    std::string name;
    std::string custom_type; // It goes before `type`.
    PropertyType type = PropertyType::string;
};

// Hands the keyboard to the value of a property that was just added. That takes ImGui some frames, and what is typed
// meanwhile is kept for the field, away from the shortcuts.
class NewValue {
public:
    void await(std::string name, const Property& added) {
        *this = {};
        if (is_nested(added) || !added.custom_type.empty()) return;
        name_ = std::move(name);
        frames_left_ = 4;
        GImGui->PlatformImeData.WantTextInput = true;
    }

    bool is(std::string_view name) const { return name == name_; }

    void begin_frame(Workbench& workbench) {
        ImVector<ImWchar>& queue = ImGui::GetIO().InputQueueCharacters;
        if (name_ && has_keyboard_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            *this = {};
            ImGui::ClearActiveID();
        }
        if (frames_left_ == 0) return;
        workbench.request_frame();
        GImGui->PlatformImeData.WantTextInput = true;
        typed_.append_range(queue);
        queue.clear();
        if (--frames_left_ > 0 && !has_keyboard_) return;
        frames_left_ = 0;
        for (const ImWchar letter : typed_)
            queue.push_back(letter);
    }

    // `skip` is how many items come before the one to type in.
    void before_field(int skip) {
        if (!std::exchange(asked_, true)) ImGui::SetKeyboardFocusHere(skip);
    }

    void after_field() {
        has_keyboard_ = ImGui::IsItemActive();
        if (!has_keyboard_ && frames_left_ == 0) name_.reset();
    }

private:
    std::optional<std::string> name_;
    int frames_left_ = 0;
    bool asked_ = false;
    bool has_keyboard_ = false;
    std::vector<ImWchar> typed_;
};

// A property inside a listed one: the indices of the children that lead to it.
using Trail = std::vector<std::size_t>;

auto& follow(auto& top, std::span<const std::size_t> trail) {
    auto* property = &top;
    for (const std::size_t index : trail)
        property = &property->children[index];
    return *property;
}

// Changes one listed property in all its owners. It may outlive the frame.
struct PropertyEditor {
    PropertyOwners owners;
    Property top;
    Property shown; // With its classes' defaults. Trails lead through this.

    void change(std::string label, std::span<const std::size_t> trail,
                const std::function<void(Property&)>& edit) const {
        Property changed = top;
        edit(assign_member(changed, shown, trail, owners.document->map().home.project.get()));
        stage(owners, std::move(label), [&](Properties& properties) { put_property(properties, changed); });
    }

    static void stage(const PropertyOwners& owners, std::string label, const std::function<void(Properties&)>& edit) {
        owners.workbench->editor.stage(*owners.document, std::move(label),
                                       [&](Map& map) { owners.for_each(map, edit); });
    }
};

class PropertyList {
public:
    explicit PropertyList(const PropertyOwners& owners)
        : owners_(owners), project_(owners.document->map().home.project), entries_(entries_of(owners)),
          draft_(owners.workbench->editor.attachments.get<Draft>()),
          new_value_(owners.workbench->editor.attachments.get<NewValue>()) {}

    void draw() {
        new_value_.begin_frame(*owners_.workbench);
        const bool are_members = !owners_.defined_class.empty();
        fields::section(are_members ? "Members" : "Custom properties");
        ImGui::SameLine();
        align_right(ImGui::GetFrameHeight());
        if (const auto added = add_button(are_members ? "Add member" : "Add property", nullptr)) {
            PropertyEditor::stage(owners_, "Add property",
                                  [&](Properties& properties) { put_property(properties, *added); });
            new_value_.await(added->name, *added);
        }
        if (entries_.empty()) text("None yet", colour::quiet);
        draw_entries({});
        for (const Inherited& inherited : owners_.inherited)
            draw_entries(inherited.source);
    }

private:
    // Each stays under the source that it overrides, so that no row moves while it is typed in.
    void draw_entries(std::string_view source) {
        bool first = true;
        for (const auto& [name, entry] : entries_) {
            if (entry.source != source) continue;
            if (std::exchange(first, false) && !source.empty()) fields::section(formatted("From the {}", source));
            entry_ = &entry;
            shown_ = with_defaults(*entry.property);
            ImGui::PushID(entry.property->name.c_str());
            draw_row(name, std::string(name), {});
            ImGui::PopID();
        }
    }

    const Property& top() const { return shown_; }
    Path folder() const { return owners_.document->file().parent_path(); }
    PropertyEditor property_editor() const { return {owners_, *entry_->property, shown_}; }
    bool is_own(const Trail& trail) const {
        return entry_->owners > 0 && is_assigned(*entry_->property, shown_, trail);
    }

    // A class that holds itself shows only what is assigned.
    Property with_defaults(const Property& property) const {
        if (!is_nested(property)) return property;
        Classes classes(project_.get());
        const Properties spelled = classes.spelled({property}, owners_.document->file());
        return classes.error() ? property : *find_property(spelled, property.name);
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

    void change(std::string label, std::span<const std::size_t> trail,
                const std::function<void(Property&)>& edit) const {
        property_editor().change(std::move(label), trail, edit);
    }

    // `parent` is null at the top. False while the name is empty or taken.
    bool name_field(const Property* parent) {
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(px(220));
        text_field("Property name", draft_.name, ImGuiInputTextFlags_AutoSelectAll, "Name");
        const bool taken =
            parent ? find_property(parent->children, draft_.name) != nullptr : entries_.contains(draft_.name);
        if (taken) text("That name is in use.", colour::quiet);
        return !taken && !draft_.name.empty();
    }

    std::optional<Property> add_button(std::string_view title, const Property* parent) {
        if (icon_button(square_plus, title)) {
            draft_.name.clear();
            ImGui::OpenPopup("add");
        }
        if (!ImGui::BeginPopup("add")) return std::nullopt;
        const bool is_item = parent && parent->type == PropertyType::list;
        const bool named = is_item || name_field(parent);
        const CustomType* type = type_field();
        const Answer answer = dialog_buttons("Add", named);
        if (answer != Answer::none) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
        if (answer != Answer::accept) return std::nullopt;
        return type ? new_property(draft_.name, *type) : new_property(draft_.name, draft_.type);
    }

    void rename_popup(const Trail& trail) {
        if (!ImGui::BeginPopup("rename")) return;
        const auto above = std::span(trail).first(trail.empty() ? 0 : trail.size() - 1);
        const std::string& name = follow(top(), trail).name;
        const Answer answer = dialog_buttons("Rename", name_field(trail.empty() ? nullptr : &follow(top(), above)));
        const auto rename = [&](Properties& properties) { rename_property(properties, name, draft_.name); };
        if (answer == Answer::accept && trail.empty())
            owners_.rename_member ? owners_.rename_member(name, draft_.name)
                                  : PropertyEditor::stage(owners_, "Rename property", rename);
        if (answer == Answer::accept && !trail.empty())
            change("Rename property", above, [&](Property& parent) { rename(parent.children); });
        if (answer != Answer::none) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }

    void type_menu(const Trail& trail) const {
        const bool open = ImGui::BeginMenu("Change type");
        mark("Change type");
        if (!open) return;
        const Property& current = follow(top(), trail);
        for (std::size_t index = 0; index < type_titles.size(); ++index) {
            const auto type = static_cast<PropertyType>(index);
            if (menu_item(type_titles[index], {}, {}, current.type == type && current.custom_type.empty()))
                change("Change property type", trail, [&](Property& property) {
                    convert_property(property, type, folder());
                    property.custom_type.clear();
                });
        }
        for (const CustomType* type : offered_types()) {
            ImGui::PushID(type);
            if (menu_item(type->name, type->is_enum ? icon::flag : icon::cube, {}, current.custom_type == type->name))
                change("Change property type", trail, [&](Property& property) { convert_property(property, *type); });
            ImGui::PopID();
        }
        ImGui::EndMenu();
    }

    void nested_items(const Trail& trail) const {
        const auto above = std::span(trail).first(trail.size() - 1);
        const Property& parent = follow(top(), above);
        const std::size_t index = trail.back();
        const auto swap_with = [&](std::size_t other) {
            change("Move item", above, [&](Property& list) { std::swap(list.children[index], list.children[other]); });
        };
        if (parent.type == PropertyType::list) {
            if (menu_item("Move up", icon::arrow_up, {}, false, index > 0)) swap_with(index - 1);
            if (menu_item("Move down", icon::arrow_down, {}, false, index + 1 < parent.children.size()))
                swap_with(index + 1);
        }
        const bool has_default = is_declared(trail);
        if (!menu_item(has_default ? "Use the class's value" : "Remove", icon::trash, {}, false,
                       !has_default || is_own(trail)))
            return;
        change("Remove property", above, [&](Property& owner) {
            if (parent.type == PropertyType::list)
                owner.children.erase(owner.children.begin() + static_cast<std::ptrdiff_t>(index));
            else
                remove_property(owner.children, parent.children[index].name);
        });
    }

    // Whether it is a member that its class names and types.
    bool is_declared(const Trail& trail) const {
        if (trail.empty() || !project_) return false;
        const CustomType* type =
            project_->find_type(follow(top(), std::span(trail).first(trail.size() - 1)).custom_type);
        return type && find_property(type->members, follow(top(), trail).name);
    }

    void menu_button(std::string_view name, const Trail& trail) {
        if (icon_button(icon::ellipsis, formatted("More for {}", name))) ImGui::OpenPopup("more");
        bool rename = false;
        if (ImGui::BeginPopup("more")) {
            const bool can_change = trail.empty() ? is_own(trail) : !is_declared(trail);
            if (const std::string& own_name = follow(top(), trail).name; trail.empty() || !own_name.empty())
                rename = menu_item("Rename...", icon::pen, {}, false, can_change);
            if (!is_declared(trail)) type_menu(trail);
            const std::string removal =
                entry_->source.empty() ? "Remove" : formatted("Use the {}'s value", entry_->source);
            if (!trail.empty())
                nested_items(trail);
            else if (menu_item(removal, icon::trash, {}, false, can_change))
                PropertyEditor::stage(owners_, "Remove property",
                                      [&](Properties& properties) { remove_property(properties, top().name); });
            ImGui::EndPopup();
        }
        if (rename) {
            draft_.name = follow(top(), trail).name;
            ImGui::OpenPopup("rename");
        }
        rename_popup(trail);
    }

    void browse_button(std::string_view name, const Trail& trail) const {
        ImGui::SameLine(0, px(2));
        if (!icon_button(icon::folder_open, formatted("Choose a file for {}", name))) return;
        const auto chosen = [editor = property_editor(), trail](const std::vector<Path>& files) {
            editor.change("Change property", trail,
                          [&](Property& property) { property.file = FileRef::to(files.front()); });
        };
        owners_.workbench->editor.choose_file(
            {.title = "Choose a file", .start = owners_.document->file().parent_path(), .chosen = chosen});
    }

    void draw_value(std::string_view name, const Trail& trail) const {
        Property value = follow(top(), trail);
        if (value.type == PropertyType::file) fields::leave_room_for_button();
        const bool is_new = new_value_.is(name);
        if (is_new) new_value_.before_field(value.type == PropertyType::colour ? 1 : 0);
        const bool changed = property_field(name, value, *owners_.document, is_new);
        if (is_new) new_value_.after_field();
        if (ImGui::IsItemActivated()) owners_.document->commit();
        if (changed) change("Change property", trail, [&](Property& property) { property = value; });
        if (value.type == PropertyType::file) browse_button(name, trail);
    }

    // A class or a list. True if its members are shown.
    bool draw_summary(std::string_view name, const Trail& trail) {
        const Property& property = follow(top(), trail);
        const bool is_list = property.type == PropertyType::list;
        bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), property.children.size() <= 16);
        const std::string title = property.custom_type.empty()
                                      ? count_of(property.children.size(), is_list ? "item" : "member")
                                      : property.custom_type;
        fields::leave_room_for_button();
        if (button(title, open ? icon::chevron_down : icon::chevron_right, Emphasis::flat, {ImGui::CalcItemWidth(), 0}))
            open = !open;
        mark(name);
        const bool shown = open;
        ImGui::SameLine(0, px(2));
        if (const auto added = add_button(formatted("Add to {}", name), &property)) {
            const std::string label = is_list ? std::to_string(property.children.size() + 1) : added->name;
            new_value_.await(formatted("{}.{}", name, label), *added);
            ImGui::GetStateStorage()->SetBool(ImGui::GetID("open"), true);
            change("Add property", trail, [&](Property& parent) {
                is_list ? parent.children.push_back(*added) : put_property(parent.children, *added);
            });
        }
        return shown;
    }

    // `name` is the whole way to it, such as "drops.2.chance".
    void draw_row(std::string_view label, const std::string& name, const Trail& trail) {
        const Property& property = follow(top(), trail);
        const bool inherited = !is_own(trail);
        const bool differs = trail.empty() && !inherited && (entry_->differs || entry_->owners < owners_.own.size());

        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, inherited ? 0.7F : 1);
        fields::row_label(label, differs, inherited ? colour::quiet : colour::text);
        const float end = ImGui::GetCursorPosX() + ImGui::CalcItemWidth() - ImGui::GetFrameHeight();
        fields::leave_room_for_button();
        const float browse_room = property.type == PropertyType::file ? ImGui::GetFrameHeight() + px(2) : 0;
        const bool is_below = is_long(property, *owners_.document, ImGui::CalcItemWidth() - browse_room);
        const bool open = is_nested(property) && draw_summary(name, trail);
        if (!is_nested(property) && !is_below) draw_value(name, trail);
        ImGui::PopStyleVar();
        ImGui::SameLine();
        ImGui::SetCursorPosX(end);
        menu_button(name, trail);

        if (is_below) {
            ImGui::PushStyleVar(ImGuiStyleVar_Alpha, inherited ? 0.7F : 1);
            ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
            draw_value(name, trail);
            ImGui::PopStyleVar();
        }
        if (open) draw_children(name, trail);
    }

    void draw_children(const std::string& name, const Trail& trail) {
        const Property& property = follow(top(), trail);
        Trail deeper = trail;
        ImGui::Indent(px(10));
        for (deeper.push_back(0); deeper.back() < property.children.size(); ++deeper.back()) {
            const std::string label = property.type == PropertyType::list ? std::to_string(deeper.back() + 1)
                                                                          : property.children[deeper.back()].name;
            ImGui::PushID(static_cast<int>(deeper.back()));
            draw_row(label, formatted("{}.{}", name, label), deeper);
            ImGui::PopID();
        }
        ImGui::Unindent(px(10));
    }

    const PropertyOwners& owners_;
    std::shared_ptr<const Project> project_;
    std::map<std::string_view, Entry> entries_;
    Draft& draft_;
    NewValue& new_value_;
    const Entry* entry_ = nullptr; // Being drawn.
    Property shown_;               // Its property, with its classes' defaults.
};

} // namespace

void draw_custom_properties(const PropertyOwners& owners) {
    ImGui::PushID("custom");
    PropertyList(owners).draw();
    ImGui::PopID();
}

} // namespace gulch::ui
