#include "core/map/limits.hpp"
#include "editor/ui/map_fields.hpp"
#include "editor/ui/properties/form.hpp"

#include <array>
#include <cfloat>

namespace gulch::ui {
namespace {

using Title = std::string_view;
constexpr auto render_orders = std::to_array<Title>({"Right, down", "Right, up", "Left, down", "Left, up"});
constexpr auto stagger_axes = std::to_array<Title>({"Y (rows)", "X (columns)"});
constexpr auto stagger_indices = std::to_array<Title>({"Odd", "Even"});
constexpr auto encodings =
    std::to_array<Title>({"CSV", "XML (old)", "Base64", "Base64, zlib", "Base64, gzip", "Base64, Zstandard"});
constexpr auto draw_orders = std::to_array<Title>({"Top down", "As listed"});
constexpr auto blend_modes =
    std::to_array<Title>({"Normal", "Add", "Multiply", "Screen", "Overlay", "Darken", "Lighten", "Colour dodge",
                          "Colour burn", "Hard light", "Soft light", "Difference", "Exclusion"});

// Both go through the Map menu's actions, which move the content too.
void size_rows(Workbench& workbench, const Map& map) {
    const Size size = map.size;
    fields::row_label("Size");
    if (button(map.infinite ? "Crop..." : formatted("{} × {}", size.width, size.height), icon::crop_simple,
               Emphasis::normal, {-FLT_MIN, 0}))
        workbench.run_later("map.resize");
    tooltip("Resize the map");
    fields::row_label("Infinite");
    if (bool infinite = map.infinite; fields::flag("Infinite", infinite)) workbench.run_later("map.infinite");
}

void orientation_rows(const Form<Map>& form) {
    const Orientation orientation = form.first().orientation;
    form.row("Orientation", &Map::orientation, fields::one_of(orientation_titles));
    if (orientation == Orientation::orthogonal)
        form.row("Render order", &Map::render_order, fields::one_of(render_orders));
    if (orientation == Orientation::hexagonal)
        form.row("Hex side", &Map::hex_side, fields::whole(0, limits::tile_side));
    if (orientation == Orientation::oblique)
        form.pair("Skew", &Map::skew, fields::whole(-limits::tile_side, limits::tile_side));
    if (orientation != Orientation::hexagonal && orientation != Orientation::staggered) return;
    form.row("Stagger axis", &Map::stagger_axis, fields::one_of(stagger_axes));
    form.row("Stagger index", &Map::stagger_index, fields::one_of(stagger_indices));
}

void image_rows(const Form<Layer>& form) {
    const auto image = [](auto& layer) -> auto& { return layer.image()->image; };
    if (form.subjects.size() == 1) {
        if (fields::image_row(image(form.first())))
            choose_image(*form.workbench, *form.document, image(form.first()),
                         [image, all = form.for_each](Map& map, const ImageRef& chosen) {
                             all(map, [&](Layer& layer) { image(layer) = chosen; });
                             return Result<>();
                         });
        if (!image(form.first()).empty()) form.row("Clear colour", image, transparent_colour_field);
    }
    form.row("Repeat across", [](auto& layer) -> auto& { return layer.image()->repeat_x; }, fields::flag);
    form.row("Repeat down", [](auto& layer) -> auto& { return layer.image()->repeat_y; }, fields::flag);
}

// For layers that are all of one type.
void content_rows(const Form<Layer>& form) {
    if (form.first().image()) image_rows(form);
    if (form.first().tiles())
        form.row("Stored as", [](auto& layer) -> auto& { return layer.tiles()->encoding; }, fields::one_of(encodings));
    if (!form.first().objects()) return;
    form.row("Colour", [](auto& layer) -> auto& { return layer.objects()->colour; }, fields::maybe_colour);
    form.row(
        "Draw order", [](auto& layer) -> auto& { return layer.objects()->draw_order; }, fields::one_of(draw_orders));
}

} // namespace

void draw_map_form(Workbench& workbench, Document& document, const Map& map) {
    const Form<Map> form{
        &workbench, document.shared_from_this(), {&map}, [](Map& changed, const auto& change) { change(changed); }};
    form.class_row("map");
    size_rows(workbench, map);
    form.pair("Tile size", &Map::tile_size, fields::whole(1, limits::tile_side));
    orientation_rows(form);
    form.pair("Parallax origin", &Map::parallax_origin, fields::real);
    form.row("Background", &Map::background, fields::maybe_colour);
    form.custom_properties(inherited_by(map));
}

void draw_layer_form(Workbench& workbench, Document& document, const Map& map) {
    std::vector<LayerKey> keys = document.picked.layers;
    std::ranges::stable_partition(keys, [&](LayerKey key) { return key == document.picked.layer; });
    Form<Layer> form{&workbench, document.shared_from_this(), {}, [keys](Map& changed, const auto& change) {
                         for (const LayerKey key : keys)
                             if (Layer* layer = find_layer(changed, key)) change(*layer);
                     }};
    for (const LayerKey key : keys)
        if (const Layer* layer = find_layer(map, key)) form.subjects.push_back(layer);
    if (form.subjects.empty()) return empty_state("The map has no layer yet.");

    ImGui::PushID(static_cast<int>(form.first().key.value));
    form.row("Name", &Layer::name, fields::line);
    form.class_row("layer");
    form.row("Visible", &Layer::visible, fields::flag);
    form.row("Locked", &Layer::locked, fields::flag);
    form.row("Opacity", &Layer::opacity, fields::percent);
    form.row("Tint", &Layer::tint, fields::maybe_colour);
    form.row("Blend mode", &Layer::blend, fields::one_of(blend_modes));
    form.pair("Offset", &Layer::offset, fields::real);
    form.pair("Parallax", &Layer::parallax, fields::real);
    const auto is_like_first = [&](const Layer* layer) {
        return layer->content.index() == form.first().content.index();
    };
    if (std::ranges::all_of(form.subjects, is_like_first)) content_rows(form);
    form.custom_properties(inherited_by(map, document.level(), form.first()));
    ImGui::PopID();
}

} // namespace gulch::ui
