#include "editor/app/closed_maps.hpp"

#include "core/edit/tileset_reload.hpp"
#include "core/formats/format.hpp"
#include "core/formats/tiled/dependencies.hpp"
#include "editor/app/document.hpp"

#include <algorithm>
#include <set>

namespace gulch::app {
namespace {

namespace fs = std::filesystem;

void add_maps_under(const Path& folder, std::set<Path>& maps) {
    // A map may lie in a home folder, with all else that its owner has.
    constexpr int most_entries = 20'000;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (int seen = 0; !error && entry != fs::end(entry) && seen < most_entries; entry.increment(error), ++seen) {
        if (to_utf8(entry->path().filename()).starts_with('.'))
            entry.disable_recursion_pending();
        else if (const auto format = find_format(entry->path()); format && (*format)->lossless)
            maps.insert(entry->path());
    }
}

bool has_new_columns(const MapTileset& entry) {
    if (!has_unsaved_file(entry) || !entry.on_disk || entry.tileset->is_collection()) return false;
    return (*entry.on_disk)->declared_columns != entry.tileset->declared_columns;
}

} // namespace

std::vector<Path> maps_left_behind(const Map& map, const Path& file, const std::vector<Path>& open) {
    std::vector<Path> tilesets;
    for (const MapTileset& entry : map.tilesets)
        if (has_new_columns(entry)) tilesets.push_back(entry.file.path);
    if (tilesets.empty()) return {};

    std::set<Path> nearby;
    add_maps_under(file.parent_path(), nearby);
    for (const Path& tileset : tilesets)
        add_maps_under(tileset.parent_path(), nearby);
    std::vector<Path> behind;
    for (const Path& other : nearby) {
        if (other == file || std::ranges::contains(open, other)) continue;
        const Result<LoadedMap> loaded = load_map(other);
        const auto is_used = [&](const Path& tileset) { return depends_on(loaded->map, tileset); };
        if (loaded && std::ranges::any_of(tilesets, is_used) && has_resized_sheets(loaded->map))
            behind.push_back(other);
    }
    return behind;
}

Result<> add_renumbered(const std::vector<Path>& maps, std::vector<OutputFile>& files) {
    for (const Path& file : maps) {
        GULCH_LET(loaded, load_map(file));
        GULCH_TRY(follow_resized_sheets(loaded.map));
        GULCH_LET(format, find_format(file));
        GULCH_LET(output, format->write(loaded.map, file, {}));
        for (OutputFile& written : output.files)
            if (!std::ranges::contains(files, written.path, &OutputFile::path)) files.push_back(std::move(written));
    }
    return {};
}

} // namespace gulch::app
