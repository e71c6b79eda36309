#pragma once

#include "core/map/project.hpp"

#include <map>
#include <string_view>

namespace gulch {

// Spells out what a project's classes give to properties.
class Classes {
public:
    // `project` may be null, and must outlive this.
    explicit Classes(const Project* project) : project_(project) {}

    // Whether `spelled` would change them.
    bool has_more_for(const Properties& properties) const;
    // With all members of their class values, and with those of `gulch` as `gulch.*` properties too. `file` holds them.
    Properties spelled(Properties properties, const Path& file);
    // The spelled members of a class, if it may be used so: "map", "tile"... Empty otherwise.
    const Properties& defaults(std::string_view class_name, std::string_view use);
    // The project's spelled `gulch.*` properties.
    Properties settings();

    // Set once a value has grown past the limits.
    const std::optional<Error>& error() const { return error_; }

private:
    const CustomType* find(std::string_view name, std::string_view use) const;
    void complete(Property& property, const Path& folder, int depth);
    void name_choice(Property& property) const;

    const Project* project_;
    std::map<const CustomType*, Properties> defaults_;
    int members_left_ = 0;
    std::optional<Error> error_;
};

} // namespace gulch
