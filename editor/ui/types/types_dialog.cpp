#include "editor/app/project_saving.hpp"
#include "editor/ui/types/type_form.hpp"
#include "editor/ui/widgets.hpp"
#include "editor/ui/worlds/world_view.hpp"

#include <algorithm>

namespace gulch::ui {
namespace {

CustomType new_type(const Project& project, bool is_enum) {
    const std::string stem = is_enum ? "Enum" : "Class";
    CustomType type{.id = 1, .name = stem, .is_enum = is_enum};
    for (int number = 2; project.find_type(type.name); ++number)
        type.name = stem + std::to_string(number);
    for (const CustomType& other : project.types)
        type.id = std::max(type.id, std::min(other.id, max_coordinate) + 1);
    if (!is_enum) type.use_as = {"property", "map", "layer", "object", "tile", "tileset", "wangcolor", "wangset"};
    return type;
}

class TypesDialog : public Dialog {
public:
    TypesDialog(Workbench& workbench, app::OpenProject& project)
        : workbench_(workbench), project_(project.shared_from_this()) {}

    std::string title() const override { return "Custom types of " + project_->title(); }
    ImVec2 size() const override { return {860, 600}; }

    bool draw() override {
        const std::shared_ptr<const Project> project = project_->latest;
        // Escape first ends the typing.
        const bool is_typing = ImGui::GetIO().WantTextInput;
        const float height = -ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y;
        if (ImGui::BeginChild("list", {px(220), height}, ImGuiChildFlags_NavFlattened)) draw_list(*project);
        ImGui::EndChild();
        ImGui::SameLine(0, px(16));
        if (ImGui::BeginChild("form", {0, height}, ImGuiChildFlags_NavFlattened)) draw_form(*project);
        ImGui::EndChild();
        return draw_buttons() && (is_typing || !dialog_key(ImGuiKey_Escape));
    }

private:
    void pick(std::size_t index) {
        picked_ = index;
        form_.reset();
    }

    void add(bool is_enum) {
        const std::size_t index = project_->value().types.size();
        if (!edit_project(workbench_.editor, *project_, is_enum ? "Add enum" : "Add class",
                          [&](Project& project) { project.types.push_back(new_type(project, is_enum)); }))
            return;
        pick(index);
        is_new_ = true;
    }

    void draw_list(const Project& project) {
        if (button("Add class", icon::cube)) add(false);
        ImGui::SameLine();
        if (button("Add enum", icon::flag)) add(true);
        std::vector<const CustomType*> types;
        types.reserve(project.types.size());
        for (const CustomType& type : project.types)
            types.push_back(&type);
        std::ranges::sort(types, {}, [](const CustomType* type) { return lowered(type->name); });
        ImGui::Spacing();
        for (const CustomType* type : types) {
            const auto index = static_cast<std::size_t>(type - project.types.data());
            ImGui::PushID(static_cast<int>(index));
            text(type->is_enum ? icon::flag : icon::square, type->is_enum ? colour::quiet : type->colour);
            ImGui::SameLine(px(24));
            if (selectable(type->name, index == picked_)) pick(index);
            ImGui::PopID();
        }
    }

    void draw_form(const Project& project) {
        if (project.problem) return empty_state(describe(*project.problem));
        if (project.types.empty())
            return empty_state("A class gives a set of properties and a colour to objects, tiles, layers or maps. An "
                               "enum is a list of values that a property can take.");
        if (picked_ >= project.types.size()) return;
        const CustomType& type = project.types[picked_];
        if (!form_) form_.emplace(workbench_, project_, type);
        if (std::exchange(is_new_, false)) form_->focus_name();
        ImGui::PushID(static_cast<int>(picked_));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(6, 4));
        form_->draw(type);
        ImGui::PopStyleVar();
        ImGui::PopID();
    }

    // False to close.
    bool draw_buttons() {
        Editor& editor = workbench_.editor;
        ImGui::Spacing();
        const std::size_t count = project_->value().types.size();
        if (picked_ >= count && count > 0) pick(count - 1);
        {
            const Disabled scope(count == 0);
            if (button("Delete", icon::trash)) {
                edit_project(editor, *project_, "Delete type", [&](Project& project) {
                    project.types.erase(project.types.begin() + static_cast<std::ptrdiff_t>(picked_));
                });
                form_.reset();
            }
            tooltip("What uses it keeps its own values, but loses the defaults");
        }
        for (const char* id : {"edit.undo", "edit.redo"}) {
            ImGui::SameLine();
            workbench_.action_button(id);
        }
        ImGui::SameLine();
        align_right(px(84) + button_width("Save project") + ImGui::GetStyle().ItemSpacing.x);
        {
            const Disabled scope(!project_->dirty());
            if (button("Save project")) save_project(editor, *project_);
        }
        ImGui::SameLine();
        return !button("Close", {}, Emphasis::primary, {px(84), 0});
    }

    Workbench& workbench_;
    std::shared_ptr<app::OpenProject> project_;
    std::size_t picked_ = 0;
    bool is_new_ = false;
    std::optional<TypeForm> form_;
};

// A map outside any project gets one in its folder, once a type is made.
app::OpenProject& project_to_edit(Editor& editor, const Document* document) {
    if (document && !document->file().empty() && !project_of(editor, *document))
        return project_for_folder(editor, document->file().parent_path());
    return *current_project(editor);
}

} // namespace

void add_types_dialog(Workbench& workbench) {
    Editor& editor = workbench.editor;
    editor.add_action({.id = "project.types",
                       .title = "Custom types...",
                       .menu = "Edit",
                       .order = 950,
                       .icon = icon::cube,
                       .needs = Needs::nothing,
                       .run =
                           [&workbench](Document* document) {
                               workbench.editor.end_gesture();
                               arrange(workbench.editor, nullptr); // Undo is to be the project's.
                               workbench.open_dialog(std::make_unique<TypesDialog>(
                                   workbench, project_to_edit(workbench.editor, document)));
                           },
                       .enabled =
                           [&editor](Document* document) {
                               return current_project(editor) || (document && !document->file().empty());
                           }});
}

} // namespace gulch::ui
