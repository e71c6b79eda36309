#include "core/base/files.hpp"
#include "core/base/image_io.hpp"
#include "core/base/text.hpp"
#include "core/edit/new_map.hpp"
#include "core/edit/terrain/palette.hpp"
#include "core/edit/tile_shapes.hpp"
#include "core/edit/tilesets.hpp"
#include "core/modes/platformer/rules/level.hpp"
#include "core/render/blit.hpp"
#include "core/render/draw_map.hpp"
#include "editor/tools/terrain_tool.hpp"
#include "tests/support/terrain.hpp"
#include "tests/ui/driver.hpp"

namespace gulch::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TilesetUi : public testing::Test {
protected:
    // A map with the mine's sheet of 8 x 6 tiles, and nothing known about them.
    void open_bare(Orientation orientation = Orientation::orthogonal) {
        Map map = new_map(orientation, {16, 12}, {16, 16});
        add_layer(map, LayerType::tiles);
        must(add_tileset(map, must(sheet_tileset("mine", must(ImageRef::open(image)), {{16, 16}}))));
        ui.open(map);
    }
    void make_terrain() {
        ui.drag(on_tile({0.5, 0.5}), on_tile({7.5, 1.5}));
        ui.menu({"Tileset", "Terrain from a layout..."});
        ui.click("Create");
    }
    ImVec2 on_tile(PointF place, std::string_view view = "tiles") const {
        const ui::Sighting& sheet = ui.find(view);
        const float side = (sheet.max.x - sheet.min.x) / 8;
        return {sheet.min.x + side * static_cast<float>(place.x), sheet.min.y + side * static_cast<float>(place.y)};
    }
    const Tileset& tileset() { return *ui.map().tilesets.back().tileset; }
    const CellGrid& cells() { return ui.document().current_layer()->tiles()->cells; }
    std::optional<Kind> kind_of(TileId id) { return must(kind_of_tile(ui.map(), ui.map().tilesets[0].gid_of(id))); }
    Verdict verdict() { return must(*ui.document().report()).verdict(); }

    Driver ui;
    Path image = ui.folder.write("mine.png", must(read_file(source_file("samples/platformer/mine.png"))));
};

TEST_F(TilesetUi, ATilesetIsFoundByItsName) {
    open_bare();
    ui.editor().edit(ui.document(), "Add", [&](Map& map) {
        for (const auto& [name, side] : {std::pair("Rocks", 8), std::pair("Water", 32)})
            must(add_tileset(map, must(sheet_tileset(name, must(ImageRef::open(image)), {{side, side}}))));
    });
    ui.settle();
    ui.click("All tilesets");
    ui.type("wat");
    EXPECT_FALSE(ui.has("tileset Rocks"));
    ui.press("Enter");
    EXPECT_EQ(ui.document().picked.tileset, 2);
    ui.click("All tilesets");
    ui.click("tileset Rocks");
    EXPECT_EQ(ui.document().picked.tileset, 1);
}

TEST_F(TilesetUi, TheSheetScrollsToATileThatIsPickedUpFromTheMap) {
    open_bare();
    ui.editor().edit(ui.document(), "Paint", [](Map& map) { map.layers[0].tiles()->cells.set({0, 0}, Gid{48}); });
    for (int step = 0; step < 6; ++step)
        ui.click("Larger tiles");
    const auto shows_last_tile = [&] {
        const ImVec2 corner = ui.find("tiles").max;
        ui.move_to({corner.x - 30, corner.y - 30});
        ui.settle();
        return ui.shows("Tile 47");
    };
    EXPECT_FALSE(shows_last_tile());
    ui.click_cell({0, 0}, ImGuiMouseButton_Right);
    EXPECT_TRUE(shows_last_tile());
}

TEST_F(TilesetUi, ShapesAreDrawnForOneTileAfterAnother) {
    open_bare();
    ui.click(on_tile({1.5, 0.5}), ImGuiMouseButton_Right);
    ui.click("Draw collision shapes");
    ui.click("Slope up");
    ui.click(on_tile({2.5, 0.5}));
    ui.click("Lower half");
    ui.click("Done");
    EXPECT_EQ(ui.editor().documents().size(), 1);
    EXPECT_EQ(shapes_of(tileset(), 1).at(0)->shape, Shape::polygon);
    EXPECT_EQ(shapes_of(tileset(), 2).at(0)->size, (SizeF{16, 8}));
}

