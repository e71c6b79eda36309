#include "core/edit/tile_shapes.hpp"
#include "core/level/kinds.hpp"
#include "editor/tools/state.hpp"
#include "editor/ui/tilesets/tilesets.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace gulch::ui {
namespace {

// The tiles that were picked before a drag with Ctrl, which adds to them or takes from them.
struct EarlierPick {
    std::vector<TileId> tiles;
    Rect dragged;
};

// The first picked tile, as of the last frame.
struct ShownPick {
    std::optional<std::pair<std::size_t, TileId>> tile;
};

// Tiles that were picked up from the map may lie anywhere in a large sheet.
void follow_pick(Document& document, const SheetView& sheet) {
    const app::Picked& picked = document.picked;
    const auto now = picked.tiles.empty() ? std::nullopt : std::optional(std::pair(picked.tileset, picked.tiles[0]));
    if (std::exchange(document.attachments.get<ShownPick>().tile, now) == now || !now || sheet.held) return;
    if (const auto place = sheet.place_of(now->second)) sheet.reveal(*place);
}

// The stamp has the tiles as they lie in the view.
void pick_tiles(Document& document, const SheetView& sheet, const std::set<TileId>& ids) {
    Rect block;
    for (const TileId id : ids)
        block = block.united(unit_rect(*sheet.place_of(id)));
    std::vector<Gid> cells(static_cast<std::size_t>(area(block.size())));
    for (const TileId id : ids) {
        const Point place = *sheet.place_of(id) - block.origin();
        cells[place.y * block.width + place.x] = picked_tileset(document).gid_of(id);
    }
    document.picked.stamp = make_stamp(document.map(), block.size(), cells);
    document.picked.tiles.assign(ids.begin(), ids.end());
    document.picked.focus = app::Focus::tiles;
}

void follow_drag(Editor& editor, Document& document, const SheetView& sheet) {
    EarlierPick& earlier = document.attachments.get<EarlierPick>();
    if (sheet.pressed) earlier = {ImGui::GetIO().KeyCtrl ? document.picked.tiles : std::vector<TileId>{}, {}};
    const Rect block = sheet.dragged();
    if (std::exchange(earlier.dragged, block) == block) return;
    std::set<TileId> ids;
    for (const TileId id : earlier.tiles)
        if (sheet.place_of(id)) ids.insert(id);
    for (int y = block.y; y < block.bottom(); ++y)
        for (int x = block.x; x < block.right(); ++x)
            if (const auto id = sheet.tile_at({x, y}); id && ids.erase(*id) == 0) ids.insert(*id);
    pick_tiles(document, sheet, ids);
    const bool paints = tools::is_current_tool(editor, "bucket") || tools::is_current_tool(editor, "shape");
    if (!paints && is_met(Needs::tile_layer, &document)) editor.choose_tool("stamp");
}

void draw_picked(const Document& document, const SheetView& sheet) {
    const std::vector<TileId>& picked = document.picked.tiles;
    Rect block;
    for (const TileId id : picked)
        if (const auto place = sheet.place_of(id)) block = block.united(unit_rect(*place));
    const bool is_block = area(block.size()) == std::ssize(picked);
    sheet.for_each_visible([&](TileId id, RectF box) {
        if (!std::ranges::binary_search(picked, id)) return;
        ImGui::GetWindowDrawList()->AddRectFilled(top_left(box), bottom_right(box), packed(colour::accent, 0.2F));
        if (!is_block) sheet.outline(unit_rect(*sheet.place_of(id)), colour::accent);
    });
    if (is_block && !block.empty()) sheet.outline(block, colour::accent);
}

std::string describe_tile(const Tileset& tileset, TileId id) {
    std::string words = formatted("Tile {}", id);
    const Tile* tile = tileset.find_tile(id);
    if (!tile) return words;
    if (const Property* kind = find_property(tile->properties, kind_property)) words += " · " + kind->value;
    if (!tile->animation.empty()) words += " · animated";
    if (!shapes_of(tileset, id).empty()) words += " · has shapes";
    if (!tile->image.file.path.empty()) words += " · " + to_utf8(tile->image.file.path.filename());
    return words;
}

void draw_menu(Workbench& workbench, Document& document, const SheetView& sheet) {
    if (sheet.pressed && sheet.held == ImGuiMouseButton_Right && sheet.hovered) {
        if (!std::ranges::contains(document.picked.tiles, *sheet.hovered))
            pick_tiles(document, sheet, {*sheet.hovered});
        ImGui::OpenPopup("tile");
    }
    if (!ImGui::BeginPopup("tile")) return;
    for (const std::string_view id : {"tileset.shapes", "tileset.animation", "tileset.terrain_layout",
                                      "tileset.add_images", "tileset.remove_tiles"})
        workbench.action_item(id);
    ImGui::EndPopup();
}

} // namespace

void draw_tiles_page(Workbench& workbench, Document& document) {
    panel_sheet(workbench.editor, document, [&](const SheetView& sheet) {
        if (sheet.held == ImGuiMouseButton_Left) follow_drag(workbench.editor, document, sheet);
        if (sheet.hovered && !sheet.held) sheet.outline(unit_rect(floored(*sheet.pointer)), colour::text, 1);
        draw_picked(document, sheet);
        draw_menu(workbench, document, sheet);
        follow_pick(document, sheet);
        const Tileset& tileset = *picked_tileset(document).tileset;
        if (sheet.held && area(sheet.dragged().size()) > 1)
            return formatted("{} × {} tiles", sheet.dragged().width, sheet.dragged().height);
        return sheet.hovered ? describe_tile(resolved_tileset(document), *sheet.hovered)
                             : formatted("{} · {}", tileset.name, count_of(tileset.tile_count(), "tile"));
    });
}

} // namespace gulch::ui
