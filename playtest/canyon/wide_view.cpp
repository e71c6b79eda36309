#include "playtest/canyon/wide_view.hpp"

#include "core/render/blit.hpp"
#include "core/render/draw_map.hpp"
#include "playtest/canyon/actors.hpp"
#include "playtest/canyon/painter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gulch::play {
namespace {

// The live bands with one column of each wall, and always a row below, so that the picture keeps its size.
Rect shown_places(const Scenery& scenery, const canyon::World& world) {
    const Size band = world.band_size();
    return {-1, scenery.area().y, band.width + 2, band.height * static_cast<int>(world.bands().size()) + 1};
}

// Cells a whole number of pixels wide, so that the grid stays even.
double zoom_to_fit(Size places, Size tile, Size room) {
    const double fit =
        std::min(room.width / (1.0 * places.width * tile.width), room.height / (1.0 * places.height * tile.height));
    if (fit >= 1) return std::floor(fit);
    return fit * tile.width >= 1 ? std::floor(fit * tile.width) / tile.width : fit;
}

} // namespace

void WideView::draw(const Game& game, const Screen& screen, Size room) {
    const Scenery& scenery = *dynamic_cast<const CanyonPainter&>(screen.painter()).scenery;
    const canyon::World& world = game.state_as<CanyonState>()->world;
    const Size tile = game.playable()->map.tile_size;
    const Rect places = shown_places(scenery, world);
    const double zoom = zoom_to_fit(places.size(), tile, room);
    const auto box_of = [&](RectF part) {
        return RectF{(part.x - places.x) * tile.width * zoom, (part.y - places.y) * tile.height * zoom,
                     part.width * tile.width * zoom, part.height * tile.height * zoom};
    };
    if (game.playable() != playable_ || zoom != zoom_) {
        const int side = std::max(1, static_cast<int>(std::lround(std::min(tile.width, tile.height) * zoom)));
        sprites_ = SpriteSet(game.playable()->map, Mode::canyon, {side, side}, zoom);
        playable_ = game.playable();
        zoom_ = zoom;
    }

    if (const Size size = enclosing(box_of(to_real(places))).size(); size != picture_.size()) picture_ = Image(size);
    fill(picture_.view(), to_pixel(*scenery.flat().background));
    const CanyonCanvas canvas{picture_.view(), {places.x * tile.width, places.y * tile.height}, zoom};
    draw_map(canvas.target, scenery.flat(), to_real(canvas.origin), zoom, {.time_ms = milliseconds_of(game.tick())});
    draw_actors(canvas, game, scenery, sprites_);

    camera_ = box_of(RectF::at(camera_place(*game.state_as<CanyonState>()), {screen_cells, screen_cells}));
    regions_.clear();
    const Size region = game.playable()->rules_as<canyon::Pool>()->region_size;
    for (int band = 0; std::cmp_less(band, world.bands().size()); ++band) {
        Rect lane = Rect::at(world.band_area(world.first_band() + band).origin(), region);
        for (const int number : world.bands()[band]) {
            regions_.push_back({number, box_of(to_real(lane))});
            lane.x += region.width;
        }
    }
}

} // namespace gulch::play
