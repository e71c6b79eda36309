#include "core/formats/tiled/project_file.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/base/utf16.hpp"
#include "core/formats/tiled/attribute_text.hpp"
#include "core/formats/tiled/qt_json.hpp"
#include "core/formats/tiled/tmj.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace gulch {
namespace {

using namespace tiled;
using Kind = Json::Kind;

// Where properties stand. Tiled spells one key differently in a class than in a project.
struct Place {
    Path folder;
    std::string_view type_key;
};
Place in_classes(const Project& project) {
    return {project.file.parent_path(), "propertyType"};
}
Place in_project(const Project& project) {
    return {project.file.parent_path(), "propertytype"};
}

Property read_entry(const Json& entry, const Place& place);

Property read_value(const Json& value, std::string_view type_name, const Place& place) {
    const auto stated = value.is_scalar() ? from_tiled_name<PropertyType>(type_name) : std::nullopt;
    Property property{.name = value.key,
                      .type = stated.value_or(*from_tiled_name<PropertyType>(apparent_type(value))),
                      .origin = {.line = value.line}};
    for (const Json& item : value.items)
        property.children.edit().push_back(
            value.kind == Kind::array && item.find("value") ? read_entry(item, place) : read_value(item, {}, place));
    if (value.kind == Kind::string || value.text != "null") property.value = value.text;
    if (property.type == PropertyType::file)
        property.file = FileRef::parse(std::exchange(property.value, {}), place.folder);
    return property;
}

Property read_entry(const Json& entry, const Place& place) {
    const Json blank{.kind = Kind::string, .line = entry.line};
    Property property = read_value(entry.find("value") ? *entry.find("value") : blank, entry.text_of("type"), place);
    property.name = entry.text_of("name");
    property.custom_type = std::string(entry.text_of(entry.find("propertyType") ? "propertyType" : "propertytype"));
    return property;
}

Result<Properties> read_entries(const Json& owner, std::string_view key, const Place& place) {
    GULCH_LET(entries, list_at(owner, key, Kind::object));
    Properties properties;
    for (const Json& entry : entries) {
        if (!entry.find("name")) return fail(formatted("one of the \"{}\" has no \"name\"", key), {}, entry.line);
        GULCH_TRY(text_at(entry, "name"));
        properties.push_back(read_entry(entry, place));
    }
    return properties;
}

Result<std::vector<std::string>> read_words(const Json& owner, std::string_view key) {
    GULCH_LET(items, list_at(owner, key, Kind::string));
    std::vector<std::string> words;
    for (const Json& item : items)
        words.push_back(item.text);
    return words;
}

// Tiled passes over any other sort of type.
bool is_class_or_enum(const Json& json) {
    const std::string_view sort = json.text_of("type");
    return sort == "class" || sort == "enum" || sort.empty();
}

Result<CustomType> read_type(const Json& json, const Place& place) {
    GULCH_LET(id, number_at(json, "id"));
    GULCH_LET(name, text_at(json, "name"));
    CustomType type{.id = id, .name = name, .is_enum = json.text_of("type") != "class"};
    if (type.is_enum) {
        GULCH_LET(values, read_words(json, "values"));
        GULCH_LET(are_flags, flag_at(json, "valuesAsFlags"));
        type.values = std::move(values);
        type.are_flags = are_flags;
        type.stored_as_number = json.text_of("storageType") == "int";
        return type;
    }
    GULCH_LET(members, read_entries(json, "members", place));
    GULCH_LET(use_as, read_words(json, "useAs"));
    type.members = std::move(members);
    type.use_as = json.find("useAs") ? std::move(use_as) : std::vector<std::string>{"property"};
    type.colour = parse_colour(json.text_of("color")).value_or(type.colour);
    return type;
}

// Takes away the classes that contain none of those left, until only cycles and what leads to them remain.
Result<> refuse_cycles(const Project& project) {
    std::map<std::string_view, const CustomType*> left;
    for (const CustomType& type : project.types)
        if (!type.is_enum && std::ranges::contains(type.use_as, "property")) left.emplace(type.name, &type);
    const auto inner = [&](const CustomType& type) {
        return std::ranges::find_if(type.members, [&](const Property& member) {
            return member.type == PropertyType::members && left.contains(*member.custom_type);
        });
    };
    while (
        std::erase_if(left, [&](const auto& entry) { return inner(*entry.second) == entry.second->members.end(); })) {
    }
    if (left.empty()) return {};
    const CustomType* type = left.begin()->second;
    for (std::size_t step = 0; step < left.size(); ++step)
        type = left.at(*inner(*type)->custom_type);
    return fail(
        formatted("the class \"{}\" contains itself, through its member \"{}\"", type->name, inner(*type)->name),
        project.file, inner(*type)->origin.line);
}

Result<Project> read_fields(const Json& root, const Path& file) {
    Project project{.file = file};
    GULCH_LET(folders, read_words(root, "folders"));
    for (const std::string& folder : folders)
        project.folders.push_back(reference_from(file, folder.empty() ? "." : folder));
    GULCH_LET(rules, text_at(root, "automappingRulesFile"));
    project.automapping_rules = reference_from(file, rules);
    GULCH_LET(properties, read_entries(root, "properties", in_project(project)));
    project.properties = std::move(properties);
    GULCH_LET(types, list_at(root, "propertyTypes", Kind::object));
    for (const Json& json : types) {
        if (!is_class_or_enum(json)) continue;
        GULCH_LET(type, read_type(json, in_classes(project)));
        project.types.push_back(std::move(type));
    }
    GULCH_TRY(refuse_cycles(project));
    return project;
}

Json write_entry(const Property& property, const Place& place, Json entry = {Kind::object});

Json write_value(const Property& property, const Place& place) {
    using enum PropertyType;
    const std::string& text = property.value;
    if (property.type == boolean) return json_value(text.empty() ? "false" : text, ValueType::flag);
    if (property.type == integer || property.type == real || property.type == object)
        return json_value(text.empty() ? "0" : text, ValueType::number);
    if (property.type == file && !property.file->empty()) return Json::string(property.file->text_from(place.folder));
    if (property.type != members && property.type != list) return Json::string(text);
    Json value{property.type == list ? Kind::array : Kind::object};
    for (const Property& child : *property.children) {
        if (property.type == list)
            value.items.push_back(write_entry(child, place));
        else
            value.set(child.name, write_value(child, place));
    }
    return value;
}

Json write_entry(const Property& property, const Place& place, Json entry) {
    entry.set("type", Json::string(tiled_name(property.type)));
    entry.set("value", write_value(property, place));
    std::erase_if(entry.items, [](const Json& member) { return lowered(member.key) == "propertytype"; });
    if (!property.custom_type->empty()) entry.set(place.type_key, Json::string(*property.custom_type));
    return entry;
}

void write_entries(Json& owner, std::string_view key, const Properties& properties, const Place& place) {
    const std::span<const Json> old = list_at(owner, key, Kind::object).value_or(std::span<const Json>());
    Json list{Kind::array};
    for (const Property& property : properties) {
        const auto found = std::ranges::find(old, property.name, [](const Json& json) { return json.text_of("name"); });
        Json& entry = list.items.emplace_back(found == old.end() ? Json{Kind::object} : *found);
        if (found != old.end() && read_entry(entry, place) == property) continue;
        entry.set("name", Json::string(property.name));
        entry = write_entry(property, place, entry);
    }
    owner.set(key, std::move(list));
}

Json write_words(const std::vector<std::string>& words) {
    Json list{Kind::array};
    for (const std::string& word : words)
        list.items.push_back(Json::string(word));
    return list;
}

void write_type(Json& json, const CustomType& type, const Place& place) {
    if (!type.is_enum && !json.find("type")) json.set("drawFill", json_of(true));
    json.set("id", json_of(type.id));
    json.set("name", Json::string(type.name));
    json.set("type", Json::string(type.is_enum ? "enum" : "class"));
    if (type.is_enum) {
        json.set("storageType", Json::string(type.stored_as_number ? "int" : "string"));
        json.set("values", write_words(type.values));
        json.set("valuesAsFlags", json_of(type.are_flags));
        return;
    }
    json.set("color", Json::string(to_hex_with_alpha(type.colour)));
    json.set("useAs", write_words(type.use_as));
    write_entries(json, "members", type.members, place);
}

void write_types(Json& root, const Project& project) {
    std::vector old(std::from_range, list_at(root, "propertyTypes", Kind::object).value_or(std::span<const Json>()));
    Json list{Kind::array};
    for (const CustomType& type : project.types) {
        const auto found = std::ranges::find_if(
            old, [&](const Json& json) { return is_class_or_enum(json) && number_at(json, "id") == type.id; });
        Json& json = list.items.emplace_back(found == old.end() ? Json{Kind::object} : *found);
        if (found != old.end()) old.erase(found);
        if (read_type(json, in_classes(project)) != type) write_type(json, type, in_classes(project));
    }
    std::erase_if(old, is_class_or_enum);
    list.items.append_range(old);
    root.set("propertyTypes", std::move(list));
}

std::vector<Path> projects_in(const Path& folder) {
    std::vector<Path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        if (std::error_code unknown; is_project_file(entry->path()) && !entry->is_directory(unknown))
            files.push_back(entry->path());
    std::ranges::sort(files);
    return files;
}

Project one_of(const std::vector<Path>& files) {
    std::vector<Project> projects(std::from_range, files | std::views::transform(load_project));
    const auto others = std::ranges::stable_partition(
        projects, [](const Project& project) { return project.problem || project.text.contains("\"gulch"); });
    Project& first = projects.front();
    for (const Project& rival : std::ranges::subrange(projects.begin(), others.begin()))
        if (!first.problem && (rival.properties != first.properties || rival.types != first.types))
            first.problem = rival.problem.value_or(
                Error{formatted("\"{}\" in the same folder is a project with other settings or classes, so it is not "
                                "clear which one the maps belong to; move one away",
                                to_utf8(rival.file.filename())),
                      first.file});
    return std::move(first);
}

} // namespace

