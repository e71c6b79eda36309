#include "core/base/random.hpp"
#include "core/formats/tiled/tiled.hpp"
#include "core/level/setup/setup.hpp"
#include "core/render/draw_map.hpp"
#include "editor/app/recovery.hpp"
#include "tests/ui/game_folder.hpp"

#include <array>

namespace gulch::test {
namespace {

using testing::HasSubstr;

// "h..." if only the first of the four tiles is a hazard.
std::string kinds_of(const Tileset& tileset) {
    std::string kinds;
    for (TileId id = 0; id < 4; ++id) {
        const Tile* tile = tileset.find_tile(id);
        const Property* kind = tile ? find_property(tile->properties, kind_property) : nullptr;
        kinds += kind ? kind->value.front() : '.';
    }
    return kinds;
}

std::string kinds_shown(Driver& ui) {
    return kinds_of(*ui.map().tilesets.front().tileset);
}

std::string kinds_saved(const TempFolder& folder) {
    return kinds_of(*must(load_tileset(folder / "rock.tsx")).entry.tileset);
}

void paint(Driver& ui, TileId id, Kind kind) {
    ui.editor().edit(ui.document(), "Paint kind",
                     [&](Map& map) { setup::set_tile_kind(map.tilesets.front().tileset.edit(), id, kind); });
    ui.settle();
}

// Leaves the second in front.
void paint_in_two_tabs(Driver& ui, const TempFolder& folder) {
    write_levels(folder);
    ui.open(folder / "levels/low.tmx");
    paint(ui, 0, Kind::hazard);
    ui.open(folder / "levels/high.tmx");
    paint(ui, 1, Kind::platform);
}

TEST(SharedTilesets, EditsInTwoTabsAreSavedOnceWithNoQuestion) {
    Driver ui;
    paint_in_two_tabs(ui, ui.folder);
    EXPECT_EQ(kinds_shown(ui), "hp..");
    ui.press("Ctrl+S");
    const std::optional<FileStamp> stamp = stamp_of(ui.folder / "rock.tsx");
    ui.do_chores();
    ui.click("low.tmx");
    EXPECT_FALSE(ui.document().dirty());
    ui.press("Ctrl+S");
    EXPECT_TRUE(ui.editor().questions.empty());
    EXPECT_EQ(kinds_saved(ui.folder), "hp..");
    EXPECT_EQ(stamp_of(ui.folder / "rock.tsx"), stamp);
}

TEST(SharedTilesets, TwoSavesAtOnceDoNotCollide) {
    Driver ui;
    paint_in_two_tabs(ui, ui.folder);
    for (const auto& document : ui.editor().documents()) {
        ui.editor().make_current(*document);
        ui.editor().run("file.save");
    }
    ui.settle();
    EXPECT_TRUE(ui.editor().questions.empty());
    EXPECT_EQ(kinds_saved(ui.folder), "hp..");
}

TEST(SharedTilesets, UndoTakesBackOnlyTheTabsOwnEdits) {
    Driver ui;
    write_levels(ui.folder);
    for (const char* name : {"levels/low.tmx", "levels/middle.tmx", "levels/high.tmx"})
        ui.open(ui.folder / name);
    // Each tab paints a tile of its own, whose kind then follows that tab's history alone.
    std::array<std::string, 3> steps{".", ".", "."};
    std::string expected = "....";
    Random random(14);
    for (int turn = 0; turn < 300; ++turn) {
        const int tab = random.below(3);
        app::Document& document = *ui.editor().documents()[tab];
        ui.editor().make_current(document);
        const int choice = random.below(10);
        if (choice < 4) {
            const Kind kind = expected[tab] == 'h' ? Kind::platform : Kind::hazard;
            steps[tab] = steps[tab].substr(0, document.history().position() + 1) + name_of(kind).front();
            paint(ui, tab, kind);
        } else {
            ui.editor().run(choice < 7 ? "edit.undo" : choice < 9 ? "edit.redo" : "file.save");
            ui.finish_jobs();
        }
        expected[tab] = steps[tab].at(document.history().position());
        for (const auto& any : ui.editor().documents()) {
            ASSERT_EQ(kinds_of(*any->map().tilesets.front().tileset), expected) << turn;
            ASSERT_EQ(any->dirty(), kinds_saved(ui.folder) != expected) << turn;
        }
    }
}

TEST(SharedTilesets, OnlyTheLastTabToCloseAsks) {
    Driver ui;
    paint_in_two_tabs(ui, ui.folder);
    ui.press("Ctrl+W");
    ui.press("Ctrl+W");
    EXPECT_TRUE(ui.shows("Save the changes to rock.tsx"));
    ui.click("Save");
    EXPECT_EQ(kinds_saved(ui.folder), "hp..");
}

TEST(SharedTilesets, AChangeOnDiskIsAskedAboutOnceAndAReloadedMapKeepsTheEdits) {
    Driver ui;
    paint_in_two_tabs(ui, ui.folder);
    ui.folder.write("levels/low.tmx", walled_level(3) + "\n");
    ui.do_chores();
    EXPECT_EQ(kinds_shown(ui), "hp..");
    ui.folder.write("rock.tsx", ui.folder.read("rock.tsx") + "\n");
    ui.do_chores();
    ui.click("Reload");
    ui.do_chores();
    EXPECT_TRUE(ui.editor().questions.empty());
    ui.click("low.tmx");
    EXPECT_EQ(kinds_shown(ui), "....");
    EXPECT_FALSE(ui.document().dirty());
}

TEST(SharedTilesets, AMapOpenedAfterTheImageGrewKeepsItsLook) {
    Driver ui;
    write_levels(ui.folder);
    const auto write_sheet = [&](int columns) {
        Image sheet({16 * columns, 32}, 0xFF000000);
        sheet.view().row(16)[0] = 0xFFFFFFFF;
        ui.folder.write("rock.png", Picture::from_image(sheet)->bytes());
    };
    write_sheet(1);
    ui.folder.write("rock.tsx", R"(<tileset name="rock" tilewidth="16" tileheight="16" tilecount="2" columns="1">
<image source="rock.png" width="16" height="32"/></tileset>)");
    const Image before = must(render_map(must(load_map(ui.folder / "levels/high.tmx")).map));
    ui.open(ui.folder / "levels/low.tmx");
    paint(ui, 1, Kind::hazard);
    write_sheet(3);
    ui.do_chores();
    ui.open(ui.folder / "levels/high.tmx");
    EXPECT_TRUE(must(render_map(ui.map())) == before);
    EXPECT_EQ(kinds_shown(ui), "...h");
    EXPECT_TRUE(ui.document().has_own_edits());
}

TEST(SharedTilesets, OneIsOpenedAloneAndItsEditsCountInClosedMaps) {
    Driver ui;
    ui.open(write_game(ui.folder));
    ui.click("rock.tsx in the project");
    EXPECT_EQ(ui.document().title(), "rock.tsx");
    EXPECT_FALSE(ui.has("Layers tab"));
    paint(ui, 1, Kind::none);
    EXPECT_TRUE(ui.has("levels/high.tmx: safe"));
    ui.press("Ctrl+S");
    EXPECT_EQ(kinds_saved(ui.folder), ".n..");
    EXPECT_FALSE(ui.document().dirty());
    ui.do_chores();
    EXPECT_TRUE(ui.has("levels/high.tmx: safe"));
    ui.press("Ctrl+Z");
    EXPECT_TRUE(ui.has("levels/high.tmx: unsafe"));
    ui.press("Ctrl+Shift+S");
    ui.choose_file(ui.folder / "copy.tsx");
    EXPECT_THAT(ui.folder.read("copy.tsx"), HasSubstr("<tileset"));
    EXPECT_EQ(kinds_saved(ui.folder), ".n..");
    EXPECT_FALSE(ui.document().dirty());
}

TEST(SharedTilesets, TheEditsOfTwoKilledEditorsAreBothRecovered) {
    const TempFolder home, game;
    write_levels(game);
    for (const auto& [file, id] : {std::pair("levels/low.tmx", 0), std::pair("rock.tsx", 2)}) {
        Driver ui({1440, 900}, home.path());
        ui.open(game / file);
        paint(ui, id, Kind::hazard);
        ui.do_chores();
    }
    Driver ui({1440, 900}, home.path());
    offer_unsaved_work(ui.editor());
    ui.settle();
    ui.click("Recover");
    ui.menu({"File", "Save all"});
    EXPECT_TRUE(ui.editor().questions.empty());
    EXPECT_EQ(kinds_saved(game), "h.h.");
}

} // namespace
} // namespace gulch::test
