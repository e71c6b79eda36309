#include "editor/app/templates.hpp"

#include "core/formats/tiled/project_file.hpp"
#include "core/formats/tiled/tiled.hpp"
#include "editor/app/instant_saving.hpp"
#include "editor/app/projects.hpp"

#include <algorithm>

namespace gulch::app {
namespace {

const Object& object_of(const Document& draft) {
    return *draft.map().layers.front().objects()->objects->front();
}

Result<std::string> bytes_of(const OpenTemplate& open) {
    const MapTileset* owner = resolve(open.draft->map(), object_of(*open.draft).gid).owner;
    ObjectTemplate content{object_of(*open.draft), open.loaded.content->tileset};
    if (owner && owner->file.path != content.tileset.path) content.tileset = owner->file;
    return write_template(content, open.loaded.file, open.loaded.origin);
}

std::optional<FileStamp> tileset_stamp(const LoadedTemplate& loaded) {
    return loaded.tileset ? stamp_of(loaded.tileset->file.path) : std::nullopt;
}

bool has_edits(const OpenTemplate& open) {
    return open.saved_revision != open.draft->revision();
}

struct Templates {
    Templates() = default;
    Templates(const Templates&) = delete;
    Templates& operator=(const Templates&) = delete;
    // The window may be closed while a field is still being typed in.
    ~Templates() {
        for (const auto& [file, each] : open)
            if (const Result<std::string> bytes = bytes_of(each); bytes && has_edits(each))
                std::ignore = save_if_unchanged({file, *bytes}, each.stamp);
    }

