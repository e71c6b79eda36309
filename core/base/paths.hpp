#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace gulch {

using Path = std::filesystem::path;

// With forward slashes on every system.
std::string to_utf8(const Path& path);
Path path_from_utf8(std::string_view text);
// Absolute and without "." or "..". The file need not exist.
Path absolute_path(const Path& path);
// Lower case, with its dot.
std::string extension_of(const Path& path);

} // namespace gulch