bool is_project_file(const Path& file) {
    // The other two are what macOS and Emacs leave beside a file.
    const std::string name = lowered(to_utf8(file.filename()));
    return name.ends_with(project_extension) && !name.starts_with("._") && !name.starts_with(".#");
}

Project read_project(std::string text, const Path& file) {
    text = without_utf16(std::move(text));
    const Path whole = absolute_path(file);
    auto project = parse_object(text, "project").and_then([&](const Json& root) { return read_fields(root, whole); });
    if (!project)
        project = Project{.file = whole, .problem = Error{project.error().cause, whole, project.error().line}};
    project->text = std::move(text);
    return *std::move(project);
}

Project load_project(const Path& file) {
    auto text = read_file(file);
    return text ? read_project(*std::move(text), file) : Project{.file = absolute_path(file), .problem = text.error()};
}

std::shared_ptr<const Project> nearest_project(const Path& path) {
    for (Path folder = absolute_path(path);; folder = folder.parent_path()) {
        if (const std::vector<Path> files = projects_in(folder); !files.empty())
            return std::make_shared<const Project>(one_of(files));
        if (!folder.has_relative_path()) return nullptr;
    }
}

Project new_project(const Path& folder) {
    const Path whole = absolute_path(folder / "").parent_path();
    Path name = whole.has_filename() ? whole.filename() : "game";
    name += project_extension;
    return read_project(R"({
    "automappingRulesFile": "",
    "commands": [
    ],
    "extensionsPath": "extensions",
    "folders": [
        "."
    ],
    "properties": [
    ],
    "propertyTypes": [
    ]
}
)",
                        whole / name);
}

Result<std::string> write_project(const Project& project) {
    if (project.problem) return std::unexpected(*project.problem);
    GULCH_TRY(refuse_cycles(project));
    const Project old = read_project(project.text, project.file);
    if (old == project) return project.text;
    Json root = parse_object(project.text, "project").value_or(Json{Kind::object});
    const Path folder = project.file.parent_path();
    std::vector<std::string> folders;
    folders.reserve(project.folders.size());
    for (const FileRef& entry : project.folders)
        folders.push_back(entry.text_from(folder));
    if (project.folders != old.folders) root.set("folders", write_words(folders));
    if (project.automapping_rules != old.automapping_rules)
        root.set("automappingRulesFile", Json::string(project.automapping_rules.text_from(folder)));
    if (project.properties != old.properties)
        write_entries(root, "properties", project.properties, in_project(project));
    if (project.types != old.types) write_types(root, project);
    return print_object(root, project.text).transform_error([&](const Error& error) {
        return Error{error.cause, project.file};
    });
}

} // namespace gulch