TEST_F(TilesetUi, FromABareImageToAProvenPlatformer) {
    ui.open(image);
    EXPECT_TRUE(ui.shows("8 × 6 tiles"));
    ui.click("Create");
    ui.drag(on_tile({0.5, 0.5}), on_tile({2.5, 0.5}));
    EXPECT_EQ(verdict(), Verdict::unsafe);
    ui.click("Tiles");
    ui.click(on_tile({1.5, 0.5}));
    ui.drag_cells({0, 14}, {39, 14});
    EXPECT_EQ(verdict(), Verdict::safe);
}

TEST_F(TilesetUi, FromABareImageToAProvenCanyon) {
    ui.open(image);
    ui.click("Use it in");
    ui.click("A new canyon");
    ui.click("Create");
    ui.click(on_tile({1.5, 0.5}));
    ui.click("Tiles");
    ui.click(on_tile({1.5, 0.5}));
    ui.drag_cells({0, 5}, {1, 5});
    EXPECT_EQ(verdict(), Verdict::safe);
    ui.drag_cells({2, 5}, {3, 5});
    EXPECT_EQ(verdict(), Verdict::unsafe);
}

TEST_F(TilesetUi, TheNewTilesetDialogFollowsItsFields) {
    open_bare();
    ui.open(image);
    ui.fill_in("Tile width", "200");
    EXPECT_TRUE(ui.shows("no tile of 200 x 16"));
    ui.fill_in("Tile width", "30");
    ui.fill_in("Spacing", "2");
    EXPECT_TRUE(ui.shows("4 × 5 tiles"));
    ui.click("A colour is transparent");
    ui.click(on_tile({1.5, 1.5}, "dialog tiles"));
    ui.click("Create");
    EXPECT_EQ(ui.map().tilesets.back().first_gid, 49U);
    EXPECT_EQ(tileset().tile_count(), 20);
    EXPECT_EQ(tileset().image.picture->image()->at({24, 24}), 0U);
}

TEST_F(TilesetUi, ADragPicksAStampAndCtrlAddsToIt) {
    open_bare();
    ui.drag(on_tile({1.5, 0.5}), on_tile({2.5, 1.5}));
    ui.click_cell({5, 5});
    EXPECT_THAT(cells().read({4, 4, 2, 2}), ElementsAre(Gid{2}, Gid{3}, Gid{10}, Gid{11}));
    ui.hold(ImGuiMod_Ctrl, true);
    ui.click(on_tile({1.5, 0.5}));
    ui.click(on_tile({4.5, 0.5}));
    EXPECT_THAT(ui.document().picked.tiles, ElementsAre(2, 4, 9, 10));
}

TEST_F(TilesetUi, AStrokeOfKindsIsOneUndoStep) {
    ui.open_sample("platformer/pit.tmx");
    ui.click("Kinds");
    ui.click("Hazard");
    ui.drag(on_tile({0.5, 0.5}), on_tile({6.5, 0.5}));
    EXPECT_EQ(kind_of(3), Kind::hazard);
    ui.click(on_tile({3.5, 0.5}), ImGuiMouseButton_Right);
    EXPECT_EQ(kind_of(3), std::nullopt);
    ui.press("Ctrl+Z");
    ui.press("Ctrl+Z");
    EXPECT_FALSE(ui.document().dirty());
}

TEST_F(TilesetUi, ADragWithinOneFrameKeepsItsCornerAndItsEnd) {
    ui.open_sample("platformer/pit.tmx");
    const auto flick = [&] {
        ui.move_to(on_tile({0.5, 0.5}));
        ui.mouse(ImGuiMouseButton_Left, true);
        for (const ImVec2 point : {on_tile({6.5, 0.5}), on_tile({6.5, 1.5})})
            ImGui::GetIO().AddMousePosEvent(point.x, point.y);
        ui.mouse(ImGuiMouseButton_Left, false);
        ui.settle();
    };
    flick();
    EXPECT_EQ(ui.document().picked.tiles.size(), 14U);
    ui.click("Kinds");
    ui.click("Hazard");
    flick();
    for (const TileId id : {0, 1, 2, 3, 4, 5, 6, 14})
        EXPECT_EQ(kind_of(id), Kind::hazard) << id;
    EXPECT_NE(kind_of(12), Kind::hazard);
    ui.press("Ctrl+Z");
    EXPECT_FALSE(ui.document().dirty());
}

