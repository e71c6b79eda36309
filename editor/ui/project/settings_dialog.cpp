#include "core/edit/rebase.hpp"
#include "core/level/kind_lines.hpp"
#include "core/level/linked/other_maps.hpp"
#include "core/level/mode.hpp"
#include "core/level/setup/warps.hpp"
#include "core/level/things.hpp"
#include "editor/ui/project/project.hpp"
#include "editor/ui/properties/custom_properties.hpp"
#include "editor/ui/properties/fields.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace gulch::ui {
namespace {

// In the order of PropertyType.
constexpr auto setting_type_titles =
    std::to_array<std::string_view>({"Text", "Whole number", "Number", "Yes or no", "Colour", "File"});

// A setting that holds one entry a line.
class LineSetting {
public:
    struct Words {
        std::string_view field;
        std::string_view hint;
        std::string_view add;
    };
    using Check = Result<> (*)(const Project&);

    LineSetting(const Properties& properties, std::string_view name, Words words, Check check)
        : name_(name), words_(words), check_(check) {
        if (const Property* property = find_property(properties, name))
            before_ = lines_ = std::views::split(property->value, '\n') | std::ranges::to<std::vector<std::string>>();
    }

    void draw() {
        std::optional<std::size_t> removed;
        ImGui::PushID(this);
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            if (index + 1 == lines_.size() && std::exchange(focus_last_, false)) ImGui::SetKeyboardFocusHere();
            ImGui::SetNextItemWidth(-ImGui::GetFrameHeightWithSpacing());
            text_field(words_.field, lines_[index], 0, words_.hint);
            ImGui::SameLine(0, px(2));
            if (icon_button(icon::trash, "Remove the line")) removed = index;
            if (const std::string fault = fault_in(lines_[index]); !fault.empty()) wrapped(fault, colour::caution);
            ImGui::PopID();
        }
        ImGui::PopID();
        if (removed) lines_.erase(lines_.begin() + static_cast<std::ptrdiff_t>(*removed));
        if (!button(words_.add)) return;
        lines_.emplace_back();
        focus_last_ = true;
    }

    bool is_right() const {
        return std::ranges::all_of(lines_, [&](const std::string& line) { return fault_in(line).empty(); });
    }

    void apply(Properties& properties) {
        if (lines_ == before_) return;
        std::erase_if(lines_, [](const std::string& line) { return trimmed(line).empty(); });
        set_property(properties, name_, lines_ | std::views::join_with('\n') | std::ranges::to<std::string>());
        if (lines_.empty()) remove_property(properties, name_);
    }

private:
    // Empty if the line is right.
    std::string fault_in(const std::string& line) const {
        Project alone;
        set_property(alone.properties, name_, line);
        return check_(alone).error_or(Error{}).cause;
    }

    std::string_view name_;
    Words words_;
    Check check_;
    std::vector<std::string> before_;
    std::vector<std::string> lines_;
    bool focus_last_ = false;
};

Result<> check_kind_lines(const Project& project) {
    GULCH_TRY(read_kind_lines(project.properties));
    return {};
}

Result<> check_start_lines(const Project& project) {
    GULCH_TRY(starts_of(project));
    return {};
}

class ProjectSettings : public Dialog {
public:
    ProjectSettings(Editor& editor, app::OpenProject& project)
        : editor_(editor), project_(project.shared_from_this()), before_(project.value()),
          properties_(before_.properties),
          kinds_(properties_, kinds_property,
                 {"Kind line", "layer:Collision=solid, class:spikes=hazard, property:collides=solid", "Add a line"},
                 check_kind_lines),
          starts_(properties_, start_property, {"Start", "maps/town.tmx@3,12 or maps/town.tmx#Inn", "Add a start"},
                  check_start_lines) {}

    std::string title() const override { return "Project settings"; }
    ImVec2 size() const override { return {600, 680}; }

    bool draw() override {
        clipped(to_utf8(project_->file()), colour::quiet);
        ImGui::BeginChild("settings", {0, -ImGui::GetFrameHeightWithSpacing() - px(8)}, ImGuiChildFlags_NavFlattened);
        if (before_.problem) {
            wrapped(with_icon(icon::circle_xmark, describe(*before_.problem)), colour::bad);
        } else {
            wrapped("These hold for every map of the project that does not say otherwise.", colour::quiet);
            draw_mode();
            draw_kinds();
            draw_warps();
            draw_properties();
        }
        // Enter in that field adds the property.
        const bool adding = std::exchange(naming_, false);
        ImGui::EndChild();
        const bool is_right = !before_.problem && kinds_.is_right() && starts_.is_right() && target_fault().empty();
        const Answer answer = dialog_buttons("Apply", is_right);
        if (answer == Answer::accept && adding) return true;
        if (answer == Answer::accept) apply();
        return answer == Answer::none;
    }

private:
    void draw_mode() {
        std::vector<std::string_view> names{"None: each map says"};
        names.append_range(mode_table() | std::views::transform(&ModeRow::name));
        const Property* mode = find_property(properties_, mode_property);
        const std::string value = mode ? lowered(trimmed(mode->value)) : std::string(names.front());
        auto index = static_cast<int>(std::ranges::find(names, value) - names.begin());
        if (index == std::ssize(names)) names.emplace_back(value);
        field_label("Game", px(label_width));
        if (!choice("Game", index, names)) return;
        if (index == 0)
            remove_property(properties_, mode_property);
        else
            set_property(properties_, mode_property, std::string(names[index]));
    }

