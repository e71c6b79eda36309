#include "editor/ui/properties/custom_properties.hpp"

#include "core/edit/property_edits.hpp"
#include "core/level/classes.hpp"
#include "editor/ui/properties/fields.hpp"
#include "editor/ui/properties/property_menus.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <map>

namespace gulch::ui {
namespace {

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

// Hands the keyboard to the value of a property that was just added.
class NewValue {
public:
    void await(std::string name, const Property& added) {
        *this = {};
        if (is_nested(added) || !added.custom_type->empty()) return;
        name_ = std::move(name);
        frames_left_ = 4;
    }

    bool is(std::string_view name) const { return name == name_; }

    void begin_frame(Workbench& workbench) {
        if (name_ && has_keyboard_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            *this = {};
            ImGui::ClearActiveID();
        }
        if (frames_left_ == 0) return;
        workbench.request_frame();
        frames_left_ = has_keyboard_ ? 0 : frames_left_ - 1;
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
};

class PropertyList {
public:
    explicit PropertyList(const PropertyOwners& owners)
        : owners_(owners), project_(owners.document->map().home.project), entries_(entries_of(owners)),
          listed_{.owners = owners}, new_value_(owners.workbench->editor.attachments.get<NewValue>()) {}

    void draw() {
        new_value_.begin_frame(*owners_.workbench);
        const bool are_members = !owners_.defined_class.empty();
        fields::section(are_members ? "Members" : "Custom properties");
        ImGui::SameLine();
        align_right(ImGui::GetFrameHeight());
        if (const auto added = add_property_button(owners_, are_members ? "Add member" : "Add property", nullptr)) {
            stage_properties(owners_, "Add property",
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
            listed_.top = *entry.property;
            listed_.shown = with_defaults(*entry.property);
            listed_.is_stated = entry.owners > 0;
            listed_.source = entry.source;
            ImGui::PushID(entry.property->name.c_str());
            draw_row(name, std::string(name), {});
            ImGui::PopID();
        }
    }

    // A class that holds itself shows only what is assigned.
    Property with_defaults(const Property& property) const {
        if (!is_nested(property)) return property;
        Classes classes(project_.get());
        const Properties spelled = classes.spelled({property}, owners_.document->file());
        return classes.error() ? property : *find_property(spelled, property.name);
    }

    void browse_button(std::string_view name, const Trail& trail) const {
        ImGui::SameLine(0, px(2));
        if (!icon_button(icon::folder_open, formatted("Choose a file for {}", name))) return;
        const auto chosen = [listed = listed_, trail](const std::vector<Path>& files) {
            listed.change("Change property", trail,
                          [&](Property& property) { property.file = FileRef::to(files.front()); });
        };
        owners_.workbench->editor.choose_file(
            {.title = "Choose a file", .start = owners_.document->file().parent_path(), .chosen = chosen});
    }

    void draw_value(std::string_view name, const Trail& trail) const {
        Property value = listed_.at(trail);
        if (value.type == PropertyType::file) fields::leave_room_for_button();
        const bool is_new = new_value_.is(name);
        if (is_new) new_value_.before_field(value.type == PropertyType::colour ? 1 : 0);
        const bool changed = property_field(name, value, *owners_.document, is_new);
        if (is_new) new_value_.after_field();
        if (ImGui::IsItemActivated()) owners_.document->commit();
        if (changed) listed_.change("Change property", trail, [&](Property& property) { property = value; });
        if (value.type == PropertyType::file) browse_button(name, trail);
    }

    // A class or a list. True if its members are shown.
    bool draw_summary(std::string_view name, const Trail& trail) {
        const Property& property = listed_.at(trail);
        const bool is_list = property.type == PropertyType::list;
        bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), property.children->size() <= 16);
        const std::string title = property.custom_type->empty()
                                      ? count_of(property.children->size(), is_list ? "item" : "member")
                                      : *property.custom_type;
        fields::leave_room_for_button();
        if (button(title, open ? icon::chevron_down : icon::chevron_right, Emphasis::flat, {ImGui::CalcItemWidth(), 0}))
            open = !open;
        mark(name);
        const bool shown = open;
        ImGui::SameLine(0, px(2));
        if (const auto added = add_property_button(owners_, formatted("Add to {}", name), &property)) {
            const std::string label = is_list ? std::to_string(property.children->size() + 1) : added->name;
            new_value_.await(formatted("{}.{}", name, label), *added);
            ImGui::GetStateStorage()->SetBool(ImGui::GetID("open"), true);
            listed_.change("Add property", trail, [&](Property& parent) {
                is_list ? parent.children.edit().push_back(*added) : put_property(parent.children.edit(), *added);
            });
        }
        return shown;
    }

    // `name` is the whole way to it, such as "drops.2.chance".
    void draw_row(std::string_view label, const std::string& name, const Trail& trail) {
        const Property& property = listed_.at(trail);
        const bool inherited = !listed_.is_own(trail);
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
        property_menu_button(listed_, name, trail);

        if (is_below) {
            ImGui::PushStyleVar(ImGuiStyleVar_Alpha, inherited ? 0.7F : 1);
            ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
            draw_value(name, trail);
            ImGui::PopStyleVar();
        }
        if (open) draw_children(name, trail);
    }

    void draw_children(const std::string& name, const Trail& trail) {
        const Property& property = listed_.at(trail);
        Trail deeper = trail;
        ImGui::Indent(px(10));
        for (deeper.push_back(0); deeper.back() < property.children->size(); ++deeper.back()) {
            const std::string label = property.type == PropertyType::list ? std::to_string(deeper.back() + 1)
                                                                          : (*property.children)[deeper.back()].name;
            ImGui::PushID(static_cast<int>(deeper.back()));
            draw_row(label, formatted("{}.{}", name, label), deeper);
            ImGui::PopID();
        }
        ImGui::Unindent(px(10));
    }

    const PropertyOwners& owners_;
    std::shared_ptr<const Project> project_;
    std::map<std::string_view, Entry> entries_;
    ListedProperty listed_; // Being drawn.
    NewValue& new_value_;
    const Entry* entry_ = nullptr; // Of `listed_`.
};

} // namespace

void draw_custom_properties(const PropertyOwners& owners) {
    ImGui::PushID("custom");
    PropertyList(owners).draw();
    ImGui::PopID();
}

} // namespace gulch::ui
