#include "editor/app/type_changes.hpp"

#include "core/base/text.hpp"
#include "core/formats/map_loader.hpp"
#include "core/formats/tiled/project_file.hpp"
#include "core/formats/tiled/templates.hpp"
#include "core/formats/tiled/tiled.hpp"
#include "core/formats/write_output.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace gulch::app {
namespace {

// The files that a change reaches, as they will be.
class Rewriter {
public:
    explicit Rewriter(const TypeChange& change) : change_(change) {}

    Output output;
    Warnings unreadable;

    void add_all(const ProjectFiles& files) {
        for (const std::vector<Path>* maps : {&files.maps, &files.rule_maps})
            for (const Path& file : *maps)
                add(file, &Rewriter::of_map);
        for (const Path& file : files.tilesets)
            add(file, &Rewriter::of_tileset);
        for (const Path& file : files.templates)
            add(file, &Rewriter::of_template);
    }

private:
    // Empty if the file stays as it is.
    using Rewrite = Result<std::string> (Rewriter::*)(const Path&);

    void add(const Path& file, Rewrite rewrite) {
        const std::optional<FileStamp> stamp = stamp_of(file);
        if (!stamp || !seen_.insert(file).second) return;
        Result<std::string> bytes = (this->*rewrite)(file);
        if (!bytes) return unreadable.push_back(bytes.error());
        if (bytes->empty()) return;
        output.files.push_back({file, *std::move(bytes)});
        output.in_place[file] = stamp;
    }

    // It may use files that lie outside the project's folders.
    void add_shared_files(const Map& map) {
        for (const MapTileset& entry : map.tilesets)
            add(entry.file.path, &Rewriter::of_tileset);
        for (const PlacedLayer& placed : placed_layers(map))
            if (const ObjectGroup* group = placed.layer->objects())
                for (const Shared<Object>& object : *group->objects)
                    if (object->object_template) add(object->template_file->path, &Rewriter::of_template);
    }

    Result<std::string> of_map(const Path& file) {
        GULCH_LET(loaded, loader_.load(file));
        const Map& before = loaded.map;
        if (before.home.project && before.home.project->file != change_.project().file) return "";
        add_shared_files(before);
        Map after = before;
        change_.apply(after);
        if (after == before) return "";
        GULCH_LET(format, find_format(file));
        GULCH_LET(old, format->write(before, file, {}));
        GULCH_LET(fresh, format->write(after, file, {}));
        return fresh.files.front().bytes == old.files.front().bytes ? "" : fresh.files.front().bytes;
    }

    Result<std::string> of_tileset(const Path& file) {
        GULCH_LET(loaded, load_tileset(file));
        change_.apply(loaded.entry.tileset);
        if (!has_unsaved_file(loaded.entry)) return "";
        return write_tileset(*loaded.entry.tileset, file);
    }

    Result<std::string> of_template(const Path& file) {
        GULCH_LET(loaded, load_template(file));
        ObjectTemplate content = *loaded.content;
        const Tile* tile =
            loaded.tileset ? loaded.tileset->tileset->find_tile(static_cast<TileId>(content.object.gid.number() - 1))
                           : nullptr;
        change_.apply(content.object, tile ? tile->class_name : "");
        if (content.object == loaded.content->object) return "";
        return write_template(content, file, loaded.origin);
    }

    const TypeChange& change_;
    MapLoader loader_;
    std::set<Path> seen_;
};

Rewriter rewritten(const TypeChange& change) {
    Rewriter rewriter(change);
    rewriter.add_all(files_in(change.project()));
    rewriter.add_all(files_in(change.project().file.parent_path()));
    return rewriter;
}

bool is_reached(Editor& editor, const Document& document, const OpenProject& project) {
    return project_of(editor, document) == &project;
}

void note_written(DiskState& disk, const Output& output) {
    for (const auto& [file, before] : output.in_place)
        if (const auto known = disk.synced.find(file); known != disk.synced.end() && known->second == before)
            known->second = disk.noticed[file] = stamp_of(file);
}

Result<> carry_out(Editor& editor, OpenProject& project, const TypeChange& change, Output output) {
    if (std::ranges::any_of(editor.documents(), [](const auto& open) { return open->disk.saving; }))
        return fail("a map is being saved: try again when that is done");
    Project changed = project.value();
    change.apply(changed);
    GULCH_LET(bytes, write_project(changed));
    output.files.push_back({project.file(), std::move(bytes)});
    output.in_place[project.file()] = project.disk.synced[project.file()].value_or(FileStamp{});
    GULCH_TRY(write_or_fail(output, {}));

    project.on_disk = std::make_shared<const Project>(std::move(changed));
    project.disk.synced[project.file()] = project.disk.noticed[project.file()] = stamp_of(project.file());
    replace_project(editor, project, project.on_disk);
    for (const auto& document : editor.documents()) {
        if (!is_reached(editor, *document, project)) continue;
        note_written(document->disk, output);
        document->amend([change](Map& map) {
            change.apply(map);
            for (MapTileset& entry : map.tilesets)
                if (entry.on_disk) change.apply(*entry.on_disk);
        });
    }
    return {};
}

std::string listed(const std::set<std::string>& names) {
    constexpr std::size_t most_listed = 8;
    std::string list;
    for (const std::string& name : names | std::views::take(most_listed))
        list += (list.empty() ? "" : ", ") + name;
    return names.size() > most_listed ? formatted("{} and {} more", list, names.size() - most_listed) : list;
}

} // namespace

void change_type(Editor& editor, OpenProject& project, const std::string& label, const TypeChange& change) {
    const Rewriter files = rewritten(change);
    std::set<std::string> users;
    for (const OutputFile& file : files.output.files)
        users.insert(to_utf8(file.path.filename()));
    for (const auto& document : editor.documents()) {
        if (!is_reached(editor, *document, project)) continue;
        Map map = document->map();
        change.apply(map);
        if (map != document->map()) users.insert(document->title());
    }
    if (users.empty()) {
        edit_project(editor, project, label, [&](Project& changed) { change.apply(changed); });
        return editor.notify(files.unreadable);
    }
    std::string text = formatted("It is used by {}. These will follow, and be written together with {}. Undo does not "
                                 "take this back.",
                                 listed(users), project.title());
    if (!files.unreadable.empty())
        text += formatted("\n\n{} cannot be read, and will not follow. {}", count_of(files.unreadable.size(), "file"),
                          describe(files.unreadable.front()));
    const auto go_on = [&editor, kept = project.shared_from_this(), change, output = files.output] {
        if (const Result<> done = carry_out(editor, *kept, change, output); !done)
            editor.alert("Nothing was changed", done.error());
    };
    editor.ask({label, std::move(text), {{"Change them all", go_on}, {"Cancel"}}});
}

} // namespace gulch::app
