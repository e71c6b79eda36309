#include "tests/ui/driver.hpp"

#include <imgui_internal.h>

#include <cmath>

namespace gulch::test {
namespace {

constexpr Pixel red = 0xFFFF0000;

Map empty_map(bool infinite) {
    Map map{.size = {600, 300}, .tile_size = {16, 16}, .infinite = infinite, .layers = {Layer{}}};
    Tileset tileset{.tile_size = map.tile_size};
    tileset.image.picture = Picture::from_image(Image(map.tile_size, red));
    map.tilesets.push_back({.tileset = tileset});
    return map;
}

void fill_cells(Driver& ui, Rect cells) {
    Map map = ui.map();
    map.layers[0].tiles()->cells.fill(cells, {1});
    ui.document().apply("Fill", map);
    ui.settle();
}

ImVec2 on_minimap(const Driver& ui, float across, float down) {
    const ui::Sighting& whole = ui.find("Whole map");
    return {std::lerp(whole.min.x, whole.max.x, across), std::lerp(whole.min.y, whole.max.y, down)};
}

// The pixel of the page that was drawn at that place, if any.
Pixel shown_at(const Driver& ui, ImVec2 place) {
    for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists)
        for (const ImDrawCmd& command : list->CmdBuffer) {
            if (command.TexRef._TexData || command.ElemCount < 6) continue;
            const ImDrawVert* corners = &list->VtxBuffer[static_cast<int>(command.VtxOffset) +
                                                         list->IdxBuffer[static_cast<int>(command.IdxOffset)]];
            const ImRect quad(corners[0].pos, corners[2].pos);
            if (quad.Contains(place) && ImRect(command.ClipRect).Contains(place))
                return ui.texture(command.GetTexID()).at(floored({place.x - quad.Min.x, place.y - quad.Min.y}));
        }
    return 0;
}

TEST(Minimap, FollowsEditsAndUndo) {
    Driver ui;
    ui.open(empty_map(false));
    ui.click("Minimap tab");
    fill_cells(ui, {0, 0, 300, 300});
    EXPECT_EQ(shown_at(ui, on_minimap(ui, 0.25F, 0.5F)), red);
    EXPECT_EQ(shown_at(ui, on_minimap(ui, 0.75F, 0.5F)), 0U);
    ui.press("Ctrl+Z");
    EXPECT_EQ(shown_at(ui, on_minimap(ui, 0.25F, 0.5F)), 0U);
}

TEST(Minimap, ShowsTheFloorUnderACanyonsRegions) {
    Driver ui;
    ui.open_sample("canyon/broken-canyon.tmx");
    Map map = ui.map();
    for (Layer& layer : map.layers)
        if (TileLayer* tiles = layer.tiles()) tiles->cells.fill({1, 1, 4, 16}, {});
    ui.document().apply("Clear", map);
    ui.click("Minimap tab");
    ui.settle();
    EXPECT_NE(shown_at(ui, on_minimap(ui, 0.1F, 0.5F)), 0U);
}

TEST(Minimap, ClickingAndDraggingMoveTheCanvas) {
    Driver ui;
    ui.open(empty_map(false));
    ui.click("Minimap tab");
    ui.press("Ctrl+0");
    const ImVec2 place = on_minimap(ui, 0.25F, 0.75F);
    ui.click(place);
    EXPECT_NEAR(ui.document().view.centre.x, 2400, 60);
    EXPECT_NEAR(ui.document().view.centre.y, 3600, 60);
    EXPECT_NEAR(ui.centre_of("Canvas window").x, place.x, 2);
    ui.drag(place, on_minimap(ui, -1, 2));
    EXPECT_EQ(ui.document().view.centre, (PointF{0, 4800}));
}

TEST(Minimap, GrowsWithAnInfiniteMap) {
    Driver ui;
    ui.open(empty_map(true));
    ui.click("Minimap tab");
    EXPECT_TRUE(ui.shows("Paint a tile"));
    fill_cells(ui, {-100, -100, 20, 20});
    fill_cells(ui, {80, 80, 20, 20});
    EXPECT_EQ(shown_at(ui, on_minimap(ui, 0.95F, 0.95F)), red);
    ui.click(on_minimap(ui, 0.05F, 0.05F));
    EXPECT_NEAR(ui.document().view.centre.x, -90 * 16, 40);
}

} // namespace
} // namespace gulch::test
