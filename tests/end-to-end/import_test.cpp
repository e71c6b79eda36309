#include "tests/support/carts.hpp"

#include <string>
#include <utility>
#include <vector>

namespace gulch::test {
namespace {

using testing::HasSubstr;

class Import : public testing::Test {
protected:
    Outcome run(std::vector<std::string> words) const { return run_gulch(std::move(words), folder.path()); }

    TempFolder folder;
    Path cart = folder.write("game.p8", cart_with(canyon_rom()));
};

TEST_F(Import, WritesOverNeitherAnImageNorAMap) {
    folder.write("level-sprites.png", "somebody's picture");
    EXPECT_THAT(run({"import", "game.p8", "level.tmx"}).out, HasSubstr("level-sprites-2.png"));
    EXPECT_EQ(folder.read("level-sprites.png"), "somebody's picture");
    folder.write("level.tmx", folder.read("level.tmx") + "\n");
    const Outcome again = run({"import", "game.p8", "level.tmx"});
    EXPECT_EQ(again.status, 2);
    EXPECT_THAT(again.err, HasSubstr("--force"));
    EXPECT_EQ(run({"import", "game.p8", "level.tmx", "--force"}).status, 0);
}

TEST_F(Import, ACartIsCheckedAndFixedInPlace) {
    const auto with_cut = [&](std::vector<std::string> words) {
        words.insert(words.end(), {"--group", "2", "--regions", "4x16", "--floor", "15", "--lanes", "1", "--kinds",
                                   "flag0=solid,flag1=breakable"});
        return run(std::move(words));
    };
    EXPECT_THAT(with_cut({"check", "game.p8"}).out, HasSubstr("1 of 15 bands"));
    EXPECT_EQ(with_cut({"fix", "game.p8", "-o", "game.p8"}).status, 0);
    EXPECT_EQ(with_cut({"check", "game.p8"}).status, 0);
    EXPECT_EQ(rom_in(cart).cell({121, 3}), 16);
}

TEST_F(Import, AFixIntoACartHasTheVerdictOfTheCart) {
    run({"import", "game.p8", "m.tmx", "--group", "2", "--regions", "4x16", "--floor", "15", "--lanes", "1", "--kinds",
         "32=solid,34=breakable"});
    change_cart(cart, [](carts::Rom& rom) {
        for (int x = 8; x < 12; ++x)
            carts::put_block(rom, {x, 8}, 2, rock_block);
    });
    const Outcome outcome = run({"fix", "m.tmx", "-o", "game.p8"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("the cart differs"), HasSubstr("game.p8: unsafe")));
}

TEST_F(Import, AFixThatRunsOutOfTimeSaysSo) {
    const Outcome outcome =
        run({"fix", to_utf8(source_file("samples/platformer/tower.tmx")), "-o", "m.tmx", "--timeout", "0.000000001"});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.out, HasSubstr("Time ran out"));
}

TEST_F(Import, AnExportReloadsAnArtistsSprites) {
    run({"import", "game.p8", "level.tmx"});
    for (const std::uint8_t colour : {8, 9}) {
        const std::string image = folder.read("level-sprites.png");
        change_cart(cart, [&](carts::Rom& rom) { rom.set_sprite(32, plain_sprite(colour)); });
        EXPECT_THAT(run({"export", "level.tmx", "game.p8"}).out, HasSubstr("Reloaded 1 changed sprite"));
        EXPECT_NE(folder.read("level-sprites.png"), image);
        EXPECT_EQ(rom_in(cart).sprite(32), plain_sprite(colour));
    }
}

TEST_F(Import, BadOptionsNameTheCartAndTheCause) {
    const Outcome outcome = run({"import", "game.p8", "level.tmx", "--regions", "4x16", "--floor", "64"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("game.p8: error: the floor cannot be slot 64"));
}

} // namespace
} // namespace gulch::test
