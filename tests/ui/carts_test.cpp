#include "core/formats/carts/pixels.hpp"
#include "core/level/kinds.hpp"
#include "tests/support/carts.hpp"
#include "tests/ui/driver.hpp"

#include <filesystem>

namespace gulch::test {
namespace {

void choose(Driver& ui, std::string_view field, std::string_view option) {
    ui.click(field);
    ui.click(option);
}

Path open_as_canyon(Driver& ui) {
    Path cart = ui.folder.write("game.p8", cart_with(canyon_rom()));
    ui.open(cart);
    choose(ui, "grouping", "2 x 2 cells");
    ui.click("Cut the map into the regions of a canyon");
    choose(ui, "floor", "Slot 15, the last");
    ui.fill_in("kinds", "32=solid,34=breakable");
    return cart;
}

void erase(Driver& ui, Point cell) {
    ui.editor().edit(ui.document(), "Erase", [&](Map& map) { map.layers.front().tiles()->cells.set(cell, {}); });
}

// Two writes in one tick of the file system's clock would look like one.
template <class Change>
void artist_changes(Driver& ui, const Path& cart, const Change& change) {
    const auto before = std::filesystem::last_write_time(cart);
    change_cart(cart, change);
    std::filesystem::last_write_time(cart, before + std::chrono::seconds(2));
    ui.do_chores();
}

TEST(Carts, OpeningPreviewsTheVerdictAndOneKeyWritesBack) {
    Driver ui({1280, 720});
    open_as_canyon(ui);
    EXPECT_TRUE(ui.shows("of 3,375 bands"));
    ui.click("Open");
    EXPECT_EQ(ui.map().size, (Size{64, 16}));

    erase(ui, crate_in_pocket);
    ui.press("Ctrl+E");
    EXPECT_TRUE(ui.shows("with every slot equally likely, is safe"));
    carts::Rom expected = canyon_rom();
    carts::put_block(expected, crate_in_pocket, 2, {0, 0, 0, 0});
    EXPECT_EQ(ui.folder.read("game.p8"), cart_with(expected));
}

TEST(Carts, ThereIsNoVerdictWhileSpritesInTheRegionsHaveNoKind) {
    Driver ui;
    open_as_canyon(ui);
    ui.fill_in("kinds", "32=solid");
    EXPECT_FALSE(ui.shows("Safe"));
    EXPECT_TRUE(ui.shows("Still without one: 34"));
    ui.click("All are decoration");
    EXPECT_TRUE(ui.shows("Safe"));
}

TEST(Carts, ATextCartOpensAndOneKeyWritesBack) {
    Driver ui;
    ui.open(ui.folder.write("game.js", "function TIC(){}\n// <MAP>\n// 001:1020\n// </MAP>\n"));
    ui.click("Open");
    erase(ui, {0, 1});
    ui.press("Ctrl+E");
    EXPECT_THAT(ui.folder.read("game.js"), testing::StartsWith("function TIC(){}\n// <MAP>\n// 001:002000"));
}

TEST(Carts, ChoicesThatDoNotFitAndBrokenCartsAreExplained) {
    Driver ui;
    ui.open(ui.folder.write("broken.p8", "pico-8 cartridge\n__map__\n0z\n"));
    EXPECT_TRUE(ui.shows("not a hexadecimal digit"));
    ui.press("Escape");

    ui.open(ui.folder.write("game.p8.png", cart_with(canyon_rom(), true)));
    ui.fill_in("kinds", "32=granite");
    EXPECT_TRUE(ui.shows("names no kind"));
    ui.click("Open");
    EXPECT_TRUE(ui.editor().documents().empty());
}

TEST(Carts, FlagsGetKindsInOneStep) {
    Driver ui;
    ui.open(ui.folder.write("game.p8", cart_with(canyon_rom())));
    choose(ui, "lower half", "Map rows 32 to 63");
    ui.click("Open");
    EXPECT_EQ(ui.map().size, (Size{128, 64}));

    ui.menu({"Map", "Kinds from sprite flags..."});
    choose(ui, "Flag 0", "Solid");
    choose(ui, "Flag 1", "Hazard");
    ui.click("Give kinds");
    EXPECT_EQ(must(kind_of_tile(ui.map(), Gid{33})), Kind::solid);
    EXPECT_EQ(must(kind_of_tile(ui.map(), Gid{35})), Kind::hazard);
    ui.press("Ctrl+Z");
    EXPECT_EQ(must(kind_of_tile(ui.map(), Gid{33})), std::nullopt);
}

TEST(Carts, AnArtistsSpritesReloadAndTheirCellsCanBeTaken) {
    Driver ui;
    const Path cart = open_as_canyon(ui);
    ui.click("Open");
    ui.press("Ctrl+S");
    ui.choose_file(ui.folder / "level.tmx");
    ui.do_chores();
    erase(ui, {0, 5});

    artist_changes(ui, cart, [](carts::Rom& rom) {
        rom.set_sprite(32, plain_sprite(8));
        carts::put_block(rom, {9, 9}, 2, rock_block);
    });
    EXPECT_TRUE(ui.shows("Reloaded 1 sprite"));
    const auto sprite_in = [](const Picture& picture) {
        return carts::quantise(picture.image()->view(), carts::corner_of_sprite(32)).pixels;
    };
    EXPECT_EQ(sprite_in(*must(Picture::open(ui.folder / "game-sprites.png"))), plain_sprite(8));
    ui.press("Ctrl+Z");
    EXPECT_EQ(sprite_in(*ui.map().tilesets.front().tileset->image.picture), plain_sprite(8));

    ui.menu({"Map", "Take the cart's changes"});
    const CellGrid& cells = ui.map().layers.front().tiles()->cells;
    EXPECT_EQ(must(kind_of_tile(ui.map(), cells.at({9, 9}))), Kind::solid);
}

TEST(Carts, ACellThatBothChangedIsAskedAbout) {
    Driver ui;
    const Path cart = open_as_canyon(ui);
    ui.click("Open");
    erase(ui, crate_in_pocket);
    artist_changes(ui, cart, [](carts::Rom& rom) { carts::put_block(rom, crate_in_pocket, 2, rock_block); });
    ui.press("Ctrl+E");
    EXPECT_TRUE(ui.shows("both the map and the cart changed 1 cell: [1, 4]"));
    EXPECT_EQ(carts::block_at(rom_in(cart), crate_in_pocket, 2), rock_block);
    ui.click("Overwrite");
    EXPECT_TRUE(carts::is_empty(carts::block_at(rom_in(cart), crate_in_pocket, 2)));
}

} // namespace
} // namespace gulch::test
