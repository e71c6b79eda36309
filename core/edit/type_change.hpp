#pragma once

#include "core/map/project.hpp"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace gulch {

// A change of a class or an enum that its uses must follow to keep their meaning.
class TypeChange {
public:
    // `changed` takes the place of the type called `name`, and may have another name, storage or flags.
    TypeChange(std::shared_ptr<const Project> project, std::string_view name, CustomType changed);

    static TypeChange rename_member(const std::shared_ptr<const Project>& project, const CustomType& type,
                                    std::string from, std::string to);
    // What holds that value keeps it as text.
    static TypeChange remove_value(const std::shared_ptr<const Project>& project, const CustomType& type,
                                   std::size_t index);

    const Project& project() const { return *project_; }
    const CustomType& changed() const { return to_; }

    void apply(Project& project) const;
    // Its tilesets and the templates of its instances too.
    void apply(Map& map) const;
    void apply(Shared<Tileset>& tileset) const;
    // `tile_class` is the class that it has if it names none.
    void apply(Object& object, std::string_view tile_class) const;

private:
    using Templates = std::map<const ObjectTemplate*, std::shared_ptr<const ObjectTemplate>>;

    void apply(Layer& layer, const Map* map, Templates& templates) const;
    void follow(std::string& class_name, Properties& properties) const;
    void follow_members(std::string_view class_name, Properties& properties) const;
    void follow_value(Property& property) const;

    std::shared_ptr<const Project> project_; // Before the change.
    CustomType from_;
    CustomType to_;
    std::optional<std::pair<std::string, std::string>> renamed_member_;
    std::optional<std::size_t> removed_value_;
};

} // namespace gulch
