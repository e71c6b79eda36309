#include "core/formats/setup_files.hpp"

#include "core/base/text.hpp"
#include "core/edit/tilesets.hpp"
#include "core/map/unsaved_tileset.hpp"
#include "core/formats/tiled/project_file.hpp"

#include <algorithm>

namespace gulch::setup {

Result<std::vector<Path>> maps_in(const Path& folder) {
    std::vector<Path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        if (const std::string extension = extension_of(entry->path()); extension == ".tmx" || extension == ".tmj")
            files.push_back(entry->path());
    if (error) return fail(formatted("cannot list the folder: {}", error.message()), folder);
    if (files.empty()) return fail("there is no .tmx or .tmj map in this folder", folder);
    std::ranges::sort(files);
    return files;
}

Result<Project> project_for(const Path& folder) {
    const std::shared_ptr<const Project> project = nearest_project(folder);
    if (project && project->problem) return std::unexpected(*project->problem);
    return project ? *project : new_project(folder);
}

std::vector<Path> maps_sharing(const Project& project, const Path& folder) {
    std::vector<Path> files = files_in(folder).maps;
    std::erase_if(files, [&](const Path& file) {
        const std::shared_ptr<const Project> own = nearest_project(file);
        return own && own->file != project.file;
    });
    return files;
}

Result<> save_project(const Project& project) {
    GULCH_LET(bytes, write_project(project));
    const std::optional<FileStamp> stamp = stamp_of(project.file);
    if (stamp && read_file(project.file) != project.text)
        return fail("another program has just changed this file", project.file);
    Output output{.files = {{project.file, std::move(bytes)}}, .in_place = {{project.file, stamp}}};
    return write_or_fail(output, {.file = project.file});
}

FolderOutcome set_up_in_place(const std::vector<Path>& files, const Setup& setup, const Task& task) {
    const auto set_up = [&](const Path& file) -> Result<Output> {
        GULCH_LET(loaded, load_map(file));
        GULCH_TRY(apply_setup(loaded.map, setup));
        return save_map(loaded.map, file);
    };
    FolderOutcome outcome;
    for (std::size_t index = 0; index < files.size() && !task.should_stop(); ++index) {
        task.report(static_cast<double>(index) / static_cast<double>(files.size()));
        Result<Output> saved = set_up(files[index]);
        if (!saved && saved.error().file.empty()) saved.error().file = files[index];
        if (saved)
            ++outcome.written;
        else
            outcome.errors.push_back(saved.error());
    }
    return outcome;
}

Result<Output> save_copy(Map map, const Path& file, Replace replace) {
    for (std::size_t index = 0; index < map.tilesets.size(); ++index)
        if (has_unsaved_file(map.tilesets[index])) embed_tileset(map, index);
    GULCH_LET(format, find_format(file));
    GULCH_LET(output, output_for(*format, map, file));
    GULCH_TRY(write_or_fail(output, {.replace = replace, .file = file, .format = format, .map = &map}));
    return std::move(output);
}

} // namespace gulch::setup
