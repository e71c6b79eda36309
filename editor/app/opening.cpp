#include "editor/app/opening.hpp"

#include "core/base/text.hpp"
#include "core/edit/tileset_reload.hpp"
#include "core/formats/tiled/dependencies.hpp"
#include "editor/app/pictures.hpp"

#include <algorithm>

namespace gulch::app {
namespace {

constexpr std::string_view recent_setting = "recent files";

const Opener* opener_for(const Editor& editor, const Path& file) {
    const std::string name = lowered(to_utf8(file.filename()));
    const Opener* best = nullptr;
    std::size_t longest = 0;
    for (const Opener& opener : editor.openers) {
        for (const std::string& extension : opener.extensions) {
            if (!name.ends_with(extension) || extension.size() <= longest) continue;
            best = &opener;
            longest = extension.size();
        }
    }
    return best;
}

// Opening must not change a map unasked, be it one that is still being read.
void open_tileset(Editor& editor, const Opener& opener, const Path& file) {
    if (!editor.current() && editor.jobs.idle()) return opener.open(file);
    const auto add = [open = opener.open, file] { open(file); };
    const auto start_map = [&editor, add] {
        editor.show_no_document();
        add();
    };
    editor.ask({"Open a tileset",
                formatted("{} is a tileset, which opens as part of a map.", to_utf8(file.filename())),
                {{"Add to this map", add}, {"Start a new map", start_map}, {"Cancel"}}});
}

Document& show(Editor& editor, const Path& file, OpenedMap opened) {
    const bool sample = is_sample(editor, file);
    Document& document = editor.add_document(
        std::make_shared<Document>(std::move(opened.loaded.map), sample ? Path() : file, to_utf8(file.filename())));
    document.disk.synced = document.disk.noticed = std::move(opened.stamps);
    document.warnings = std::move(opened.loaded.warnings);
    if (!sample) remember_file(editor, file);
    editor.notify(document.warnings);
    follow_resized_images(editor, document);
    return document;
}

} // namespace

Result<OpenedMap> read_for_editing(const Path& file, const Task& task) {
    // Before reading, so that a write in between counts as a change.
    const std::optional<FileStamp> stamp = stamp_of(file);
    GULCH_LET(loaded, load_map(file, task));
    OpenedMap opened{std::move(loaded), {{file, stamp}}};
    for (const Dependency& dependency : dependencies_of(opened.loaded.map))
        if (!dependency.file.path.empty()) opened.stamps.emplace(dependency.file.path, stamp_of(dependency.file.path));
    opened.loaded.warnings.append_range(decode_pictures(opened.loaded.map));
    return opened;
}

void follow_resized_images(Editor& editor, Document& document) {
    if (!has_resized_sheets(document.map())) return;
    editor.edit(document, "Follow resized images", [&](Map& map) {
        return follow_resized_sheets(map).transform([&](const Warnings& changes) { editor.notify(changes); });
    });
}

void open_file(Editor& editor, const Path& given, std::function<void(Document&)> opened) {
    const Path file = absolute_path(given);
    if (const Opener* opener = opener_for(editor, file))
        return std::ranges::contains(opener->extensions, ".tsx") ? open_tileset(editor, *opener, file)
                                                                 : opener->open(file);
    if (Document* document = find_document(editor, file)) return editor.make_current(*document);

    const std::string name = to_utf8(file.filename());
    const auto read = [file](const Task& task) {
        Result<OpenedMap> result = read_for_editing(file, task);
        return task.should_stop() ? std::nullopt : std::optional(std::move(result));
    };
    const auto done = [&editor, file, name, opened = std::move(opened)](std::optional<Result<OpenedMap>> result) {
        if (!result) return;
        if (!*result) return editor.alert("Could not open " + name, result->error());
        if (Document* twin = find_document(editor, file)) return editor.make_current(*twin);
        Document& document = show(editor, file, **std::move(result));
        if (opened) opened(document);
    };
    editor.jobs.start("Opening " + name, read, done).detach();
}

void ask_for_files_to_open(Editor& editor) {
    std::vector<std::string> extensions{".tmx", ".tmj", ".json"};
    for (const Opener& opener : editor.openers)
        extensions.append_range(opener.extensions);
    editor.choose_file({.purpose = FileRequest::Purpose::open_many,
                        .title = "Open",
                        .extensions = std::move(extensions),
                        .chosen = [&editor](const std::vector<Path>& files) {
                            for (const Path& file : files)
                                open_file(editor, file);
                        }});
}

std::vector<Path> recent_files(const Editor& editor) {
    std::vector<Path> files;
    for (const std::string& text : editor.settings.list(recent_setting))
        files.push_back(path_from_utf8(text));
    return files;
}

void remember_file(Editor& editor, const Path& file) {
    constexpr std::size_t most_kept = 10;
    std::vector<std::string> files = editor.settings.list(recent_setting);
    std::erase(files, to_utf8(file));
    files.insert(files.begin(), to_utf8(file));
    files.resize(std::min(files.size(), most_kept));
    editor.settings.set_list(recent_setting, std::move(files));
}

bool is_sample(const Editor& editor, const Path& file) {
    const Path relative = file.lexically_relative(editor.folders.resources / "samples");
    return !relative.empty() && *relative.begin() != "..";
}

Document* find_document(const Editor& editor, const Path& file) {
    std::error_code missing;
    for (const auto& document : editor.documents())
        if (document->file() == file || std::filesystem::equivalent(document->file(), file, missing))
            return document.get();
    return nullptr;
}

} // namespace gulch::app
