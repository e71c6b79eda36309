#include "core/map/file_ref.hpp"

#include <algorithm>

namespace gulch {

FileRef FileRef::parse(std::string_view written, const Path& folder) {
    std::string text(written);
    std::ranges::replace(text, '\\', '/');
    // A scheme, a Qt resource, or another system's drive letter.
    const std::size_t colon = text.find(':');
    const bool foreign =
        colon != std::string::npos && text.find('/') == colon + 1 && !path_from_utf8(text).is_absolute();
    if (text.empty() || foreign || text.starts_with("ext:")) return {{}, std::string(written)};
    return {absolute_path(folder / path_from_utf8(text)), std::string(written)};
}

std::string FileRef::text_from(const Path& folder) const {
    if (path.empty() || (!written.contains('\\') && parse(written, folder).path == path)) return written;
    const Path relative = path.lexically_relative(absolute_path(folder / ""));
    return to_utf8(relative.empty() ? path : relative);
}

Result<ImageRef> ImageRef::open(const Path& file, std::optional<Colour> transparent) {
    GULCH_LET(picture, Picture::open(file, transparent));
    return ImageRef{
        .file = FileRef::to(file), .declared_size = picture->size(), .transparent = transparent, .picture = picture};
}

} // namespace gulch
