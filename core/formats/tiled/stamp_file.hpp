#pragma once

#include "core/edit/stamp_map.hpp"
#include "core/edit/variations.hpp"

#include <string>
#include <string_view>

namespace gulch {

// Tiled's .stamp files. Ours also state a version, which Tiled passes over.
Result<NamedStamp> read_stamp(std::string_view bytes, const Path& file);
Result<std::string> write_stamp(const NamedStamp& stamp, const Path& file);

// What goes on the system's clipboard: a small TMX map. An error if it is too large for that.
Result<std::string> write_copy(const Copied& copied, const Map& grid);
// Nothing for text that is not ours.
Result<Copied> read_copy(std::string_view text);

} // namespace gulch
