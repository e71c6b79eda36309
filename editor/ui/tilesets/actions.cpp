#include "core/base/image_io.hpp"
#include "core/edit/tilesets.hpp"
#include "core/formats/tiled/tiled.hpp"
#include "core/formats/write_output.hpp"
#include "editor/app/pictures.hpp"
#include "editor/app/tileset_sharing.hpp"
#include "editor/ui/tilesets/tilesets.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <utility>

namespace gulch::ui {
namespace {

using Purpose = app::FileRequest::Purpose;
using Files = std::vector<Path>;

Path folder_of(const Document* document) {
    return document ? document->file().parent_path() : Path();
}

void ask_for_sheet(Workbench& workbench, const Document* document) {
    workbench.editor.choose_file(
        {.title = "Image for a new tileset",
         .extensions = image_extensions(),
         .start = folder_of(document),
         .chosen = [&workbench](const Files& files) { new_tileset_from(workbench, files.front()); }});
}

bool is_map(const Document* document) {
    return !document->is_tileset();
}

} // namespace

void add_tileset_file(Workbench& workbench, Document& document, const Path& file) {
    Editor& editor = workbench.editor;
    const auto read = [file](const Task&) {
        Result<LoadedTileset> loaded = load_tileset(file);
        if (loaded) loaded->warnings.append_range(app::decode_pictures(Map{.tilesets = {loaded->entry}}));
        return loaded;
    };
    const auto done = [&workbench, kept = document.shared_from_this(), file](const Result<LoadedTileset>& loaded) {
        if (!loaded) return workbench.editor.alert("Could not open " + to_utf8(file.filename()), loaded.error());
        workbench.editor.notify(loaded->warnings);
        add_and_show(workbench, *kept, loaded->entry);
    };
    editor.jobs.start("Opening " + to_utf8(file.filename()), read, done).detach();
}

namespace {

void ask_for_tileset_files(Workbench& workbench, Document* document) {
    workbench.editor.choose_file({.purpose = Purpose::open_many,
                                  .title = "Add a tileset file",
                                  .extensions = {".tsx", ".tsj", ".json"},
                                  .start = folder_of(document),
                                  .chosen = [&workbench, kept = document->shared_from_this()](const Files& files) {
                                      for (const Path& file : files)
                                          add_tileset_file(workbench, *kept, file);
                                  }});
}

Result<std::vector<ImageRef>> open_images(const Files& files) {
    std::vector<ImageRef> images;
    for (const Path& file : files) {
        GULCH_LET(image, ImageRef::open(file));
        if (!image.picture->image()) return fail(image.picture->image().error().cause, file);
        images.push_back(std::move(image));
    }
    return images;
}

// Adds them to the picked collection, or to a new one that is named after their folder.
void collect_images(Workbench& workbench, Document& document, const std::vector<ImageRef>& images, bool is_new) {
    if (!is_new && !has_tileset(&document)) return;
    Map alone{.tilesets = {{.tileset = Tileset{.name = to_utf8(images.front().file.path.parent_path().filename())}}}};
    if (!is_new)
        workbench.editor.edit(document, "Add images",
                              [&](Map& map) { return add_images(map, document.picked.tileset, images); });
    else if (add_images(alone, 0, images))
        add_and_show(workbench, document, alone.tilesets.front());
}

void ask_for_images(Workbench& workbench, Document& document, bool is_new) {
    const auto done = [&workbench, kept = document.shared_from_this(),
                       is_new](const Result<std::vector<ImageRef>>& images) {
        if (!images) return workbench.editor.alert("Could not open an image", images.error());
        collect_images(workbench, *kept, *images, is_new);
    };
    workbench.editor.choose_file(
        {.purpose = Purpose::open_many,
         .title = "Images, one for each tile",
         .extensions = image_extensions(),
         .start = folder_of(&document),
         .chosen = [&workbench, done](const Files& files) {
             workbench.editor.jobs.start(
                                      "Opening images", [files](const Task&) { return open_images(files); }, done)
                 .detach();
         }});
}

void save_as_file(Editor& editor, Document& document, const Path& file) {
    if (!has_tileset(&document)) return;
    const std::size_t index = document.picked.tileset;
    const Shared<Tileset> tileset = picked_tileset(document).tileset;
    const auto uses_file = [&](const MapTileset& other) {
        return other.file.path == file && &other != &picked_tileset(document);
    };
    const bool is_taken = std::ranges::any_of(document.map().tilesets, uses_file) ||
                          (picked_tileset(document).file.path != file && !sharers_of(editor, document, file).empty());
    const Result<> written = is_taken
                                 ? fail("another open tileset is in that file", file)
                                 : write_tileset(*tileset, file).and_then([&](const std::string& bytes) {
                                       Output output{.files = {{file, bytes}}};
                                       save_in_place(output); // The dialog has asked about replacing what is there.
                                       return write_or_fail(output, {});
                                   });
    if (!written) return editor.alert("Could not save the tileset", written.error());
    document.disk.synced[file] = document.disk.noticed[file] = stamp_of(file);
    editor.edit(document, "Save tileset as a file", [&](Map& map) { make_tileset_external(map, index, file); });
    document.amend([file, tileset](Map& map) {
        for (MapTileset& entry : map.tilesets)
            if (entry.file.path == file) entry.on_disk = tileset;
    });
    share_tileset(editor, document, file);
    editor.notify("Saved " + to_utf8(file.filename()));
}

void ask_for_tileset_home(Editor& editor, Document& document) {
    const Tileset& tileset = *picked_tileset(document).tileset;
    std::string name = tileset.name + ".tsx";
    std::ranges::replace(name, '/', '-');
    editor.choose_file({.purpose = Purpose::save,
                        .title = "Save tileset as",
                        .extensions = {".tsx", ".tsj"},
                        .start = folder_of(&document) / path_from_utf8(name),
                        .chosen = [&editor, kept = document.shared_from_this()](const Files& files) {
                            save_as_file(editor, *kept, files.front());
                        }});
}

void remove_picked(Editor& editor, Document& document) {
    const auto remove = [&editor, kept = document.shared_from_this()] {
        if (kept->map().tilesets.empty()) return;
        editor.edit(*kept, "Remove tileset", [&](Map& map) { remove_tileset(map, kept->picked.tileset); });
        kept->picked.tiles.clear();
        kept->picked.stamp = {};
    };
    const std::uint64_t uses = count_uses(document.map(), document.picked.tileset);
    if (uses == 0) return remove();
    editor.ask({"Remove tileset",
                formatted("The map uses \"{}\" in {}. Those tiles go with it.", picked_tileset(document).tileset->name,
                          count_of(uses, "place")),
                {{"Remove", remove}, {"Cancel"}}});
}

void add_creating_actions(Workbench& workbench) {
    Editor& editor = workbench.editor;
    editor.add_action({.id = "tileset.new",
                       .title = "New tileset from an image...",
                       .menu = "Tileset",
                       .order = 0,
                       .icon = icon::image,
                       .needs = Needs::nothing,
                       .run = [&workbench](Document* document) { ask_for_sheet(workbench, document); }});
    editor.add_action({.id = "tileset.new_collection",
                       .title = "New collection of images...",
                       .menu = "Tileset",
                       .order = 1,
                       .icon = icon::images,
                       .run = [&workbench](Document* document) { ask_for_images(workbench, *document, true); },
                       .enabled = is_map});
    editor.add_action({.id = "tileset.add_file",
                       .title = "Add a tileset file...",
                       .menu = "Tileset",
                       .order = 2,
                       .icon = icon::folder_open,
                       .run = [&workbench](Document* document) { ask_for_tileset_files(workbench, document); },
                       .enabled = is_map});
    editor.openers.push_back(
        {image_extensions(), [&workbench](const Path& file) { new_tileset_from(workbench, file); }});
}

} // namespace

void add_tilesets_actions(Workbench& workbench) {
    add_creating_actions(workbench);
    Editor& editor = workbench.editor;
    const auto is_collection = [](Document* document) {
        return has_tileset(document) && picked_tileset(*document).tileset->is_collection();
    };
    editor.add_action({.id = "tileset.add_images",
                       .title = "Add images...",
                       .menu = "Tileset",
                       .order = 200,
                       .run = [&workbench](Document* document) { ask_for_images(workbench, *document, false); },
                       .enabled = is_collection});
    editor.add_action(
        {.id = "tileset.remove_tiles",
         .title = "Remove picked images",
         .menu = "Tileset",
         .order = 201,
         .run =
             [&editor](Document* document) {
                 editor.edit(*document, "Remove images",
                             [&](Map& map) { remove_tiles(map, document->picked.tileset, document->picked.tiles); });
                 document->picked.stamp = {};
             },
         .enabled = [=](Document* document) { return is_collection(document) && !document->picked.tiles.empty(); }});
    editor.add_action({.id = "tileset.embed",
                       .title = "Embed in the map",
                       .menu = "Tileset",
                       .order = 300,
                       .icon = icon::file_import,
                       .run =
                           [&editor](Document* document) {
                               editor.edit(*document, "Embed tileset",
                                           [&](Map& map) { embed_tileset(map, document->picked.tileset); });
                           },
                       .enabled =
                           [](Document* document) {
                               return is_map(document) && has_tileset(document) &&
                                      !picked_tileset(*document).file.empty();
                           }});
    editor.add_action({.id = "tileset.save_as",
                       .title = "Save as TSX...",
                       .menu = "Tileset",
                       .order = 301,
                       .icon = icon::file_export,
                       .run = [&editor](Document* document) { ask_for_tileset_home(editor, *document); },
                       .enabled = [](Document* document) { return is_map(document) && has_tileset(document); }});
    editor.add_action(
        {.id = "tileset.remove",
         .title = "Remove tileset",
         .menu = "Tileset",
         .order = 400,
         .icon = icon::trash,
         .run = [&editor](Document* document) { remove_picked(editor, *document); },
         .enabled = [](Document* document) { return is_map(document) && !document->map().tilesets.empty(); }});
}

void add_and_show(Workbench& workbench, Document& document, const MapTileset& tileset) {
    if (!workbench.editor.edit(document, "Add tileset", [&](Map& map) { return add_tileset(map, tileset); })) return;
    choose_tileset(document, *find_tileset(document.map(), tileset));
    panel_state(document).page = TilesetPage::tiles;
    workbench.show_panel("Tileset");
}

} // namespace gulch::ui
