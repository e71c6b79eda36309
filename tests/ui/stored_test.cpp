#include "core/base/user_folders.hpp"
#include "core/formats/carts/cart.hpp"
#include "core/formats/carts/link.hpp"
#include "core/formats/export_records.hpp"
#include "core/formats/format.hpp"
#include "core/map/unsaved_tileset.hpp"
#include "editor/app/settings.hpp"
#include "editor/app/snapshot.hpp"
#include "playtest/replay_file.hpp"
#include "tests/support/support.hpp"

// The files in tests/stored are as releases wrote them. They are never changed: a new version gets a new file.
namespace gulch::test {
namespace {

TEST(Stored, UnsavedWorkOfVersion1) {
    const app::Snapshot snapshot = must(app::read_snapshot(source_file("tests/stored/unsaved-1")));
    EXPECT_EQ(snapshot.title, "level.tmx");
    EXPECT_EQ(snapshot.file, "/game/level.tmx");
    EXPECT_EQ(snapshot.synced.at("/game/level.tmx").value_or(FileStamp{}).size, 512U);
    EXPECT_EQ(snapshot.map.layers.at(0).tiles()->cells.at({1, 0}), Gid{2});
    const MapTileset& entry = snapshot.map.tilesets.at(0);
    EXPECT_EQ(entry.tileset->name, "renamed");
    EXPECT_EQ(entry.file.path, "/game/rocks.tsx");
    EXPECT_TRUE(has_unsaved_file(entry));
}

TEST(Stored, SettingsOfVersion1) {
    const auto settings = app::Settings::read(source_file("tests/stored/settings-1.json"));
    EXPECT_THAT(settings.list("recent files"), testing::ElementsAre("/game/level.tmx", "/game/café.tmx"));
    EXPECT_THAT(settings.list("export of /game/level.tmx"), testing::ElementsAre("/game/level.lua", "lua", "on save"));
    EXPECT_EQ(settings.number("window width", 0), 1280);
}

TEST(Stored, AReplayOfVersion1) {
    const play::Recording recording = must(play::load_replay(source_file("tests/stored/replay-1.json")));
    EXPECT_EQ(recording.setup.seed, 9U);
    EXPECT_TRUE(recording.setup.practice);
    EXPECT_EQ(recording.ending.value_or(play::Ending{}).tick, 23);
}

TEST(Stored, AnExportRecord) {
    const TempFolder folder;
    const Path file = std::filesystem::canonical(folder.write("a.csv", "1,2\n"));
    // A record is named by the checksum of its file's path, so this one holds its own name.
    must(record({file, to_utf8(file)}));
    EXPECT_EQ(examine({file, "3\n"}), OnDisk::changed);
    for (const Path& place : std::filesystem::directory_iterator(state_folder() / "exports"))
        if (read_file(place) == to_utf8(place.filename())) must(write_file(place, "5521423301ba009a-4"));
    EXPECT_EQ(examine({file, "3\n"}), OnDisk::replaceable);
}

TEST(Stored, CartPropertiesOfVersion1) {
    const TempFolder folder;
    folder.copy_from(source_file("tests/stored/cart-1"));
    Map map = must(load_map(folder / "level.tmx")).map;
    const carts::Link link = must(carts::read_link(map)).value_or(carts::Link{});
    const carts::Cut cut{false, 2, {16, 16}, 3, 2, must(carts::parse_kind_rules("4=cow,flag0=solid"))};
    EXPECT_TRUE(link.cut == cut);
    EXPECT_TRUE(link.base == must(carts::load_cart(folder / "game.p8")).rom);

    map.layers.front().tiles()->cells.set({5, 5}, Gid{2});
    must(save_map(map, link.cart));
    EXPECT_EQ(must(carts::load_cart(folder / "game.p8")).rom.cell({11, 11}), 19);
}

} // namespace
} // namespace gulch::test
