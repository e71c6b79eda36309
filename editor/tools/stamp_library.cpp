#include "editor/tools/stamp_library.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/stamp_file.hpp"
#include "editor/tools/state.hpp"

#include <algorithm>
#include <random>

namespace gulch::tools {
namespace {

struct Library {
    bool was_read = false;
    std::map<Path, KeptStamp> stamps;
    std::map<Path, std::optional<FileStamp>> unreadable;
};

struct BrushVariations {
    std::vector<Variation> variations;
};

Path folder_of(const Editor& editor) {
    return editor.folders.config / "stamps";
}

Library& library_of(Editor& editor) {
    Library& library = editor.attachments.get<Library>();
    if (!std::exchange(library.was_read, true)) refresh_stamps(editor);
    return library;
}

void write(Editor& editor, const Path& file, const NamedStamp& stamp) {
    std::error_code reported_below;
    std::filesystem::create_directories(file.parent_path(), reported_below);
    const Result<> written =
        write_stamp(stamp, file).and_then([&](const std::string& bytes) { return write_file(file, bytes); });
    if (!written)
        editor.notify("This lasts only until the editor closes. " + describe(written.error()),
                      app::Notice::Kind::error);
    library_of(editor).stamps[file] = {stamp, stamp_of(file)};
}

} // namespace

const std::map<Path, KeptStamp>& kept_stamps(Editor& editor) {
    return library_of(editor).stamps;
}

bool refresh_stamps(Editor& editor) {
    Library& library = editor.attachments.get<Library>();
    if (!library.was_read) return false;
    bool changed = std::erase_if(library.stamps,
                                 [](const auto& kept) { return kept.second.on_disk && !stamp_of(kept.first); }) > 0;
    std::error_code none;
    for (std::filesystem::directory_iterator entry(folder_of(editor), none), end; !none && entry != end;
         entry.increment(none)) {
        const Path& file = entry->path();
        const std::optional<FileStamp> now = stamp_of(file);
        const auto known = library.stamps.find(file);
        if (extension_of(file) != ".stamp" || library.unreadable[file] == now) continue;
        if (known != library.stamps.end() && known->second.on_disk == now) continue;
        changed = true;
        if (const auto stamp =
                read_file(file).and_then([&](const std::string& bytes) { return read_stamp(bytes, file); })) {
            library.stamps[file] = {*stamp, now};
        } else {
            library.unreadable[file] = now;
            editor.notify(Warnings{stamp.error()});
        }
    }
    return changed;
}

Path keep_stamp(Editor& editor, const NamedStamp& stamp, Path file) {
    // Named by chance, so that two windows never take the same file.
    if (file.empty())
        file = folder_of(editor) / formatted("{:08x}{:08x}.stamp", std::random_device()(), std::random_device()());
    for (const auto& [other, kept] : kept_stamps(editor)) {
        if (other == file || stamp.key == 0 || kept.stamp.key != stamp.key) continue;
        write(editor, other, {kept.stamp.name, 0, kept.stamp.variations});
    }
    write(editor, file, stamp);
    return file;
}

void delete_stamp(Editor& editor, const Path& file) {
    std::error_code error;
    std::filesystem::remove(file, error);
    if (error) return editor.alert("Could not delete the stamp", {error.message(), file});
    library_of(editor).stamps.erase(file);
}

Path stamp_with_key(Editor& editor, int key) {
    for (const auto& [file, kept] : kept_stamps(editor))
        if (kept.stamp.key == key) return file;
    return {};
}

std::string unused_stamp_name(Editor& editor) {
    for (int number = 1;; ++number)
        if (std::string name = formatted("Stamp {}", number);
            std::ranges::none_of(kept_stamps(editor), [&](const auto& kept) { return kept.second.stamp.name == name; }))
            return name;
}

Variation stamp_at_hand(const Editor& editor, const Document& document) {
    const app::Picked& picked = document.picked;
    return {is_selecting(editor) && !picked.cells.empty() ? capture_stamp(document.map(), picked.layers, picked.cells)
                                                          : picked.stamp,
            grid_of(document.map())};
}

void use_stamp(Editor& editor, Document& document, const NamedStamp& stamp) {
    pick_stamp(document, stamp.variations.front().stamp);
    document.attachments.get<BrushVariations>().variations = stamp.variations;
    if (!is_current_tool(editor, "bucket") && !is_current_tool(editor, "shape")) editor.choose_tool("stamp");
}

std::vector<Variation>& brush_variations(Document& document) {
    std::vector<Variation>& variations = document.attachments.get<BrushVariations>().variations;
    if (variations.size() < 2 || variations.front().stamp != document.picked.stamp) variations.clear();
    return variations;
}

} // namespace gulch::tools
