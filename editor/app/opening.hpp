#pragma once

#include "core/formats/format.hpp"
#include "editor/app/editor.hpp"

namespace gulch::app {

// Opens any file that the editor knows, or a folder, in the background, or goes to its tab. A sample opens as an
// untitled copy. `opened` is called with the new document.
void open_file(Editor& editor, const Path& file, std::function<void(Document&)> opened = {});
// In a tab of its own, whatever its extension.
void open_tileset(Editor& editor, const Path& file, std::function<void(Document&)> opened = {});
void ask_for_files_to_open(Editor& editor);

// A map with the stamps that its files had when it was read.
struct OpenedMap {
    LoadedMap loaded;
    std::map<Path, std::optional<FileStamp>> stamps;
};
// For a worker: it also decodes the images, which would otherwise hold up the first frame.
Result<OpenedMap> read_for_editing(const Path& file, const Task& task);

// For a map just read: renumbers its tiles if a sheet is no longer the size that its file declares.
void follow_resized_images(Editor& editor, Document& document);

// The latest first.
std::vector<Path> recent_files(const Editor& editor);
void remember_file(Editor& editor, const Path& file);

bool is_sample(const Editor& editor, const Path& file);
// Null if that file is not open.
Document* find_document(const Editor& editor, const Path& file);

} // namespace gulch::app
