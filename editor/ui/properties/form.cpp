#include "editor/ui/properties/form.hpp"

#include "core/base/image_io.hpp"

namespace gulch::ui {

void choose_image(Workbench& workbench, Document& document, const ImageRef& current,
                  std::function<Result<>(Map&, ImageRef)> use) {
    const auto chosen = [&editor = workbench.editor, kept = document.shared_from_this(), use = std::move(use),
                         transparent = current.transparent, origin = current.origin](const std::vector<Path>& files) {
        editor.edit(*kept, "Change image", [&](Map& map) -> Result<> {
            GULCH_LET(image, ImageRef::open(files.front(), transparent));
            image.origin = origin;
            return use(map, image);
        });
    };
    workbench.editor.choose_file({.title = "Choose an image",
                                  .extensions = image_extensions(),
                                  .start = current.picture ? current.file.path.parent_path() : Path(),
                                  .chosen = chosen});
}

bool transparent_colour_field(std::string_view name, ImageRef& image) {
    if (!fields::maybe_colour(name, image.transparent)) return false;
    if (image.transparent) image.transparent->alpha = 255;
    if (image.picture)
        image.picture = Picture::from_bytes(image.picture->bytes(), image.transparent).value_or(image.picture);
    return true;
}

} // namespace gulch::ui
