#include "core/base/paths.hpp"

#include "core/base/text.hpp"

namespace gulch {

std::string to_utf8(const Path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

Path absolute_path(const Path& path) {
    std::error_code error;
    const Path whole = std::filesystem::absolute(path, error);
    return (error ? path : whole).lexically_normal();
}

std::string extension_of(const Path& path) {
    return lowered(to_utf8(path.extension()));
}

} // namespace gulch
