#include "editor/app/tileset_sharing.hpp"

#include "core/edit/rebase.hpp"
#include "core/edit/tileset_reload.hpp"
#include "core/formats/tiled/tiled.hpp"

#include <algorithm>

namespace gulch::app {
namespace {

// Every step of the document gets what differs between its present tileset and `wanted`.
void take(Document& document, const MapTileset& wanted) {
    const MapTileset& own = *tileset_from(document.map(), wanted.file.path);
    if (own.tileset.same_as(wanted.tileset) && own.on_disk == wanted.on_disk) return;
    const bool renumbered = is_numbered_otherwise(*own.tileset, *wanted.tileset);
    document.amend([before = own.tileset, wanted](Map& map) {
        for (std::size_t index = 0; index < map.tilesets.size(); ++index) {
            MapTileset& entry = map.tilesets[index];
            if (entry.missing || entry.file.path != wanted.file.path) continue;
            if (follow_tileset(map, index, before, wanted.tileset)) entry.on_disk = wanted.on_disk;
        }
    });
    if (renumbered) document.mark_unsaved();
}

void take_stamps(Document& document, const Document& source, const Path& file) {
    for (const auto table : {&DiskState::synced, &DiskState::noticed})
        if (const auto known = (source.disk.*table).find(file); known != (source.disk.*table).end())
            (document.disk.*table)[file] = known->second;
}

// What the edits of both began from. Recovered work does not know.
Shared<Tileset> common_ancestor(const MapTileset& a, const MapTileset& b) {
    if (a.on_disk) return *a.on_disk;
    if (b.on_disk) return *b.on_disk;
    const Result<LoadedTileset> loaded = load_tileset(a.file.path);
    return loaded ? loaded->entry.tileset : Shared<Tileset>();
}

void join(Editor& editor, Document& document, const Path& file) {
    const std::vector<Document*> others = sharers_of(editor, document, file);
    if (others.empty()) return;
    const MapTileset own = *tileset_from(document.map(), file);
    MapTileset shared = *tileset_from(others.front()->map(), file);
    if (!has_unsaved_file(own) || has_unsaved_file(shared)) take_stamps(document, *others.front(), file);
    if (has_unsaved_file(own)) shared.tileset = rebased(own.tileset, common_ancestor(own, shared), shared.tileset);
    take(document, shared);
    share_tileset(editor, document, file);
}

} // namespace

const MapTileset* tileset_from(const Map& map, const Path& file) {
    const auto found = std::ranges::find_if(
        map.tilesets, [&](const MapTileset& entry) { return !entry.missing && entry.file.path == file; });
    return file.empty() || found == map.tilesets.end() ? nullptr : &*found;
}

std::vector<Document*> sharers_of(const Editor& editor, const Document& document, const Path& file) {
    std::vector<Document*> others;
    for (const auto& other : editor.documents())
        if (other.get() != &document && tileset_from(other->map(), file)) others.push_back(other.get());
    return others;
}

void share_tileset(Editor& editor, Document& source, const Path& file) {
    const MapTileset* found = tileset_from(source.committed_map(), file);
    if (!found) return;
    const MapTileset entry = *found;
    for (Document* other : sharers_of(editor, source, file)) {
        take(*other, entry);
        take_stamps(*other, source, file);
    }
}

void join_tilesets(Editor& editor, Document& document) {
    share_edits(editor, document, {});
}

void share_edits(Editor& editor, Document& source, const Map& before) {
    for (const MapTileset& entry : std::vector(source.map().tilesets)) {
        if (entry.missing || entry.file.path.empty()) continue;
        if (const MapTileset* old = tileset_from(before, entry.file.path); !old)
            join(editor, source, entry.file.path);
        else if (!old->tileset.same_as(entry.tileset))
            share_tileset(editor, source, entry.file.path);
    }
}

bool holds_only_copy(const Editor& editor, const Document& document) {
    return document.has_own_edits() || std::ranges::any_of(document.map().tilesets, [&](const MapTileset& entry) {
               return has_unsaved_file(entry) && sharers_of(editor, document, entry.file.path).empty();
           });
}

} // namespace gulch::app