    std::map<Path, OpenTemplate> open;
    std::map<Path, std::optional<FileStamp>> broken; // As they were when that was said.
    Path picked;
};

// `known` is the one to go by if no open project lies nearer.
std::shared_ptr<const Project> project_above(Editor& editor, const Path& file, std::shared_ptr<const Project> known) {
    std::vector<std::shared_ptr<const Project>> open;
    for (const auto& project : open_projects(editor))
        open.push_back(project->latest);
    return owner_of(file, open, std::move(known));
}

Map draft_map(Editor& editor, const LoadedTemplate& loaded) {
    ObjectGroup group{.objects = std::vector<Shared<Object>>{loaded.content->object}};
    Map map{.size = {1, 1}, .tile_size = {16, 16}, .layers = {Layer{.content = std::move(group)}}};
    if (loaded.tileset) map.tilesets.push_back(*loaded.tileset);
    map.home = {loaded.file, project_above(editor, loaded.file, nearest_project(loaded.file))};
    return map;
}

std::set<Path> templates_of(const Map& map) {
    std::set<Path> files;
    for (const PlacedLayer& placed : placed_layers(map))
        if (const ObjectGroup* group = placed.layer->objects())
            for (const Shared<Object>& object : *group->objects)
                if (!object->template_file->path.empty()) files.insert(object->template_file->path);
    return files;
}

// Undo may bring back an instance that is gone now.
bool ever_used(Document& document, const Path& file) {
    return document.disk.noticed.contains(file) || templates_of(document.map()).contains(file);
}

void note_seen(Editor& editor, const Path& file, std::optional<FileStamp> stamp) {
    for (const auto& document : editor.documents())
        if (ever_used(*document, file)) document->disk.synced[file] = document->disk.noticed[file] = stamp;
    auto& open = editor.attachments.get<Templates>().open;
    if (const auto found = open.find(file); found != open.end()) found->second.stamp = stamp;
}

enum class Draft { keep, replace };

// Reads the file, and brings all that depends on it up to date.
Result<> take_in(Editor& editor, const Path& file, Draft draft) {
    const std::optional<FileStamp> stamp = stamp_of(file);
    GULCH_LET(loaded, load_template(file));
    note_seen(editor, file, stamp);
    for (const auto& document : editor.documents())
        if (ever_used(*document, file))
            document->amend([file, content = loaded.content](Map& map) { follow_template(map, file, content); });
    editor.notify(loaded.warnings);

    auto& all = editor.attachments.get<Templates>().open;
    const auto found = all.find(file);
    if (found == all.end()) return {};
    OpenTemplate& open = found->second;
    if (draft == Draft::replace) {
        open.draft->apply("Reload", draft_map(editor, loaded));
        open.saved_revision = open.draft->revision();
    } else {
        loaded.origin = open.loaded.origin; // The draft's nodes are part of that tree.
    }
    open.tileset_stamp = tileset_stamp(loaded);
    open.loaded = std::move(loaded);
    return {};
}

void reload(Editor& editor, const Path& file, Draft draft) {
    if (const Result<> taken = take_in(editor, file, draft); !taken) editor.notify(Warnings{taken.error()});
}

void make_instance(Editor& editor, Document& document, ObjectKey key, const LoadedTemplate& source, std::string label) {
    editor.edit(document, std::move(label), [&](Map& map) {
        if (Object* object = edit_object(map, key))
            *object = as_instance(map, *object, FileRef::to(source.file), source.content);
    });
}

// Writes a template in place of what `file` had when it was `seen`.
void replace_template(Editor& editor, Document& document, ObjectKey key, const OutputFile& file,
                      std::optional<FileStamp> seen, const std::string& label) {
    save_instantly(editor, file, seen, [&editor, kept = document.shared_from_this(), key, file, label](bool saved) {
        reload(editor, file.path, Draft::replace);
        if (!saved || !pick_template(editor, file.path)) return;
        make_instance(editor, *kept, key, picked_template(editor)->loaded, label);
        editor.notify("Saved " + to_utf8(file.path.filename()));
    });
}

// A map must not be given a tileset as it once was.
void follow_tileset_file(OpenTemplate& open) {
    const std::optional<FileStamp> now = tileset_stamp(open.loaded);
    if (!now || std::exchange(open.tileset_stamp, now) == now) return;
    if (Result<LoadedTileset> fresh = load_tileset(open.loaded.tileset->file.path))
        open.loaded.tileset = std::move(fresh->entry);
}

bool follow_template_files(Editor& editor) {
    if (!editor.questions.empty()) return false;
    std::set<Path> changed;
    const auto compare = [&](const Path& file, std::optional<FileStamp> seen) {
        if (const std::optional<FileStamp> now = stamp_of(file); now && now != seen) changed.insert(file);
    };
    for (const auto& document : editor.documents()) {
        if (document->has_staged()) return false;
        for (const Path& file : templates_of(document->map()))
            compare(file, document->disk.noticed.try_emplace(file, stamp_of(file)).first->second);
    }
    for (auto& [file, open] : editor.attachments.get<Templates>().open) {
        if (!has_edits(open)) compare(file, open.stamp);
        follow_tileset_file(open);
    }
    bool shown = false;
    for (const Path& file : changed) {
        const Result<> taken = take_in(editor, file, Draft::replace);
        // A broken file keeps its old stamp in the draft, so that an edit asks before it replaces that file.
        auto& complained = editor.attachments.get<Templates>().broken;
        if (!taken && std::exchange(complained[file], stamp_of(file)) == stamp_of(file)) continue;
        shown = true;
        if (taken) {
            editor.notify("Reloaded " + to_utf8(file.filename()));
            continue;
        }
        editor.notify(Warnings{taken.error()});
        for (const auto& document : editor.documents())
            if (ever_used(*document, file)) document->disk.noticed[file] = stamp_of(file);
    }
    return shown;
}

} // namespace

OpenTemplate* picked_template(Editor& editor) {
    Templates& templates = editor.attachments.get<Templates>();
    const auto found = templates.open.find(templates.picked);
    if (found == templates.open.end()) return nullptr;
    OpenTemplate& open = found->second;
    Document& draft = *open.draft;
    draft.picked.objects = {object_of(draft).key};
    // The project's classes may have changed.
    if (const auto project = project_above(editor, open.loaded.file, draft.map().home.project);
        project != draft.map().home.project && !has_edits(open)) {
        draft.amend([project](Map& map) { map.home.project = project; });
        open.saved_revision = draft.revision();
    }
    return &open;
}

bool pick_template(Editor& editor, const Path& file) {
    save_picked_template(editor);
    Templates& templates = editor.attachments.get<Templates>();
    const std::optional<FileStamp> stamp = stamp_of(file);
    const auto known = templates.open.find(file);
    if (known == templates.open.end() || known->second.stamp != stamp) {
        Result<LoadedTemplate> loaded = load_template(file);
        if (!loaded) {
            editor.alert("Could not open " + to_utf8(file.filename()), loaded.error());
            return false;
        }
        editor.notify(loaded->warnings);
        const auto draft = std::make_shared<Document>(draft_map(editor, *loaded), file, "");
        templates.open[file] = {*loaded, stamp, draft, draft->revision(), tileset_stamp(*loaded)};
    }
    templates.picked = file;
    return true;
}

std::set<Path> known_templates(Editor& editor) {
    std::set<Path> files;
    for (const auto& [file, open] : editor.attachments.get<Templates>().open)
        files.insert(file);
    for (const auto& document : editor.documents())
        files.merge(templates_of(document->map()));
    return files;
}

bool save_picked_template(Editor& editor) {
    OpenTemplate* open = picked_template(editor);
    if (!open || !has_edits(*open)) return false;
    open->draft->commit();
    open->saved_revision = open->draft->revision();
    const Result<std::string> bytes = bytes_of(*open);
    if (!bytes) {
        editor.alert("Could not save the template", bytes.error());
        return true;
    }
    save_instantly(editor, {open->loaded.file, *bytes}, open->stamp, [&editor, file = open->loaded.file](bool saved) {
        reload(editor, file, saved ? Draft::keep : Draft::replace);
    });
    return true;
}

void make_template(Editor& editor, Document& document, ObjectKey object, const Path& file) {
    const Object* found = find_object(document.map(), object);
    if (!found) return;
    const Result<std::string> bytes = template_from(document.map(), *found).and_then([&](const ObjectTemplate& made) {
        return write_template(made, file);
    });
    if (!bytes) return editor.alert("Could not make a template", bytes.error());
    replace_template(editor, document, object, {file, *bytes}, stamp_of(file), "Make template");
}

void apply_to_template(Editor& editor, Document& document, ObjectKey object) {
    const Object* found = find_object(document.map(), object);
    if (!found) return;
    const Path file = found->template_file->path;
    const auto seen = document.disk.noticed.try_emplace(file, stamp_of(file)).first->second;
    const auto bytes = [&] -> Result<std::string> {
        GULCH_LET(old, load_template(file));
        GULCH_LET(made, template_from(document.map(), *found));
        const Object& before = old.content->object;
        made.object.id = before.id;
        made.object.position = before.position;
        made.object.origin = before.origin;
        return write_template(made, file, old.origin);
    }();
    if (!bytes) return editor.alert("Could not change the template", bytes.error());
    replace_template(editor, document, object, {file, *bytes}, seen, "Apply to template");
}

void watch_templates(Editor& editor) {
    // First, or a map would be reloaded whole for a changed template.
    editor.chores.insert(editor.chores.begin(), [&editor] { return follow_template_files(editor); });
}

} // namespace gulch::app