TEST_F(TilesetUi, OpeningATilesetLeavesTheMapAlone) {
    open_bare();
    const app::Document& first = ui.document();
    ui.open(ui.folder.write(
        "more.tsx", R"(<tileset name="more" tilewidth="8" tileheight="8"><image source="mine.png"/></tileset>)"));
    EXPECT_EQ(first.map().tilesets.size(), 1U);
    EXPECT_EQ(tileset().name, "more");
    ui.click("Kinds");
    ui.click(on_tile({0.5, 0.5}));
    ui.press("Ctrl+S");
    EXPECT_THAT(ui.folder.read("more.tsx"), HasSubstr("value=\"solid\""));
}

TEST_F(TilesetUi, KShowsTheKindsOnTheCanvas) {
    ui.open_sample("platformer/pit.tmx");
    const int plain = ImGui::GetDrawData()->TotalVtxCount;
    ui.press("K");
    EXPECT_GT(ImGui::GetDrawData()->TotalVtxCount, plain + 200);
}

TEST_F(TilesetUi, TerrainIsMadeInOneStepAndPaintedOnEveryOrientation) {
    for (const Orientation orientation :
         {Orientation::orthogonal, Orientation::isometric, Orientation::staggered, Orientation::hexagonal}) {
        open_bare(orientation);
        ui.press("B");
        make_terrain();
        ASSERT_EQ(tileset().wang_sets.at(0).tiles.at(0), (WangId{0, 0, 0, 1, 0, 0, 0, 0}));
        ui.drag_cells({3, 4}, {11, 7});
        const terrain::Palette palette(ui.map().tilesets[0], tileset().wang_sets[0], GridGeometry::of(ui.map()));
        EXPECT_FALSE(cells().at({3, 4}).empty() || cells().at({11, 7}).empty());
        EXPECT_THAT(terrain_seams(ui.map(), ui.document().picked.layer, palette, {0, 0, 16, 12}), testing::IsEmpty());
        ui.press("Ctrl+Z");
        EXPECT_TRUE(cells().bounds().empty());
    }
}

TEST_F(TilesetUi, TheTerrainBrushErasesAndKeepsToTheSelection) {
    open_bare();
    make_terrain();
    ui.click(ui.on_canvas({80, 80}));
    EXPECT_EQ(cells().bounds(), (Rect{4, 4, 2, 2}));
    ui.click("Erase terrain");
    ui.document().picked.cells = CellSelection(Rect{0, 0, 5, 12});
    ui.click(ui.on_canvas({80, 80}));
    EXPECT_EQ(cells().bounds(), (Rect{5, 4, 1, 2}));
}

TEST_F(TilesetUi, AWideTerrainBrushDrawsALineAndPicksUpTerrain) {
    ui.open_sample("platformer/pit.tmx");
    ui.menu({"Layer", "New tile layer"});
    ui.press("T");
    tools::terrain_brush(ui.document()).size = 3;
    ui.click(ui.on_canvas({80, 80}));
    ui.hold(ImGuiMod_Shift, true);
    ui.click(ui.on_canvas({240, 80}));
    ui.hold(ImGuiMod_Shift, false);
    EXPECT_EQ(cells().bounds(), (Rect{3, 3, 14, 4}));
    EXPECT_THAT(cells().read({4, 4, 12, 2}), testing::Each(Gid{10}));
    ui.click(ui.on_canvas({51, 51}), ImGuiMouseButton_Right);
    EXPECT_EQ(tools::terrain_brush(ui.document()).colour, 2);
}

