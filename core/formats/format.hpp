#pragma once

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/task.hpp"
#include "core/map/map.hpp"

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gulch {

struct Report;

struct LoadedMap {
    Map map;
    Warnings warnings; // What is missing or odd but does not stop the work.
};

struct WriteOptions {
    std::optional<Encoding> encoding; // Nothing keeps each layer's own.
    bool overwrite = false;           // The user agreed to replace what a format would otherwise protect.
    Task task;
};

// All that a format wants on disk. Formats only compute bytes; one place writes them.
struct Output {
    std::vector<OutputFile> files;
    Warnings warnings;                  // What the format could not hold, with the layer and cell.
    std::vector<std::string> notes;     // What else the designer should hear.
    std::vector<std::string> conflicts; // What writing would destroy. Nothing is written without `overwrite`.
    // Those of `files` that are the user's own, brought up to date. One with a stamp must still have it.
    std::map<Path, std::optional<FileStamp>> in_place;
    std::vector<OutputFile> journals;     // For the state folder, once `files` are on disk.
    std::shared_ptr<const Report> report; // Of the level that a cart will hold, if that can be checked.
};

struct Format {
    std::string_view name;  // For --format.
    std::string_view title; // For menus.
    std::vector<std::string_view> extensions;
    // `file` is where the bytes came from: references start at its folder. Null if Gulch cannot read the format.
    Result<LoadedMap> (*read)(std::string_view bytes, const Path& file, const Task& task) = nullptr;
    Result<Output> (*write)(const Map& map, const Path& file, const WriteOptions& options) = nullptr;
    bool lossless = false; // It holds a whole map, so the editor can save in it.
    bool merges = false;   // It updates an existing file and keeps what others changed there.
    // For an extension that an earlier row has too: whether the file on disk is of this format.
    bool (*recognises)(const Path& file) = nullptr;
};

std::span<const Format> all_formats();
// By name if one is given, else by the file's extension. The error lists the choices.
Result<const Format*> find_format(const Path& file, std::string_view name = {});

// A file with no known extension is read as a Tiled map.
Result<LoadedMap> load_map(const Path& file, const Task& task = {});
// Writes every file of the format or none. A Tiled map is saved over `file`, and a cart is updated. To replace anything
// else but Gulch's own unchanged output is an error, unless `options.overwrite` is set.
Result<Output> save_map(const Map& map, const Path& file, const WriteOptions& options = {},
                        std::string_view format = {});

// The rows of the table, by folder.
std::vector<Format> tiled_formats();
std::vector<Format> engine_formats();
std::vector<Format> cart_formats();

} // namespace gulch
