#include "editor/app/pictures.hpp"

#include "core/base/image_io.hpp"
#include "core/base/task.hpp"
#include "core/base/text.hpp"

#include <algorithm>
#include <cctype>

namespace gulch::app {
namespace {

struct NamedImage {
    const ImageRef* image;
    std::string_view owner; // The name of its tileset or layer.
};

std::vector<NamedImage> images_of(const Map& map) {
    std::vector<NamedImage> images;
    const auto add = [&](const ImageRef& image, std::string_view owner) {
        if (image.picture) images.push_back({&image, owner});
    };
    for (const MapTileset& entry : map.tilesets) {
        add(entry.tileset->image, entry.tileset->name);
        for (const auto& [id, tile] : entry.tileset->tiles)
            add(tile->image, entry.tileset->name);
    }
    for (const PlacedLayer& placed : placed_layers(map))
        if (const ImageLayer* layer = placed.layer->image()) add(layer->image, placed.layer->name);
    return images;
}

// A name of the designer's may hold anything, slashes included.
std::string file_stem_for(const NamedImage& named) {
    if (!named.image->file.path.empty()) return to_utf8(named.image->file.path.stem());
    std::string stem = lowered(named.owner.substr(0, 60));
    std::ranges::replace_if(stem, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
    return stem.empty() ? "image" : stem;
}

} // namespace

Warnings decode_pictures(const Map& map) {
    const std::vector<NamedImage> images = images_of(map);
    parallel_for(images.size(), [&](std::size_t index) { images[index].image->picture->image(); });
    Warnings warnings;
    for (const NamedImage& named : images)
        if (const auto& decoded = named.image->picture->image(); !decoded)
            warnings.push_back({decoded.error().cause, named.image->file.path});
    return warnings;
}

std::vector<AdoptedPicture> plan_adoption(const Map& map, const Path& folder,
                                          const std::function<bool(const ImageRef&)>& is_homeless) {
    std::vector<AdoptedPicture> adopted;
    for (const NamedImage& named : images_of(map)) {
        const auto& picture = named.image->picture;
        if (!is_homeless(*named.image) || std::ranges::contains(adopted, picture, &AdoptedPicture::picture)) continue;
        const auto taken = [&](const Path& file) {
            return std::ranges::contains(adopted, file, &AdoptedPicture::file) ||
                   (stamp_of(file) && read_file(file) != picture->bytes());
        };
        const std::string stem = file_stem_for(named);
        const std::string_view extension = image_extension_for(picture->bytes());
        Path file = folder / path_from_utf8(formatted("{}{}", stem, extension));
        for (int number = 2; taken(file); ++number)
            file = folder / path_from_utf8(formatted("{}-{}{}", stem, number, extension));
        adopted.push_back({picture, file});
    }
    return adopted;
}

void point_at_adopted(Map& map, const std::vector<AdoptedPicture>& adopted) {
    const auto home_of = [&](const ImageRef& image) -> const Path* {
        const auto found = std::ranges::find(adopted, image.picture, &AdoptedPicture::picture);
        return found == adopted.end() ? nullptr : &found->file;
    };
    const auto move_in = [](ImageRef& image, const Path& file) {
        image.file = FileRef::to(file);
        image.origin = {};
    };
    for (MapTileset& entry : map.tilesets) {
        const Shared<Tileset> before = entry.tileset;
        if (const Path* file = home_of(before->image)) move_in(entry.tileset.edit().image, *file);
        for (const auto& [id, tile] : before->tiles)
            if (const Path* file = home_of(tile->image)) move_in(entry.tileset.edit().edit_tile(id).image, *file);
    }
    for (Layer* layer : all_layers(map))
        if (const Path* file = layer->image() ? home_of(layer->image()->image) : nullptr)
            move_in(layer->image()->image, *file);
}

} // namespace gulch::app
