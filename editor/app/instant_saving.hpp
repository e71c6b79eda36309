#pragma once

#include "editor/app/editor.hpp"

// For small files that have no tab, and are saved with each change.
namespace gulch::app {

// Writes over a file that still has the stamp `seen`. False if another program has changed it.
Result<bool> save_if_unchanged(const OutputFile& file, std::optional<FileStamp> seen);
// The same, but a change from outside or a failure brings a question, which holds up quitting. `then` is told whether
// the file was written or the edit given up.
void save_instantly(Editor& editor, const OutputFile& file, std::optional<FileStamp> seen,
                    const std::function<void(bool)>& then);

} // namespace gulch::app
