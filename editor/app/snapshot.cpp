#include "editor/app/snapshot.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/project_file.hpp"
#include "core/formats/tiled/tiled.hpp"
#include "editor/app/document.hpp"

#include <nlohmann/json.hpp>

namespace gulch::app {
namespace {

using nlohmann::json;
using FileTime = std::filesystem::file_time_type;

constexpr int format_version = 1;
constexpr std::string_view about_name = "about.json";
// Not named as a project, which the maps of a folder would belong to.
constexpr std::string_view project_name = "project.json";

bool is_json(const Path& file) {
    const std::string extension = extension_of(file);
    return extension == ".json" || extension == ".tmj" || extension == ".tsj";
}

json stamps_to_json(const std::map<Path, std::optional<FileStamp>>& synced) {
    json stamps = json::object();
    for (const auto& [file, stamp] : synced)
        if (stamp) stamps[to_utf8(file)] = {stamp->modified.time_since_epoch().count(), stamp->size};
    return stamps;
}

std::map<Path, std::optional<FileStamp>> stamps_from_json(const json& stamps) {
    std::map<Path, std::optional<FileStamp>> synced;
    for (const auto& [file, stamp] : stamps.items())
        synced[path_from_utf8(file)] =
            FileStamp{FileTime(FileTime::duration(stamp.at(0).get<FileTime::rep>())), stamp.at(1)};
    return synced;
}

// The files go to the disk last first, so that each refers only to what is there already.
Result<> write_with(const json& about, std::vector<OutputFile> files, const Path& folder) {
    files.push_back({folder / about_name, about.dump(1, ' ', false, json::error_handler_t::replace)});
    std::ranges::reverse(files);
    std::error_code reported_below;
    std::filesystem::create_directories(folder, reported_below);
    return write_files(files);
}

Result<json> read_about(const Path& folder) {
    GULCH_LET(text, read_file(folder / about_name));
    json about = json::parse(text);
    if (about.at("version") > format_version) return fail("a newer Gulch wrote this", folder);
    return Result<json>(std::in_place, std::move(about));
}

// Points the tilesets that were copied into the snapshot at their own files again.
void restore_tilesets(Map& map, const json& originals) {
    for (MapTileset& entry : map.tilesets) {
        const auto original = originals.find(to_utf8(entry.file.path.filename()));
        if (original == originals.end()) continue;
        entry.file = FileRef::to(path_from_utf8(original->get<std::string>()));
        entry.on_disk.reset();
    }
}

} // namespace

Result<> write_snapshot(Snapshot snapshot, const Path& folder) {
    json originals = json::object();
    for (MapTileset& entry : snapshot.map.tilesets) {
        if (!has_unsaved_file(entry)) continue;
        // Named after the original, so that a kill between two renames cannot pair a copy with the wrong file.
        const std::string original = to_utf8(entry.file.path);
        const std::string name =
            formatted("edited-{:x}.{}", std::hash<std::string>{}(original), is_json(entry.file.path) ? "tsj" : "tsx");
        originals[name] = original;
        entry.file = FileRef::to(folder / name);
        entry.on_disk.reset();
    }
    const bool as_json = is_json(snapshot.file);
    const Path map_file = folder / (as_json ? "map.tmj" : "map.tmx");
    GULCH_LET(output, (as_json ? write_tmj : write_tmx)(snapshot.map, map_file, {}));

    json about{{"version", format_version},      {"title", snapshot.title},
               {"file", to_utf8(snapshot.file)}, {"map", to_utf8(map_file.filename())},
               {"tilesets", originals},          {"stamps", stamps_to_json(snapshot.synced)}};
    if (snapshot.map.home.project) about["project"] = to_utf8(snapshot.map.home.project->file);
    return write_with(about, std::move(output.files), folder);
}

Result<Snapshot> read_snapshot(const Path& folder) try {
    GULCH_LET(about, read_about(folder));
    GULCH_LET(loaded, load_map(folder / path_from_utf8(about.at("map").get<std::string>())));
    Snapshot snapshot{std::move(loaded.map), about.at("title"), path_from_utf8(about.at("file").get<std::string>())};
    restore_tilesets(snapshot.map, about.at("tilesets"));
    snapshot.synced = stamps_from_json(about.at("stamps"));
    // The editor opens the project by that name.
    snapshot.map.home = {};
    if (about.contains("project"))
        snapshot.map.home.project =
            std::make_shared<const Project>(Project{.file = path_from_utf8(about.at("project").get<std::string>())});
    return snapshot;
} catch (const json::exception& error) {
    return fail(error.what(), folder / about_name);
}

Result<> write_snapshot(const ProjectSnapshot& snapshot, const Path& folder) {
    const Path& file = snapshot.project.file;
    GULCH_LET(text, write_project(snapshot.project));
    const json about{{"version", format_version},
                     {"title", to_utf8(file.filename())},
                     {"file", to_utf8(file)},
                     {"stamps", stamps_to_json({{file, snapshot.synced}})}};
    return write_with(about, {{folder / project_name, std::move(text)}}, folder);
}

bool holds_project(const Path& folder) {
    return stamp_of(folder / project_name).has_value();
}

Result<ProjectSnapshot> read_project_snapshot(const Path& folder) try {
    GULCH_LET(about, read_about(folder));
    GULCH_LET(text, read_file(folder / project_name));
    const Path file = path_from_utf8(about.at("file").get<std::string>());
    Project project = read_project(text, file);
    if (project.problem) return fail(project.problem->cause, folder / project_name, project.problem->line);
    return ProjectSnapshot{std::move(project), stamps_from_json(about.at("stamps"))[file]};
} catch (const json::exception& error) {
    return fail(error.what(), folder / about_name);
}

std::optional<std::string> snapshot_title(const Path& folder) try {
    const json about = json::parse(read_file(folder / about_name).value_or(""));
    if (!holds_project(folder) && !stamp_of(folder / path_from_utf8(about.at("map").get<std::string>())))
        return std::nullopt;
    return about.at("title").get<std::string>();
} catch (const json::exception&) {
    return std::nullopt;
}

} // namespace gulch::app
