#include "core/render/scene/paint_context.hpp"

#include <algorithm>

namespace gulch::render {
namespace {

std::shared_ptr<const Map> without_layers(Map map) {
    map.layers.clear();
    return std::make_shared<const Map>(std::move(map));
}

bool same_art(const MapTileset& a, const MapTileset& b) {
    return a.first_gid == b.first_gid && a.tileset == b.tileset;
}

} // namespace

PaintContext::PaintContext(const Map& map, bool placeholders)
    : map_(without_layers(map)), placeholders_(placeholders), placement_(map), reach_(reach_of_tiles(map)) {}

bool PaintContext::suits(const Map& map, bool placeholders) const {
    return placeholders == placeholders_ && Placement(map) == placement_ && map.tile_size == map_->tile_size &&
           map.render_order == map_->render_order && std::ranges::equal(map.tilesets, map_->tilesets, same_art);
}

std::shared_ptr<Palette> PaintContext::palette(Look look) {
    const auto found = std::ranges::find(palettes_, look, &Palette::look);
    if (found != palettes_.end()) return *found;
    return palettes_.emplace_back(std::make_shared<Palette>(map_, look, placeholders_));
}

void PaintContext::drop_unused_palettes() {
    std::erase_if(palettes_, [](const auto& palette) { return palette.use_count() == 1; });
}

bool PaintContext::differs_between(std::int64_t time_ms, std::int64_t other_ms) const {
    return std::ranges::any_of(palettes_,
                               [&](const auto& palette) { return palette->differs_between(time_ms, other_ms); });
}

} // namespace gulch::render
