#pragma once

#include "core/edit/variations.hpp"
#include "editor/tools/tools.hpp"

#include <map>
#include <optional>

// The stamps that last: a file for each, which all editor windows share.
namespace gulch::tools {

struct KeptStamp {
    NamedStamp stamp;
    std::optional<FileStamp> on_disk; // Nothing if it could not be written.
};
// By file. They are read when they are first asked for.
const std::map<Path, KeptStamp>& kept_stamps(Editor& editor);
// Takes in what other programs did to the files. True if that is anything.
bool refresh_stamps(Editor& editor);

// Replaces the stamp of `file`, or adds one. Another that had its key loses that. Returns its file.
Path keep_stamp(Editor& editor, const NamedStamp& stamp, Path file = {});
void delete_stamp(Editor& editor, const Path& file);
// Empty if no stamp has that key.
Path stamp_with_key(Editor& editor, int key);
// "Stamp 4", or the like.
std::string unused_stamp_name(Editor& editor);

// The selected cells while a tool selects, and else the brush. Its stamp may be empty.
Variation stamp_at_hand(const Editor& editor, const Document& document);
// Makes it the brush, with all its variations.
void use_stamp(Editor& editor, Document& document, const NamedStamp& stamp);
// The brush's variations. Empty if it has only one form.
std::vector<Variation>& brush_variations(Document& document);

} // namespace gulch::tools