TEST_F(TilesetUi, TerrainIsMarkedOnTilesByHand) {
    open_bare();
    ui.menu({"Tileset", "Terrain sets..."});
    ui.click("Add a terrain set");
    ui.drag(on_tile({0.8, 0.8}, "dialog tiles"), on_tile({2.2, 0.8}, "dialog tiles"));
    ui.click("Add terrain");
    ui.click(on_tile({1.2, 0.2}, "dialog tiles"));
    EXPECT_EQ(tileset().wang_sets.at(0).tiles.at(1), (WangId{0, 0, 0, 1, 0, 1, 0, 2}));
    ui.click("Remove this terrain", 0);
    EXPECT_THAT(tileset().wang_sets[0].tiles, ElementsAre(std::pair(1, WangId{0, 0, 0, 0, 0, 0, 0, 1})));
    ui.press("Ctrl+Z");
    EXPECT_EQ(tileset().wang_sets[0].tiles.size(), 3U);
}

TEST_F(TilesetUi, AnAnimationIsBuiltFrameByFrame) {
    open_bare();
    ui.drag(on_tile({0.5, 3.5}), on_tile({1.5, 3.5}));
    ui.menu({"Tileset", "Tile animation..."});
    ui.click("Use the 2 picked tiles");
    ui.fill_in("Frame time", "250");
    ui.click(on_tile({3.5, 3.5}, "dialog tiles"));
    ui.click("Earlier", 2);
    ui.click("Remove frame", 0);
    ui.click("Done");
    EXPECT_THAT(tileset().find_tile(24)->animation, ElementsAre(AnimationFrame{27, 250}, AnimationFrame{25, 100}));
}

TEST_F(TilesetUi, ACollectionTakesAndLosesImages) {
    open_bare();
    ui.menu({"Tileset", "New collection of images..."});
    ui.choose_file(image);
    ui.menu({"Tileset", "Add images..."});
    ui.choose_file(source_file("samples/canyon/desert.png"));
    EXPECT_EQ(tileset().tile_count(), 2);
    ui.click(on_tile({0.5, 0.5}));
    ui.menu({"Tileset", "Remove picked images"});
    EXPECT_EQ(tileset().tile_size, (Size{128, 64}));
}

TEST_F(TilesetUi, ATilesetGoesToAFileAndComesBack) {
    open_bare();
    ui.click(on_tile({0.5, 0.5}));
    ui.click_cell({1, 1});
    ui.menu({"Tileset", "Save as TSX..."});
    ui.choose_file(ui.folder / "mine.tsx");
    EXPECT_THAT(ui.folder.read("mine.tsx"), HasSubstr("source=\"mine.png\""));
    ui.menu({"Tileset", "Remove tileset"});
    ui.click("Remove");
    EXPECT_TRUE(cells().bounds().empty());
    ui.click("Add a tileset file...");
    ui.choose_file(ui.folder / "mine.tsx");
    EXPECT_EQ(ui.map().tilesets.at(0).file.path, ui.folder / "mine.tsx");
    ui.menu({"Tileset", "Embed in the map"});
    EXPECT_TRUE(ui.map().tilesets[0].file.empty());
}

TEST_F(TilesetUi, TheMapKeepsItsLookWhenTheImageGrowsWider) {
    open_bare();
    ui.click(on_tile({3.5, 2.5}));
    ui.click_cell({1, 1});
    ui.do_chores();
    const Image before = must(render_map(ui.map()));
    Image wider({160, 96});
    copy(wider.view(), {}, tileset().image.picture->image()->view());
    ui.folder.write("mine.png", encode_png(wider.view()));
    ui.do_chores();
    EXPECT_EQ(tileset().columns(), 10);
    ui.click_cell({2, 1});
    EXPECT_EQ(cells().at({2, 1}), cells().at({1, 1}));
    ui.press("Ctrl+Z");
    EXPECT_EQ(must(render_map(ui.map())), before);
}

constexpr std::string_view foreign_level =
    R"(<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="art" tilewidth="16" tileheight="16"><image source="mine.png"/></tileset>
<layer name="Collision" width="4" height="2"><data encoding="csv">0,0,0,0,2,2,2,2</data></layer>
<objectgroup name="Things"><object type="flag" x="48" y="0" width="16" height="16"/></objectgroup></map>)";

TEST_F(TilesetUi, AMissingImageCanBeLocated) {
    ui.open(ui.folder.write("moved/level.tmx", foreign_level));
    EXPECT_TRUE(ui.shows("mine.png is missing"));
    ui.click("Locate...");
    ui.choose_file(image);
    EXPECT_EQ(tileset().tile_count(), 48);
}

