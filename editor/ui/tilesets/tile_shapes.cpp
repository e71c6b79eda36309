// A tile's collision shapes are drawn in a tab of their own, as the objects of a small map.
#include "core/edit/tile_shapes.hpp"

#include "core/edit/layers.hpp"
#include "core/edit/new_map.hpp"
#include "editor/app/saving.hpp"
#include "editor/ui/tilesets/tilesets.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>

namespace gulch::ui {
namespace {

constexpr std::array<std::string_view, 8> preset_titles{
    "Slope up",   "Slope down", "Gentle slope, low",     "Gentle slope, high",
    "Lower half", "Upper half", "Outline of the pixels", "No shapes"};

// What a tab of shapes belongs to.
struct ShapesLink {
    std::weak_ptr<Document> owner;
    std::size_t tileset = 0;
    std::string tileset_name;
    TileId tile = 0;
    LayerKey layer;    // Nothing for any other tab.
    TileShapes stored; // As both last agreed.
    std::uint64_t step = 0;
};

// Null once its map is closed, or has lost the tileset or the tile.
const Tileset* tileset_of(const Editor& editor, const ShapesLink& link) {
    const std::shared_ptr<Document> owner = link.owner.lock();
    if (!std::ranges::contains(editor.documents(), owner) || link.tileset >= owner->map().tilesets.size())
        return nullptr;
    const Tileset& tileset = *owner->map().tilesets[link.tileset].tileset;
    const bool has_tile = !tileset.is_collection() || tileset.find_tile(link.tile);
    return tileset.name == link.tileset_name && has_tile ? &tileset : nullptr;
}

void put_shapes(Map& map, LayerKey key, const TileShapes& shapes) {
    if (!find_layer(map, key)) key = add_layer(map, LayerType::objects, "Shapes");
    for (Layer* layer : all_layers(map))
        if (ObjectGroup* group = layer->objects()) group->objects.edit() = layer->key == key ? shapes : TileShapes();
    for (const Shared<Object>& shape : shapes)
        map.next_object_id = std::max(map.next_object_id, shape->id + 1);
}

TileShapes shapes_in(const Map& map) {
    TileShapes shapes;
    for (const PlacedLayer& placed : placed_layers(map))
        if (const ObjectGroup* group = placed.layer->objects()) shapes.append_range(*group->objects);
    return shapes;
}

ImageRef picture_of(TileSource source) {
    if (!source.picture || !source.picture->image() || !source.picture->image()->bounds().contains(source.area))
        return {};
    Image part(source.area.size());
    for (int y = 0; y < source.area.height; ++y)
        std::copy_n(source.picture->image()->view().view(source.area).row(y), source.area.width, part.view().row(y));
    return {.picture = Picture::from_image(std::move(part))};
}

void open_shapes(Editor& editor, Document& owner) {
    const Shared<Tileset> tileset = picked_tileset(owner).tileset;
    const TileId id = owner.picked.tiles.front();
    for (const auto& open : editor.documents())
        if (const ShapesLink& link = open->attachments.get<ShapesLink>();
            link.owner.lock().get() == &owner && link.tileset == owner.picked.tileset && link.tile == id)
            return editor.make_current(*open);

    // A grid of up to four cells a side, to snap to.
    const Size size = size_of_tile(*tileset, id), cells{std::gcd(size.width, 4), std::gcd(size.height, 4)};
    Map map = new_map(Orientation::orthogonal, cells,
                      {std::max(1, size.width / cells.width), std::max(1, size.height / cells.height)});
    Layer& art = *find_layer(map, add_layer(map, LayerType::image, "Tile"));
    art.content = ImageLayer{picture_of(tileset->source_of(id))};
    art.locked = true;
    const LayerKey layer = add_layer(map, LayerType::objects, "Shapes");
    find_layer(map, layer)->objects()->colour = colour::accent;
    put_shapes(map, layer, shapes_of(*tileset, id));

    Document& document = editor.add_untitled(std::move(map), formatted("Shapes of tile {}", id));
    document.picked.choose_layer(layer);
    const double fitting = px(400) / static_cast<float>(std::max({size.width, size.height, 16}));
    if (fitting > 1) document.view = {to_real(Rect::at({}, size)).centre(), std::floor(fitting)};
    document.attachments.get<ShapesLink>() = {
        owner.weak_from_this(),  owner.picked.tileset,           tileset->name, id, layer,
        shapes_of(*tileset, id), document.history().current().id};
}

// Whichever side has changed, the other follows.
void keep_in_step(Editor& editor, Document& document, ShapesLink& link, const Tileset& tileset) {
    if (link.step != document.history().current().id) {
        link.stored = shapes_in(document.map());
        editor.edit(*link.owner.lock(), "Change collision shapes",
                    [&](Map& map) { set_shapes(map.tilesets[link.tileset].tileset.edit(), link.tile, link.stored); });
    } else if (TileShapes shapes = shapes_of(tileset, link.tile); shapes != link.stored) {
        link.stored = std::move(shapes);
        editor.edit(document, "Take the tile's shapes", [&](Map& map) { put_shapes(map, link.layer, link.stored); });
    } else {
        return;
    }
    link.step = document.history().current().id;
    document.mark_saved({}, link.step, document.map());
}

void apply_preset(Editor& editor, Document& document, ShapePreset preset) {
    const std::string label(preset_titles[std::to_underlying(preset)]);
    const ShapesLink& link = document.attachments.get<ShapesLink>();
    const Tileset* linked = tileset_of(editor, link);
    editor.edit(document, label, [&](Map& map) {
        if (linked) return put_shapes(map, link.layer, shapes_for(*linked, link.tile, preset));
        Tileset& tileset = map.tilesets[document.picked.tileset].tileset.edit();
        for (const TileId id : document.picked.tiles)
            set_shapes(tileset, id, shapes_for(tileset, id, preset));
    });
}

void draw_banner(Workbench& workbench, Document& document) {
    Editor& editor = workbench.editor;
    ShapesLink& link = document.attachments.get<ShapesLink>();
    if (!link.layer || !document.file().empty()) return;
    ImGui::SetCursorPos({ImGui::GetCursorPosX() + px(8), ImGui::GetCursorPosY() + px(4)});
    const Tileset* tileset = tileset_of(editor, link);
    if (!tileset) return clipped("This tile is no longer open, so changes here do not reach it.", colour::caution);
    if (!document.has_staged()) keep_in_step(editor, document, link, *tileset);

    ImGui::BeginGroup();
    if (button("Done", icon::check, Emphasis::primary)) workbench.run_later("tileset.shapes_done");
    tooltip("Goes back to the map, whose tileset holds these shapes.");
    for (const auto [index, title] : std::views::enumerate(preset_titles)) {
        same_line_if_fits(button_width(title));
        if (button(title)) apply_preset(editor, document, static_cast<ShapePreset>(index));
    }
    ImGui::EndGroup();
    ImGui::Dummy({0, px(2)});
}

} // namespace

bool draw_sheet_for_shapes(Workbench& workbench, Document& document) {
    const ShapesLink& link = document.attachments.get<ShapesLink>();
    const Tileset* tileset = tileset_of(workbench.editor, link);
    if (!tileset || !document.map().tilesets.empty()) return false;
    Document& owner = *link.owner.lock();
    clipped("Click a tile to go on with it.", colour::quiet);
    const SheetView sheet(workbench.editor, *tileset, panel_state(owner).sheets[link.tileset], "tiles", {});
    sheet.for_each_visible([&](TileId id, RectF box) {
        if (shapes_of(*tileset, id).empty()) return;
        const ImVec2 dot = top_left(box.grown(-px(4)));
        ImGui::GetWindowDrawList()->AddCircleFilled(dot, px(3.5F), packed(colour::backdrop));
        ImGui::GetWindowDrawList()->AddCircleFilled(dot, px(2.5F), packed(colour::accent));
    });
    if (const auto place = sheet.place_of(link.tile)) sheet.outline(unit_rect(*place), colour::accent);
    if (!sheet.pressed || !sheet.hovered || sheet.hovered == link.tile) return true;
    owner.picked.tileset = link.tileset;
    owner.picked.tiles = {*sheet.hovered};
    owner.picked.stamp = make_stamp(owner.map(), picked_tileset(owner).gid_of(*sheet.hovered));
    workbench.run_later("tileset.shapes_done");
    workbench.run_later("tileset.shapes");
    return true;
}

void add_tile_shapes(Workbench& workbench) {
    Editor& editor = workbench.editor;
    const auto has_tiles = [](Document* document) { return has_tileset(document) && !document->picked.tiles.empty(); };
    editor.add_action({.id = "tileset.shapes",
                       .title = "Draw collision shapes",
                       .menu = "Tileset",
                       .order = 121,
                       .icon = icon::draw_polygon,
                       .run = [&editor](Document* document) { open_shapes(editor, *document); },
                       .enabled = has_tiles});
    for (const auto [index, title] : std::views::enumerate(preset_titles))
        editor.add_action({.id = formatted("tileset.shape_{}", index),
                           .title = std::string(title),
                           .menu = "Tileset/Shape of the picked tiles",
                           .order = 122 + static_cast<int>(index),
                           .run = [&editor, preset = static_cast<ShapePreset>(index)](
                                      Document* document) { apply_preset(editor, *document, preset); },
                           .enabled = has_tiles});
    editor.add_action({.id = "tileset.shapes_done",
                       .title = "Back from the collision shapes",
                       .run =
                           [&editor](Document* document) {
                               const std::shared_ptr<Document> owner =
                                   document->attachments.get<ShapesLink>().owner.lock();
                               app::close_document(editor, *document);
                               editor.make_current(*owner);
                           },
                       .enabled =
                           [&editor](Document* document) {
                               return tileset_of(editor, document->attachments.get<ShapesLink>()) != nullptr;
                           }});
    workbench.banners.emplace_back([&workbench](Document& document) { draw_banner(workbench, document); });
}

} // namespace gulch::ui
