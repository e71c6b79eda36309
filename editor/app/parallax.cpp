#include "editor/app/parallax.hpp"

#include "core/render/scene/scene.hpp"

#include <cmath>

namespace gulch::app {
namespace {

struct ParallaxCentre {
    std::optional<PointF> pixel;
};

// Pages hold whole pixels, and overlays must lie on them.
PointF shift_of(const Map& map, const PlacedLayer& placed, PointF centre) {
    const PointF shift = render::parallax_shift(map, placed.parallax, centre);
    return {std::round(shift.x), std::round(shift.y)};
}

Map shifted(Map map, std::optional<PointF> centre, PointF less) {
    if (!centre) return map;
    const std::vector<Layer*> layers = all_layers(map);
    const std::vector<PlacedLayer> placed = placed_layers(map);
    for (std::size_t index = 0; index < layers.size(); ++index)
        if (!placed[index].layer->group()) layers[index]->offset += shift_of(map, placed[index], *centre) - less;
    return map;
}

} // namespace

std::optional<PointF>& parallax_centre(Document& document) {
    return document.attachments.get<ParallaxCentre>().pixel;
}

PointF current_layer_shift(Document& document) {
    if (const std::optional<PointF> centre = parallax_centre(document))
        for (const PlacedLayer& placed : placed_layers(document.map()))
            if (placed.layer->key == document.picked.layer) return shift_of(document.map(), placed, *centre);
    return {};
}

Map with_parallax(Document& document, Map map) {
    return shifted(std::move(map), parallax_centre(document), {});
}

Map seen_from_current_layer(Document& document) {
    return shifted(document.map(), parallax_centre(document), current_layer_shift(document));
}

} // namespace gulch::app