    void draw_kinds() {
        fields::section("Kinds");
        wrapped("A line says what a layer, a class or a property stands for. A later line beats an earlier one.",
                colour::quiet);
        kinds_.draw();
    }

    std::string target() const {
        const Property* property = find_property(properties_, to_property);
        return property ? property->value : std::string();
    }

    std::string target_fault() const {
        return trimmed(target()).empty() ? "" : setup::check_target(target()).error_or(Error{}).cause;
    }

    void draw_warps() {
        fields::section("Warps and starts");
        field_label("Warps lead to", px(label_width));
        if (std::string typed = target();
            text_field("Warps lead to", typed, 0, "{map}.tmx#{name} or {map}.tmx@{x},{y}")) {
            set_property(properties_, to_property, typed);
            if (typed.empty()) remove_property(properties_, to_property);
        }
        if (const std::string fault = target_fault(); !fault.empty()) wrapped(fault, colour::caution);
        wrapped("{name} stands for that property of each warp. Starts are for maps that have none of their own.",
                colour::quiet);
        starts_.draw();
    }

    static bool has_own_field(std::string_view name) {
        return std::ranges::contains(std::array{mode_property, kinds_property, to_property, start_property}, name);
    }

    // True if it is to be removed.
    bool draw_property(Property& property, const std::string& name, bool is_member) {
        ImGui::PushID(&property);
        field_label(name, px(label_width));
        ImGui::SetNextItemWidth(-ImGui::GetFrameHeightWithSpacing());
        const bool has_parts = property.type == PropertyType::members || property.type == PropertyType::list;
        if (has_parts)
            text(*property.custom_type, colour::quiet);
        else
            property_field(name, property, project_->stand_in, true);
        ImGui::SameLine();
        align_right(ImGui::GetFrameHeight());
        const bool removed = icon_button(icon::trash, (is_member ? "Reset " : "Remove ") + name);
        if (has_parts) draw_list(property.children.edit(), name + ".");
        ImGui::PopID();
        return removed;
    }

    void draw_list(Properties& properties, const std::string& prefix) {
        std::optional<std::ptrdiff_t> removed;
        for (Property& property : properties) {
            const std::ptrdiff_t index = &property - properties.data();
            const std::string name = prefix + (property.name.empty() ? std::to_string(index + 1) : property.name);
            if (!has_own_field(name) && draw_property(property, name, !prefix.empty())) removed = index;
        }
        if (removed) properties.erase(properties.begin() + *removed);
    }

    void draw_properties() {
        fields::section("Other properties");
        draw_list(properties_, "");
        ImGui::SetNextItemWidth(px(label_width - 6));
        text_field("New property", new_name_, 0, "Name");
        const bool entered = ImGui::IsItemDeactivated() && dialog_key(ImGuiKey_Enter);
        const std::string name(trimmed(new_name_));
        const bool can_add = !name.empty() && !find_property(properties_, name) && !has_own_field(name);
        naming_ = entered && can_add;
        ImGui::SameLine();
        ImGui::SetNextItemWidth(px(150));
        enum_choice("Type", new_type_, setting_type_titles);
        ImGui::SameLine();
        const Disabled scope(!can_add);
        if (!button("Add a property") && !naming_) return;
        const bool is_number = new_type_ == PropertyType::integer || new_type_ == PropertyType::real;
        set_property(properties_, name, new_type_ == PropertyType::boolean ? "false" : is_number ? "0" : "", new_type_);
        new_name_.clear();
    }

    void apply() {
        Project after = before_;
        after.properties = properties_;
        kinds_.apply(after.properties);
        starts_.apply(after.properties);
        // Its file may have been reloaded meanwhile.
        edit_project(editor_, *project_, "Change project settings",
                     [&](Project& project) { project = rebased(project, before_, after); });
    }

    static constexpr float label_width = 190;

    Editor& editor_;
    std::shared_ptr<app::OpenProject> project_;
    Project before_;
    Properties properties_;
    LineSetting kinds_;
    LineSetting starts_;
    std::string new_name_;
    PropertyType new_type_ = PropertyType::string;
    bool naming_ = false;
};

} // namespace

std::unique_ptr<Dialog> make_project_settings(Editor& editor, app::OpenProject& project) {
    return std::make_unique<ProjectSettings>(editor, project);
}

} // namespace gulch::ui
