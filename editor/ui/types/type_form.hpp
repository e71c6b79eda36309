#pragma once

#include "editor/app/projects.hpp"
#include "editor/ui/workbench.hpp"

#include <optional>

namespace gulch::ui {

// The fields of one class or enum of a project.
class TypeForm {
public:
    TypeForm(Workbench& workbench, std::shared_ptr<app::OpenProject> project, const CustomType& type);

    // `type` is that of the project as it is now, kept alive by the caller.
    void draw(const CustomType& type);
    void focus_name() { focus_name_ = true; }

private:
    void stage(const CustomType& type, std::string label, const std::function<void(CustomType&)>& change) const;
    // For what the type's uses must follow.
    void change_with_uses(const CustomType& type, const std::string& label,
                          const std::function<void(CustomType&)>& change) const;
    // The new text, once typing has ended with one.
    std::optional<std::string> typed(std::string_view name, const std::string& text);
    bool is_free_value(const CustomType& type, const std::string& value) const;

    void name_row(const CustomType& type);
    void use_rows(const CustomType& type) const;
    void member_rows(const CustomType& type);
    void storage_rows(const CustomType& type) const;
    void value_rows(const CustomType& type);

    Workbench& workbench_;
    std::shared_ptr<app::OpenProject> project_;
    // A map whose properties are the members, so that they are edited like any others.
    std::shared_ptr<Document> members_;
    std::uint64_t members_revision_;
    std::string typing_;
    std::string new_value_;
    bool focus_name_ = false;
};

} // namespace gulch::ui
