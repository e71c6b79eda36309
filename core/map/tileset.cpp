#include "core/map/tileset.hpp"

#include <algorithm>

namespace gulch {
namespace {

int tiles_across(int image_side, int tile_side, int margin, int spacing) {
    const std::int64_t step = std::int64_t{tile_side} + spacing;
    if (tile_side <= 0 || step <= 0) return 0;
    return static_cast<int>(
        std::clamp<std::int64_t>((std::int64_t{image_side} - margin + spacing) / step, 0, Gid::number_mask));
}

} // namespace

int Tileset::columns() const {
    if (image.size().empty()) return declared_columns;
    return tiles_across(image.size().width, tile_size.width, margin, spacing);
}

int Tileset::rows() const {
    if (image.size().empty()) return declared_columns > 0 ? ceil_div(declared_tile_count, declared_columns) : 0;
    return tiles_across(image.size().height, tile_size.height, margin, spacing);
}

int Tileset::tile_count() const {
    if (is_collection()) return static_cast<int>(tiles.size());
    if (image.size().empty()) return declared_tile_count;
    return static_cast<int>(std::min<std::int64_t>(area({columns(), rows()}), Gid::number_mask));
}

int Tileset::id_limit() const {
    return std::max(is_collection() ? 0 : tile_count(), tiles.empty() ? 0 : tiles.rbegin()->first + 1);
}

bool Tileset::has_tile(TileId id) const {
    return is_collection() ? tiles.contains(id) : id >= 0 && id < tile_count();
}

const Tile* Tileset::find_tile(TileId id) const {
    const auto found = tiles.find(id);
    return found == tiles.end() ? nullptr : &*found->second;
}

TileSource Tileset::source_of(TileId id) const {
    if (const Tile* tile = find_tile(id); tile && !tile->image.empty()) {
        const Size size = tile->image.size().empty() ? tile_size : tile->image.size();
        return {tile->image.picture.get(), tile->image_part.value_or(Rect::at({}, size))};
    }
    if (is_collection() || !image.picture || !has_tile(id)) return {nullptr, Rect::at({}, tile_size)};
    const int across = columns();
    const Point corner{margin + id % across * (tile_size.width + spacing),
                       margin + id / across * (tile_size.height + spacing)};
    return {image.picture.get(), Rect::at(corner, tile_size)};
}

} // namespace gulch
