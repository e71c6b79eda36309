#pragma once

#include "core/formats/format.hpp"

#include <vector>

// The one way by which commands and the editor write into the user's folders.
namespace gulch {

// Which existing files may go, besides those that the Output updates in place.
enum class Replace {
    own_output, // What Gulch wrote, unchanged since.
    named_file, // Also the policy's `file`, unless the map is made from it.
    anything,
};

struct WritePolicy {
    Replace replace = Replace::own_output;
    Path file;                      // The one that the user named.
    const Format* format = nullptr; // That of `file`. Other files go by their extensions.
    const Map* map = nullptr;       // The files that it is made from are spared,
    Path source;                    // and so is its own, unless it is written onto itself.
};

// Writes all the files or none, and returns the conflicts that held them back. Files that are not updated in place are
// recorded as Gulch's output, and get a mark if their format can carry one.
Result<std::vector<Error>> write_output(Output& output, const WritePolicy& policy);
// The first conflict is an error.
Result<> write_or_fail(Output& output, const WritePolicy& policy);

// Declares all the files the user's own work: they are saved over what is there, and never count as Gulch's output.
void save_in_place(Output& output);

// The format's writer. An error that names no file gets `source` if it has a line, and else `file`.
Result<Output> output_for(const Format& format, const Map& map, const Path& file, const WriteOptions& options = {},
                          const Path& source = {});

} // namespace gulch
