#include "core/base/text.hpp"
#include "core/edit/layers.hpp"
#include "core/formats/carts/follow.hpp"
#include "core/formats/carts/import.hpp"
#include "core/formats/carts/tic_chunks.hpp"
#include "core/formats/carts/tic_import.hpp"
#include "core/level/check.hpp"
#include "core/modes/canyon/rules/workshop.hpp"
#include "tests/support/canyons.hpp"
#include "tests/support/carts.hpp"
#include "tests/support/property.hpp"

namespace gulch::test {
namespace {

using namespace carts;
using testing::HasSubstr;
using testing::Not;

std::string all_said(const Output& output) {
    std::string text;
    for (const Error& warning : output.warnings)
        text += warning.cause + '\n';
    for (const std::string& note : output.notes)
        text += note + '\n';
    return text;
}

CellGrid& cells_of(Map& map) {
    return map.layers.front().tiles()->cells;
}

class Imported : public testing::Test {
protected:
    std::string write() const { return all_said(must(save_map(map, cart))); }

    TempFolder folder;
    Path cart = folder.write("game.p8", cart_with(canyon_rom()));
    Cut cut{.group = 2, .region = {4, 16}, .floor = 15, .kinds = must(parse_kind_rules("32=solid, flag1=breakable"))};
    Map map = must(import_cart(canyon_rom(), cart, cut)).map;
    Gid rock = cells_of(map).at({0, 5});
    Gid crate = cells_of(map).at(crate_in_pocket);
};

TEST_F(Imported, ACellCanBeChangedAgainAndAgain) {
    for (const Gid gid : {rock, Gid{}, crate, rock, crate}) {
        cells_of(map).set(crate_in_pocket, gid);
        write();
        EXPECT_EQ(rom_in(cart).cell(crate_in_pocket * 2), gid.empty() ? 0 : gid == rock ? 32 : 34);
    }
    EXPECT_EQ(folder.read("game.p8"), cart_with(canyon_rom()));
}

TEST_F(Imported, ARestoredCartGetsTheChangesAgain) {
    cells_of(map).set(crate_in_pocket, {});
    write();
    folder.write("game.p8", cart_with(canyon_rom()));
    EXPECT_THAT(write(), HasSubstr("Changed 1 cell"));
}

TEST_F(Imported, AFailedWriteIsForgotten) {
    cells_of(map).set({8, 8}, rock);
    std::filesystem::permissions(cart, std::filesystem::perms::owner_read);
    EXPECT_THAT(error_of(save_map(map, cart)), HasSubstr("read-only"));
    std::filesystem::permissions(cart, std::filesystem::perms::owner_all);
    change_cart(cart, [](Rom& rom) { rom.set_sprite(1, plain_sprite(8)); });
    write();
    EXPECT_EQ(block_at(rom_in(cart), {8, 8}, 2), rock_block);
}

TEST_F(Imported, AnOlderCopySavedOverTheCartIsAskedAbout) {
    std::vector<std::string> copies;
    for (const Gid gid : {rock, crate, rock}) {
        copies.push_back(folder.read("game.p8"));
        cells_of(map).set({8, 8}, gid);
        cells_of(map).set({9, static_cast<int>(copies.size())}, rock);
        write();
    }
    Rom expected = rom_in(cart);
    for (const std::string& copy : copies) {
        const auto paint = [&](Rom& rom) {
            rom.set_sprite(1, plain_sprite(static_cast<std::uint8_t>(1 + (&copy - copies.data()))));
        };
        folder.write("game.p8", copy);
        change_cart(cart, paint);
        paint(expected);
        EXPECT_THAT(error_of(save_map(map, cart)), testing::AllOf(HasSubstr("older copy"), HasSubstr("[9, 3]")));
        must(save_map(map, cart, {.overwrite = true}));
        EXPECT_TRUE(rom_in(cart) == expected);
    }
}

TEST_F(Imported, AnOlderCopyDoesNotTakeARepaintedSpriteBack) {
    Rom repainted = canyon_rom();
    repainted.set_sprite(32, plain_sprite(8));
    Sheet(2).draw(map.tilesets[0].tileset.edit(), repainted);
    cells_of(map).set({60, 1}, {});
    cells_of(map).set({63, 4}, {});
    write();
    folder.write("game.p8", cart_with(canyon_rom()));
    change_cart(cart, [](Rom& rom) { rom.flags(9) = 1; });
    EXPECT_EQ(must(take_sprites(map, rom_in(cart))), 0);
    must(save_map(map, cart, {.overwrite = true}));
    EXPECT_EQ(rom_in(cart).sprite(32), plain_sprite(8));
}

TEST_F(Imported, AJournalThatListsNoExportsIsUnderstood) {
    cells_of(map).set({8, 8}, rock);
    const Path file = must(save_map(map, cart)).journals.at(0).path;
    std::string parts;
    for (const Rom& rom : {canyon_rom(), canyon_rom(), canyon_rom(), rom_in(cart)})
        parts.append(rom.bytes.begin(), rom.bytes.end());
    must(write_file(file, parts));
    cells_of(map).set({8, 8}, crate);
    EXPECT_THAT(write(), HasSubstr("Changed 1 cell"));

    must(write_file(file, parts));
    cells_of(map).set({8, 8}, rock);
    change_cart(cart, [](Rom& rom) {
        rom = canyon_rom();
        rom.flags(9) = 1;
    });
    EXPECT_THAT(error_of(save_map(map, cart)), HasSubstr("older copy"));
}

TEST_F(Imported, TwoMapsOfOneCartKeepEachOthersChanges) {
    Map other = must(import_cart(canyon_rom(), cart, cut)).map;
    cells_of(map).set({8, 8}, rock);
    cells_of(other).set({20, 8}, crate);
    write();
    must(save_map(other, cart));
    EXPECT_EQ(block_at(rom_in(cart), {8, 8}, 2), rock_block);
    EXPECT_EQ(block_at(rom_in(cart), {20, 8}, 2), crate_block);
}

TEST_F(Imported, TheVerdictIsThatOfTheCartAsWritten) {
    must(canyon::switch_region(map, 0, false));
    must(canyon::weigh_region(map, 3, 2.5));
    ASSERT_EQ(must(check_map(map)).verdict(), Verdict::safe);
    EXPECT_THAT(write(), testing::AllOf(HasSubstr("equally likely, is unsafe"), HasSubstr("region 0 is switched off"),
                                        HasSubstr("region 3 has the weight 2.5"), Not(HasSubstr("region 1 "))));
    cells_of(map).set(crate_in_pocket, {});
    EXPECT_THAT(write(), HasSubstr("is safe"));
    change_cart(cart, [](Rom& rom) { put_block(rom, {1, 4}, 2, rock_block); });
    EXPECT_THAT(write(), testing::AllOf(HasSubstr("is unsafe"), HasSubstr("own changes to 1 cell: [1, 4]")));
}

TEST_F(Imported, AKindThatTheFlagsDenyDoesNotMakeTheCartSafe) {
    set_property(map.tilesets[0].tileset.edit().edit_tile(static_cast<TileId>(crate.number()) - 1).properties,
                 "gulch.kind", "none");
    EXPECT_THAT(write(), testing::AllOf(HasSubstr("is unsafe"), HasSubstr("flags of sprite 34")));
}

TEST_F(Imported, WhatACartCannotHoldIsReportedOrRefused) {
    cells_of(map).set({8, 8}, {rock.bits | Gid::flip_horizontal});
    find_layer(map, add_layer(map, LayerType::tiles, "Top"))->tiles()->cells.set({0, 5}, crate);
    EXPECT_THAT(write(), testing::AllOf(HasSubstr("layer \"Map\", cell [8, 8]: a cart cannot flip"),
                                        HasSubstr("layer \"Map\", cell [0, 5]: a cart has one layer")));
    map.tilesets.push_back(kinds_tileset());
    map.tilesets.back().first_gid = 500;
    cells_of(map).set({3, 3}, {500});
    EXPECT_THAT(error_of(save_map(map, cart)), HasSubstr("cell [3, 3]: the tile is not made of the cart's sprites"));
    map.size.width = 80;
    cells_of(map).set({70, 1}, rock);
    EXPECT_THAT(error_of(save_map(map, cart)), HasSubstr("cell [70, 1]: the map is too large"));
}

TEST_F(Imported, TheSharedHalfIsNotOverwrittenUnasked) {
    change_cart(cart, [](Rom& rom) { rom.set_sprite(255, plain_sprite(9)); });
    map.size.height = 32;
    cells_of(map).set({0, 20}, rock);
    EXPECT_THAT(error_of(save_map(map, cart)), HasSubstr("sprites 128 to 255"));
    must(save_map(map, cart, {.overwrite = true}));
    EXPECT_EQ(block_at(rom_in(cart), {0, 20}, 2), rock_block);
}

TEST_F(Imported, ANewFileIsACopyOfTheCart) {
    cells_of(map).set({8, 8}, rock);
    must(save_map(map, folder / "copy.p8"));
    write();
    EXPECT_EQ(folder.read("copy.p8"), folder.read("game.p8"));
}

TEST(Merging, EditsOfBothSidesSurviveUnlessTheyMeet) {
    for_seeds(8, [](Random& random) {
        const TempFolder folder;
        Rom expected;
        scramble(expected, random, 3000);
        const Path cart = folder.write("a.p8", cart_with(expected, random.chance(30)));
        const Cut cut{.lower_half = random.chance(50), .group = 1 << random.below(3)};
        const auto any_tile = [&](int parity) {
            return Point{random.below(4) * 2 + parity, random.below(4) * (cut.map_size().height / 4)};
        };
        Map map = must(import_cart(expected, cart, cut)).map;
        for (int round = 0; round < 3; ++round) {
            const Point ours = any_tile(0), theirs = any_tile(1) * cut.group;
            const TileId id = random.between(1, 15);
            cells_of(map).set(ours, map.tilesets[0].gid_of(id));
            put_block(expected, ours, cut.group, *Sheet(cut.group).block_of(id));
            const auto paint = [&, colour = static_cast<std::uint8_t>(random.below(16))](Rom& rom) {
                rom.cell(theirs) = rom.flags(colour) = colour;
                rom.set_sprite(round, plain_sprite(colour));
            };
            change_cart(cart, paint);
            paint(expected);
            if (random.chance(50)) must(take_sprites(map, rom_in(cart)));
            if (random.chance(50)) must(take_cells(map, rom_in(cart)));
            must(save_map(map, cart));
            ASSERT_TRUE(rom_in(cart) == expected);
        }
        cells_of(map).set({20, 2}, Gid{2});
        change_cart(cart, [&](Rom& rom) { rom.cell(Point{20, 2} * cut.group) = 251; });
        EXPECT_THAT(error_of(save_map(map, cart)), HasSubstr("both the map and the cart changed 1 cell: [20, 2]"));
    });
}

TEST(NewCart, HoldsTheSameCanyon) {
    for_seeds(6, [](Random& random) {
        const TempFolder folder;
        const int count = random.between(1, 16);
        const Map map = canyon_map(random_regions(random, count, {4, 16}, 8, 8), 3);
        const Path cart = folder / (random.chance(50) ? "new.p8" : "new.p8.png");
        const Report report = must(check_map(map));
        EXPECT_THAT(all_said(must(save_map(map, cart))), HasSubstr(report.summary));
        const Cut cut{.group = 2,
                      .region = {4, 16},
                      .region_count = count,
                      .kinds = must(parse_kind_rules("flag0=solid,flag1=breakable"))};
        const auto pool = must(canyon::read_pool(must(import_cart(rom_in(cart), cart, cut)).map));
        for (int number = 0; number < count; ++number)
            EXPECT_TRUE(pool.regions[number].kinds == must(canyon::read_pool(map)).regions[number].kinds);
    });
}

TEST(NewCart, ReopensAsItsCanyon) {
    for_seeds(6, [](Random& random) {
        const TempFolder folder;
        Map map = canyon_map(random_regions(random, random.between(2, 16), {4, 16}, 8, 8), random.between(1, 3));
        must(canyon::weigh_region(map, 1, random.below(4)));
        const Path cart = folder / (random.chance(50) ? "new.p8" : "new.p8.png");
        must(save_map(map, cart));
        const std::string bytes = must(read_file(cart));
        const Map reopened = must(load_map(cart)).map;
        const auto before = must(canyon::read_pool(map)), after = must(canyon::read_pool(reopened));
        EXPECT_EQ(after.lanes, before.lanes);
        EXPECT_TRUE(std::ranges::equal(before.regions, after.regions, [](const auto& a, const auto& b) {
            return a.kinds == b.kinds && a.weight == b.weight;
        }));
        EXPECT_TRUE(must(check_map(reopened)).assumptions.tiles_without_kind.empty());
        EXPECT_THAT(all_said(must(save_map(reopened, cart))), Not(HasSubstr("code")));
        EXPECT_TRUE(must(read_file(cart)) == bytes);
    });
}

TEST(NewCart, ALaterExportKeepsCodeAndArtAndNamesTheLineToChange) {
    const TempFolder folder;
    Map map = canyon_map({{"#.", ".."}, {"..", "o."}}, 2);
    const Path file = folder / "new.p8";
    must(save_map(map, file));
    const Cart first = must(load_cart(file));
    const int sprite = first.rom.cell({0, 0});
    change_cart(file, [&](Rom& rom) { rom.set_sprite(sprite, plain_sprite(8)); });

    cells_of(map).set({1, 1}, cactus);
    must(canyon::weigh_region(map, 1, 3));
    EXPECT_THAT(all_said(must(save_map(map, file))), HasSubstr("weights={1,3}"));
    const Cart second = must(load_cart(file));
    EXPECT_EQ(second.code, first.code);
    EXPECT_EQ(second.rom.cell({2, 2}), sprite);
    EXPECT_EQ(second.rom.sprite(sprite), plain_sprite(8));
}

TEST(NewCart, RefusesMoreRegionsThanSlots) {
    Random random(1);
    const TempFolder folder;
    EXPECT_THAT(error_of(save_map(canyon_map(random_regions(random, 17, {4, 16}, 5, 5), 3), folder / "a.p8")),
                HasSubstr("16 slots"));
}

TEST(OtherCart, KeepsItsSpritesAndFlags) {
    const TempFolder folder;
    const Rom before = canyon_rom();
    const Path file = folder.write("game.p8", cart_with(before));
    must(save_map(canyon_map({{"#.", ".o"}}, 2), file));
    const Rom after = rom_in(file);
    EXPECT_NE(after.sprite(after.cell({0, 0})), Sprite{});
    for (int number = 0; number < sprite_count; ++number) {
        EXPECT_TRUE(before.sprite(number) == Sprite{} || before.sprite(number) == after.sprite(number));
        EXPECT_EQ(after.flags(number), before.flags(number));
    }
}

TEST(Tic80, UpdatesOnlyTheMapChunkOfBankZero) {
    using namespace std::string_literals;
    const TempFolder folder;
    const std::string code = "\x05\x02\0\0hi"s, other_bank = "\x24\x01\0\0\x09"s;
    const Path file = folder.write("a.tic", code + "\x04\x05\0\0\x07\x07\x07\x07\x07"s + other_bank);
    Map map = canyon_map({{"oc#"}}, 1);
    must(save_map(map, file));
    EXPECT_EQ(folder.read("a.tic"), code + "\x04\x05\0\0\x01\x02\0\x07\x07"s + other_bank);

    folder.write("a.tic", code + "\x04\x01\0\0\x09"s);
    cells_of(map).set({0, 0}, {});
    EXPECT_THAT(error_of(save_map(map, file)), HasSubstr("changed 1 cell: [0, 0]"));
    must(save_map(map, file, {.overwrite = true}));
    EXPECT_EQ(folder.read("a.tic"), code);

    folder.write("a.tic", "\x04\x05\0\0\x07"s);
    EXPECT_THAT(error_of(save_map(map, file)), HasSubstr("runs past its end"));
}

TEST(Tic80, ANewCartsPaletteCoversTheDefaultOne) {
    using namespace std::string_literals;
    const TempFolder folder;
    must(save_map(canyon_map({{".o"}}, 1), folder / "a.tic"));
    EXPECT_THAT(folder.read("a.tic"), testing::AllOf(testing::StartsWith("\x11\0\0\0"s), HasSubstr("\x0C\x30\0\0"s)));
}

TEST(Tic80, ANewCartReopensAsItsCanyon) {
    for (const auto& [name, format] : {std::pair{"a.tic", "tic"}, {"a.lua", "tic-text"}}) {
        const TempFolder folder;
        Map map = must(load_map(source_file("samples/canyon/broken-canyon.tmx"))).map;
        must(canyon::weigh_region(map, 1, 3));
        must(save_map(map, folder / name, {}, format));
        const Map reopened = must(load_map(folder / name)).map;
        const auto before = must(canyon::read_pool(map)), after = must(canyon::read_pool(reopened));
        EXPECT_EQ(after.floor, before.floor);
        EXPECT_TRUE(std::ranges::equal(before.regions, after.regions, [](const auto& a, const auto& b) {
            return a.cells == b.cells && a.kinds == b.kinds && a.weight == b.weight;
        }));
        must(canyon::weigh_region(map, 1, 2));
        EXPECT_THAT(all_said(must(save_map(map, folder / name))), HasSubstr("weights={1,2,"));
    }
}

TEST(Tic80, TheFlagsOfTileZeroCount) {
    TicMemory memory;
    memory.flags[0] = 1;
    Map map = must(import_tic(memory, "a.tic", {.kinds = must(parse_kind_rules("flag0=solid")), .is_tic = true})).map;
    EXPECT_EQ(must(kind_of_tile(map, cells_of(map).at({7, 7}))), Kind::solid);
}

TEST(Tic80, ATextCartKeepsAllButItsMap) {
    for (const auto& [name, comment, newline] :
         {std::tuple{"a.lua", "--", "\n"}, {"a.js", "//", "\r\n"}, {"a.py", "#", "\r"}, {"a.fnl", ";;", "\n"}}) {
        const TempFolder folder;
        const auto section = [&](std::string_view tag, const std::string& row) {
            return formatted("{0} <{1}>{2}{0} {3}{2}{0} </{1}>{2}{2}", comment, tag, newline, row);
        };
        const std::string head = formatted("code{0}{0}{1}", newline, section("TILES", "001:" + std::string(64, '4'))),
                          tail = section("MAP1", "000:99") + section("PALETTE", "000:" + std::string(96, 'a'));
        const auto with_row = [&](const std::string& row) {
            return formatted("{}{}{}", head, section("MAP", row), tail);
        };
        const Path file = folder.write(name, head + tail);
        Map map = canyon_map({{"oc#"}}, 1);
        must(save_map(map, file));
        EXPECT_EQ(must(load_tic(file)).memory.cells[1], 2);
        folder.write(name, with_row("000:7070707070"));
        must(save_map(map, file, {.overwrite = true}));
        cells_of(map).set({0, 0}, {3});
        cells_of(map).set({1, 0}, {4});
        must(save_map(map, file, {.overwrite = true}));
        EXPECT_EQ(folder.read(name), with_row("000:2030707070" + std::string(470, '0')));
    }
}

TEST(Tic80, AnImportedCartMergesCellsAndRepaintedTiles) {
    const TempFolder folder;
    const auto text = [](const std::string& rows) { return "x=1\n-- <MAP>\n" + rows + "-- </MAP>\n"; };
    const Path file = folder.write("a.lua", text("-- 003:10a1\n"));
    Map map = must(load_map(file)).map;
    EXPECT_EQ(cells_of(map).at({1, 3}), Gid{0x1A + 1});
    must(save_map(map, folder / "a.tmx"));
    must(save_map(map, file));
    EXPECT_EQ(folder.read("a.lua"), text("-- 003:10a1\n"));

    folder.write("a.lua", text("-- 003:10a1\n-- 004:50\n"));
    cells_of(map).set({0, 3}, {3});
    auto& picture = map.tilesets[0].tileset.edit().image.picture;
    Image image = *picture->image();
    image.view().at({9, 0}) = to_pixel(rgb(0xB13E53));
    picture = Picture::from_image(image);
    EXPECT_THAT(all_said(must(save_map(map, file))), HasSubstr("own changes to 1 cell: [0, 4]"));
    const TicMemory memory = must(load_tic(file)).memory;
    EXPECT_EQ(memory.cells[720], 2);
    EXPECT_EQ(memory.cells[960], 5);
    EXPECT_EQ(memory.tile(1)[1], 2);

    folder.write("a.lua", text("-- 003:10z1\n"));
    EXPECT_THAT(error_of(load_map(file)), HasSubstr("a.lua:3: this <MAP> line holds 'z'"));
}

TEST(Tic80, AMapFileIsOneByteToACell) {
    const TempFolder folder;
    Map map = canyon_map({{".o", "c?"}}, 1);
    must(save_map(map, folder / "a.map"));
    std::string expected(std::size_t{240} * 136, '\0');
    expected[1] = 1;
    expected[240] = 2;
    expected[241] = 3;
    EXPECT_TRUE(folder.read("a.map") == expected);

    must(save_map(map, folder / "a.tic"));
    EXPECT_EQ(must(read_chunk(folder.read("a.tic"), Chunk::map, expected.size())),
              Bytes(expected.begin(), expected.end()));
    EXPECT_EQ(must(read_chunk(folder.read("a.tic"), Chunk::palette, 6)), (Bytes{0, 0, 0, 0x40, 0xA0, 0x40}));
    EXPECT_EQ(must(read_chunk(folder.read("a.tic"), Chunk::tiles, 2)), (Bytes{0x11, 0x11}));

    cells_of(map).set({1, 1}, {257});
    EXPECT_THAT(error_of(save_map(map, folder / "a.map")), HasSubstr("cell [1, 1]: this is tile 256"));
}

} // namespace
} // namespace gulch::test
