#include "core/render/scene/scene.hpp"

#include <algorithm>
#include <utility>

namespace gulch::render {
namespace {

constexpr double dimmed_opacity = 0.35;

struct ShownLayer {
    const Layer* layer;
    LayerStyle style;
};

std::vector<ShownLayer> shown_layers(const Map& map, double zoom, const DrawOptions& options) {
    struct Inherited {
        bool chosen = false;
        bool highlighted = false;
    };
    std::vector<Inherited> groups(1, {false, !find_layer(map, options.highlight)});
    std::vector<ShownLayer> shown;
    for (const PlacedLayer& placed : placed_layers(map)) {
        const Layer& layer = *placed.layer;
        groups.resize(placed.depth + 1);
        const Inherited own{std::ranges::contains(options.only, layer.key) || (groups.back().chosen && layer.visible),
                            groups.back().highlighted || layer.key == options.highlight};
        groups.push_back(own);
        if (layer.group() || !(options.only.empty() ? placed.visible : own.chosen)) continue;
        const PointF shift =
            options.view_centre ? parallax_shift(map, placed.parallax, *options.view_centre) : PointF{};
        const Look look{placed.tint.value_or(Look{}.tint),
                        to_opacity(placed.opacity * (own.highlighted ? 1 : dimmed_opacity))};
        shown.push_back({&layer, {look, layer.blend, placed.offset + shift, placed.parallax, zoom, options.shapes}});
    }
    return shown;
}

SceneLayer make_layer(PaintContext& context, const ShownLayer& shown) {
    const auto& [layer, style] = shown;
    if (const TileLayer* tiles = layer->tiles()) return {style, CellPainter(context, style, *tiles)};
    if (const ObjectGroup* objects = layer->objects()) return {style, ObjectPainter(context, style, *objects)};
    return {style, ImagePainter(style, *layer->image())};
}

bool can_follow(const SceneLayer& layer, const ShownLayer& next) {
    if (layer.style != next.style) return false;
    if (const auto* image = std::get_if<ImagePainter>(&layer.painter))
        return next.layer->image() && image->shows(*next.layer->image());
    return std::holds_alternative<CellPainter>(layer.painter) ? next.layer->tiles() != nullptr
                                                              : next.layer->objects() != nullptr;
}

void follow(SceneLayer& layer, const Layer& next) {
    layer.changed.clear();
    if (auto* cells = std::get_if<CellPainter>(&layer.painter)) cells->follow(*next.tiles(), layer.changed);
    if (auto* objects = std::get_if<ObjectPainter>(&layer.painter)) objects->follow(*next.objects(), layer.changed);
}

} // namespace

void SceneLayer::paint(const Target& target, std::int64_t time_ms, Painted& painted) {
    std::visit([&](auto& own) { own.paint(target, time_ms, painted); }, painter);
}

void SceneLayer::for_each_tile(Rect area, const TileVisitor& visit) {
    if (auto* cells = std::get_if<CellPainter>(&painter)) cells->for_each_tile(area, visit);
    if (auto* objects = std::get_if<ObjectPainter>(&painter)) objects->for_each_tile(area, visit);
}

Scene::Change Scene::show(const Map& map, double zoom, const DrawOptions& options) {
    const std::vector<ShownLayer> shown = shown_layers(map, zoom, options);
    bool same_layers = shown.size() == layers_.size();
    if (!context_ || !context_->suits(map, options.placeholders)) {
        layers_.clear();
        context_ = std::make_unique<PaintContext>(map, options.placeholders);
        same_layers = false;
    }
    std::vector<SceneLayer> before = std::exchange(layers_, {});
    layers_.reserve(shown.size());
    for (std::size_t index = 0; index < shown.size(); ++index) {
        if (index < before.size() && can_follow(before[index], shown[index])) {
            follow(layers_.emplace_back(std::move(before[index])), *shown[index].layer);
        } else {
            layers_.push_back(make_layer(*context_, shown[index]));
            same_layers = false;
        }
    }
    before.clear();
    context_->drop_unused_palettes();
    return same_layers ? Change::in_layers : Change::everything;
}

Painted Scene::paint(ImageView pixels, Point origin, std::int64_t time_ms) {
    Painted painted;
    for (SceneLayer& layer : layers_)
        layer.paint({pixels, origin, layer.style.blend}, time_ms, painted);
    return painted;
}

PointF parallax_shift(const Map& map, PointF factor, PointF view_centre) {
    const PointF away = view_centre - map.parallax_origin;
    return {away.x * (1 - factor.x), away.y * (1 - factor.y)};
}

} // namespace gulch::render