TEST_F(TilesetUi, AForeignMapAndItsFolderAreSetUp) {
    ui.folder.write("second.tmx", foreign_level);
    ui.open(ui.folder.write("first.tmx", foreign_level));
    ui.menu({"Map", "Set up game..."});
    ui.click("Keep it in the project");
    EXPECT_TRUE(ui.shows("it says \"collision\""));
    ui.click("Kind for Class \"flag\"");
    ui.click("Exit");
    ui.click("3. Start and exit");
    const ImVec2 middle = ui.centre_of("level preview");
    ui.click(ImVec2{middle.x - 10, middle.y - 10});
    EXPECT_TRUE(ui.shows("Safe"));
    ui.click("Also the 1 other map in this folder");
    ui.click("Set up");
    EXPECT_EQ(must(platformer::read_level(ui.map())).start, (Point{1, 0}));
    EXPECT_EQ(ui.folder.read("second.tmx"), foreign_level);
    ui.click("Change them");
    EXPECT_THAT(ui.folder.read("second.tmx"), HasSubstr("value=\"exit\""));
    EXPECT_FALSE(ui.document().dirty());
    EXPECT_TRUE(ui.shows("0 safe, 0 unsafe, 1 undecided"));
    EXPECT_TRUE(ui.shows("Cannot be checked yet"));
}

// With a start on the left and an exit on the right.
std::string level_with(std::string_view layer, std::string_view cells) {
    return formatted(R"(<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
<properties><property name="gulch.jump_speed" value="1"/></properties>
<tileset firstgid="1" name="art" tilewidth="16" tileheight="16"><image source="mine.png"/></tileset>
<layer name="{}" width="4" height="2"><data encoding="csv">{}</data></layer><objectgroup name="Things">
<object type="start" x="8" y="8"><point/></object><object type="exit" x="56" y="8"><point/></object></objectgroup></map>)",
                     layer, cells);
}

TEST_F(TilesetUi, AWeakClueIsAskedAboutAndTheFoldersVerdictsAreShown) {
    ui.folder.write("walled.tmx", level_with("Ground", "0,0,2,0,2,2,2,2"));
    ui.open(ui.folder.write("first.tmx", level_with("Ground", "0,0,0,0,2,2,2,2")));
    ui.menu({"Map", "Set up game..."});
    ui.click("Keep it in the project");
    ui.click("Set up");
    EXPECT_TRUE(ui.shows("No verdict until you answer 1 weak clue"));
    ui.click("Yes");
    EXPECT_TRUE(ui.shows("Safe"));
    ui.click("Also the 1 other map in this folder");
    ui.click("Set up");
    ui.click("Change them");
    EXPECT_TRUE(ui.shows("0 safe, 1 unsafe, 0 undecided"));
    ui.click("Open");
    EXPECT_EQ(ui.document().file(), ui.folder / "walled.tmx");
}

TEST_F(TilesetUi, PaintingAKindUnderALayersKindOffersToMoveIt) {
    ui.open(ui.folder.write("level.tmx", level_with("Collision", "0,0,3,0,2,2,2,2")));
    ui.menu({"Map", "Set up game..."});
    ui.click("Keep it in the project");
    ui.click("Set up");
    ui.click("Kinds");
    ui.click("Platform");
    ui.click(on_tile({2.5, 0.5}));
    EXPECT_TRUE(ui.shows("On the layer \"Collision\" this changes nothing"));
    EXPECT_EQ(verdict(), Verdict::unsafe);
    ui.click("Move it to the tiles");
    EXPECT_EQ(kind_of(1), Kind::solid);
    EXPECT_EQ(verdict(), Verdict::safe);
}

TEST_F(TilesetUi, AForeignMapIsCutIntoCanyonRegions) {
    ui.open(ui.folder.write("level.tmx", foreign_level));
    ui.menu({"Map", "Set up game..."});
    ui.click("Keep it in the project");
    ui.click("Game mode");
    ui.click("Canyon");
    ui.click("2. Regions");
    ui.click("Cut the map into regions");
    ui.fill_in("Region height", "2");
    ui.click("Set up");
    EXPECT_EQ(verdict(), Verdict::unsafe);
    ui.press("Ctrl+Z");
    EXPECT_EQ(ui.document().mode(), std::nullopt);
}

} // namespace
} // namespace gulch::test
