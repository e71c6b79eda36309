#include "core/render/shown_images.hpp"

#include "core/base/task.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <set>
#include <utility>
#include <vector>

namespace gulch {
namespace {

std::vector<const ImageRef*> shown_images(const Map& map) {
    std::set<const ImageRef*> images;
    std::array<std::uint32_t, 4096> seen{}; // Most cells repeat a tile.
    const auto add_tile = [&](Gid gid) {
        if (std::exchange(seen[gid.number() % seen.size()], gid.number()) == gid.number()) return;
        const TileRef ref = resolve(map, gid);
        const Tile* tile = ref.tile();
        if (ref.owner) images.insert(tile && !tile->image.empty() ? &tile->image : &ref.owner->tileset->image);
    };
    for (const PlacedLayer& placed : placed_layers(map)) {
        if (!placed.visible) continue;
        if (const ImageLayer* layer = placed.layer->image()) images.insert(&layer->image);
        if (const TileLayer* layer = placed.layer->tiles())
            layer->cells.for_each_cell([&](Point, Gid gid) { add_tile(gid); });
        if (const ObjectGroup* layer = placed.layer->objects())
            for (const Shared<Object>& object : *layer->objects)
                add_tile(object->gid);
    }
    std::erase_if(images, [](const ImageRef* image) { return !image->picture; });
    return {images.begin(), images.end()};
}

} // namespace

Warnings decode_shown_images(const Map& map) {
    std::vector<const ImageRef*> images = shown_images(map);
    std::ranges::sort(images, std::greater(), [](const ImageRef* image) { return image->picture->bytes().size(); });
    parallel_for(images.size(), [&](std::size_t index) { images[index]->picture->image(); });
    Warnings warnings;
    for (const ImageRef* image : images)
        if (const Result<Image>& decoded = image->picture->image(); !decoded)
            warnings.push_back({decoded.error().cause, image->file.path});
    return warnings;
}

} // namespace gulch
