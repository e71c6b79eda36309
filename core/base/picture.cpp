#include "core/base/picture.hpp"

#include "core/base/files.hpp"
#include "core/base/image_io.hpp"

#include <algorithm>

namespace gulch {

Result<std::shared_ptr<const Picture>> Picture::open(const Path& file, std::optional<Colour> transparent) {
    GULCH_LET(bytes, read_file(file));
    auto picture = from_bytes(std::move(bytes), transparent);
    if (!picture) picture.error().file = file;
    return picture;
}

Result<std::shared_ptr<const Picture>> Picture::from_bytes(std::string bytes, std::optional<Colour> transparent) {
    GULCH_LET(size, decode_image_size(bytes));
    return std::make_shared<const Picture>(std::move(bytes), size, transparent);
}

std::shared_ptr<const Picture> Picture::from_image(Image image) {
    auto picture = std::make_shared<Picture>(encode_png(image.view()), image.size(), std::nullopt);
    std::call_once(picture->decoded_, [&] { picture->image_ = std::move(image); });
    return picture;
}

const Result<Image>& Picture::image() const {
    std::call_once(decoded_, [this] {
        image_ = decode_image(bytes_);
        if (image_ && transparent_) std::ranges::replace(image_->pixels(), to_pixel(*transparent_), Pixel{0});
    });
    return image_;
}

} // namespace gulch
