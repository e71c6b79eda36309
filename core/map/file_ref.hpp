#pragma once

#include "core/base/colour.hpp"
#include "core/base/paths.hpp"
#include "core/base/picture.hpp"
#include "core/map/origin.hpp"

#include <memory>
#include <optional>
#include <string>

namespace gulch {

// A reference from one file to another.
struct FileRef {
    Path path;           // Absolute. Empty if there is no reference, or if it is not a file (a URL, ":/built-in").
    std::string written; // As it stood in the file; empty for a new reference.

    static FileRef to(const Path& file) { return {absolute_path(file), {}}; }
    // Reads `written` as it stands in a file that lies in `folder`.
    static FileRef parse(std::string_view written, const Path& folder);
    // The text for a file that lies in `folder`: as it was written, if that still leads to the same place.
    std::string text_from(const Path& folder) const;

    bool empty() const { return path.empty() && written.empty(); }
    friend bool operator==(const FileRef&, const FileRef&) = default;
};

struct ImageRef {
    FileRef file;       // Empty for an image embedded in the map or tileset.
    Size declared_size; // As the file says. It may be stale or missing.
    std::optional<Colour> transparent;
    std::shared_ptr<const Picture> picture; // Null if there is no image or it could not be opened.
    Origin origin;

    static Result<ImageRef> open(const Path& file, std::optional<Colour> transparent = {});

    bool empty() const { return file.empty() && !picture; }
    Size size() const { return picture ? picture->size() : declared_size; }
    friend bool operator==(const ImageRef&, const ImageRef&) = default;
};

} // namespace gulch
