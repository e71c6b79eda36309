#include "core/edit/custom_types.hpp"
#include "core/level/kinds.hpp"
#include "editor/ui/editing/text_object.hpp"
#include "editor/ui/widgets.hpp"
#include "editor/ui/workbench.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace gulch::ui {
namespace {

constexpr const char* names_action = "view.object_names";
constexpr std::size_t most_in_detail = 1000; // More than this in view get a bare outline.
constexpr std::size_t most_names = 200;
constexpr Colour usual_colour = rgb(0xC9C6D0);

// An object as drawn, worked out only when it changes.
struct Figure {
    Shared<Object> object;
    std::vector<PointF> outline;
    RectF bounds;
    std::optional<Kind> kind;
};

struct LayerFigures {
    Shared<std::vector<Shared<Object>>> source;
    std::vector<Figure> figures;
};

struct Figures {
    std::optional<Placement> placement;
    std::vector<MapTileset> tilesets;
    std::map<LayerKey, LayerFigures> layers;
};

struct Sighted {
    const Figure* figure;
    const PlacedLayer* layer;
    bool picked;
    bool is_region; // The mode's overlay names and tints these.
};

std::optional<Kind> kind_in(const Properties& properties) {
    return declared_kind(properties, {}).value_or(std::nullopt);
}

void follow(LayerFigures& known, const Map& map, const ObjectGroup& group) {
    if (known.source.same_as(group.objects)) return;
    known.source = group.objects;
    known.figures.resize(group.objects->size());
    for (std::size_t index = 0; index < known.figures.size(); ++index)
        if (const Shared<Object>& object = (*group.objects)[index]; !known.figures[index].object.same_as(object))
            known.figures[index] = {object, object_outline(map, *object), object_bounds(map, *object),
                                    kind_in(effective_properties(map, *object))};
}

std::vector<Sighted> objects_in_view(Document& document, const CanvasPainter& view,
                                     const std::vector<PlacedLayer>& layers) {
    Figures& known = document.attachments.get<Figures>();
    if (known.placement != view.placement || known.tilesets != view.map->tilesets)
        known = {view.placement, view.map->tilesets};
    std::erase_if(known.layers, [&](const auto& entry) { return !find_layer(*view.map, entry.first); });
    std::vector<ObjectKey> picked = document.picked.objects;
    std::ranges::sort(picked);
    const std::optional<Mode> mode = document.mode();

    std::vector<Sighted> sighted;
    for (const PlacedLayer& placed : layers) {
        if (!placed.visible || !placed.layer->objects()) continue;
        LayerFigures& figures = known.layers[placed.layer->key];
        follow(figures, *view.map, *placed.layer->objects());
        const RectF seen = view.visible_pixels().moved(-placed.offset).grown(px(16) / view.zoom);
        const std::optional<Kind> layer_kind = kind_in(placed.layer->properties);
        for (const Figure& figure : figures.figures) {
            if (!figure.bounds.grown(1).overlaps(seen) || !figure.object->visible) continue;
            const std::optional<Kind> kind = figure.kind ? figure.kind : layer_kind;
            sighted.push_back({&figure, &placed, std::ranges::binary_search(picked, figure.object->key),
                               mode && kind && row_of(*kind).marks_rectangle() && row_of(*kind).works_in(*mode)});
        }
    }
    return sighted;
}

void draw_pin(const CanvasPainter& view, PointF pixel, ImU32 ink) {
    const ImVec2 centre = view.to_screen(pixel);
    view.list->AddCircleFilled(centre, px(5.5F), packed(colour::backdrop, 0.7F));
    view.list->AddCircle(centre, px(4), ink, 0, px(1.5F));
    view.list->AddCircleFilled(centre, px(1.5F), ink);
}

void fill_outline(const CanvasPainter& view, const Figure& figure, ImU32 fill) {
    constexpr std::size_t most_corners = 128; // Cutting a polygon into triangles takes their square in time.
    if (figure.outline.size() < 3 || figure.outline.size() > most_corners) return;
    for (const PointF corner : figure.outline)
        view.list->PathLineTo(view.to_screen(corner));
    if (figure.object->shape == Shape::polygon)
        view.list->PathFillConcave(fill);
    else
        view.list->PathFillConvex(fill);
}

void draw_object(const CanvasPainter& view, const Sighted& seen, bool in_detail) {
    const Figure& figure = *seen.figure;
    const Object& object = *figure.object;
    const auto opacity = static_cast<float>(std::clamp(seen.layer->opacity * object.opacity, 0.0, 1.0));
    const bool is_text = object.gid.empty() && object.shape == Shape::text;
    if (is_text) draw_text_object(view, object, opacity);
    if (!seen.picked && !object.gid.empty()) return;
    const bool bare = is_text || !object.gid.empty() || seen.is_region;

    const Colour tint =
        seen.picked
            ? colour::accent
            : class_colour(*view.map, object).value_or(seen.layer->layer->objects()->colour.value_or(usual_colour));
    const ImU32 ink = packed(tint, seen.picked ? 1 : opacity * (bare ? 0.35F : 1));
    const double extent = std::max(figure.bounds.width, figure.bounds.height);
    if (extent == 0 && in_detail) return draw_pin(view, figure.bounds.origin(), ink);
    if (extent * view.zoom < px(in_detail ? 3 : 8)) {
        const ImVec2 centre = view.to_screen(figure.bounds.centre());
        return view.list->AddRectFilled({centre.x - px(1), centre.y - px(1)}, {centre.x + px(2), centre.y + px(2)},
                                        ink);
    }
    const bool closed = object.shape != Shape::polyline;
    if (in_detail && closed && !bare) fill_outline(view, figure, packed(tint, 0.16F * opacity));
    if (in_detail && (seen.picked || !bare))
        view.line(figure.outline, packed(colour::backdrop, 0.5F * opacity), seen.picked ? 4 : 3, closed);
    view.line(figure.outline, ink, seen.picked && in_detail ? 2 : 1, closed);
}

void draw_names(const CanvasPainter& view, std::vector<Sighted> sighted, bool one_picked) {
    std::erase_if(sighted, [](const Sighted& seen) { return seen.is_region || seen.figure->object->name.empty(); });
    if (sighted.size() > most_names) std::erase_if(sighted, [](const Sighted& seen) { return !seen.picked; });
    if (sighted.size() > most_names) return;
    for (const Sighted& seen : sighted) {
        const RectF box = seen.figure->bounds.moved(seen.layer->offset);
        // Above the handle that rotates a selected object.
        const double gap = px(seen.picked && one_picked && !box.empty() ? 33 : 7) / view.zoom;
        view.label({box.centre().x, box.y - gap}, seen.figure->object->name,
                   seen.picked ? colour::accent : colour::text, {0.5F, 1});
    }
}

void draw_objects(const Editor& editor, Document& document, const CanvasPainter& view) {
    const std::vector<PlacedLayer> layers = placed_layers(*view.map);
    std::vector<Sighted> sighted = objects_in_view(document, view, layers);
    for (const Sighted& seen : sighted)
        draw_object(view.shifted(seen.layer->offset), seen, sighted.size() <= most_in_detail);
    if (editor.settings.flag(names_action, true))
        draw_names(view, std::move(sighted), document.picked.objects.size() == 1);
}

} // namespace

void add_object_overlay(Workbench& workbench) {
    workbench.add_toggle({.id = names_action, .title = "Object names", .menu = "View", .order = 160, .icon = icon::tag},
                         true);
    workbench.overlays.push_back({200, [&editor = workbench.editor](Document& document, const CanvasPainter& view) {
                                      draw_objects(editor, document, view);
                                  }});
}

} // namespace gulch::ui
