#pragma once

#include "core/base/error.hpp"
#include "core/base/image.hpp"

#include <memory>
#include <mutex>
#include <optional>
#include <string>

namespace gulch {

// An image file as it was when opened. It is decoded on first use, from any thread: checks and most exports
// never need the pixels.
class Picture {
public:
    static Result<std::shared_ptr<const Picture>> open(const Path& file, std::optional<Colour> transparent = {});
    static Result<std::shared_ptr<const Picture>> from_bytes(std::string bytes, std::optional<Colour> transparent = {});
    static std::shared_ptr<const Picture> from_image(Image image);

    Picture(std::string bytes, Size size, std::optional<Colour> transparent)
        : bytes_(std::move(bytes)), size_(size), transparent_(transparent) {}

    Size size() const { return size_; }
    // The whole file.
    const std::string& bytes() const { return bytes_; }
    // An error if the file is damaged past its header.
    const Result<Image>& image() const;

private:
    std::string bytes_;
    Size size_;
    std::optional<Colour> transparent_;
    mutable std::once_flag decoded_;
    mutable Result<Image> image_;
};

} // namespace gulch
