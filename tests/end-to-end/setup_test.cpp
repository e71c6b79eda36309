#include "core/base/files.hpp"
#include "tests/support/support.hpp"

#include <filesystem>

namespace gulch::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view tileset = R"(<?xml version="1.0" encoding="UTF-8"?>
<tileset name="art" tilewidth="16" tileheight="16" tilecount="48" columns="8">
 <image source="art.png" width="128" height="96"/>
 <tile id="0" type="wall"/>
</tileset>
)";

constexpr std::string_view level = R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../art.tsx"/>
 <layer id="1" name="Level" width="4" height="2">
  <data encoding="csv">0,0,0,0,1,1,1,1</data>
 </layer>
 <objectgroup id="2" name="Things">
  <object id="1" type="player" x="0" y="0" width="16" height="16"/>
  <object id="2" type="flag" x="48" y="0" width="16" height="16"/>
 </objectgroup>
</map>
)";

class SetupCommand : public testing::Test {
protected:
    SetupCommand() {
        folder.write("art.png", must(read_file(source_file("samples/platformer/mine.png"))));
        folder.write("art.tsx", tileset);
        folder.write("levels/a.tmx", level);
        folder.write("levels/b.tmx", level);
    }
    Outcome setup(const std::string& input, std::vector<std::string> options) const {
        options.insert(options.begin(), {"setup", input, "--mode", "platformer"});
        return run_gulch(options, folder.path());
    }
    int check(const std::string& map) const { return run_gulch({"check", map}, folder.path()).status; }

    TempFolder folder;
};

TEST_F(SetupCommand, OnlyListsUnlessAskedToWrite) {
    const Outcome outcome = setup("levels", {});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, testing::ContainsRegex("solid +class:wall +8 cells"));
    EXPECT_THAT(outcome.out, testing::ContainsRegex("- +class:flag +2 objects"));
    EXPECT_EQ(folder.read("levels/a.tmx"), level);
    EXPECT_EQ(folder.read("art.tsx"), tileset);
}

TEST_F(SetupCommand, SetsUpAFolderInPlace) {
    EXPECT_EQ(setup("levels", {"--kind", "class:flag=exit", "--jump", "4,6", "--in-place"}).status, 0);
    EXPECT_EQ(check("levels/a.tmx"), 0);
    EXPECT_EQ(check("levels/b.tmx"), 0);
    EXPECT_THAT(run_gulch({"check", "levels/b.tmx"}, folder.path()).out,
                testing::ContainsRegex("jump 4(\\.[01][0-9]?)? tiles high"));
    EXPECT_THAT(folder.read("art.tsx"), HasSubstr("gulch.kind"));
}

TEST_F(SetupCommand, CopiesLeaveTheOriginalsAndEarlierCopiesAlone) {
    EXPECT_EQ(setup("levels/a.tmx", {"--exit", "2,0", "-o", "out"}).status, 0);
    EXPECT_EQ(check("out/a.tmx"), 0);
    EXPECT_EQ(folder.read("levels/a.tmx"), level);
    EXPECT_EQ(folder.read("art.tsx"), tileset);

    EXPECT_THAT(setup("levels", {"-o", "out"}).err, HasSubstr("a.tmx: error: this file exists"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out/b.tmx"));
    EXPECT_EQ(setup("levels", {"-o", "out", "--force"}).status, 0);
    EXPECT_THAT(folder.read("out/a.tmx"), Not(HasSubstr("Exit")));
}

TEST_F(SetupCommand, NamesWhatIsWrongWithItsOptions) {
    EXPECT_THAT(setup("levels", {"--kind", "class:flga=exit"}).err, HasSubstr("class:flga"));
    EXPECT_THAT(setup("levels", {"--kind", "class:flag=door"}).err, HasSubstr("class:flag=door"));
    EXPECT_THAT(setup("levels", {"--physics", "speed=3"}).err, HasSubstr("no figure \"speed\""));
    EXPECT_THAT(setup("levels", {"--start", "1,1"}).err, HasSubstr("one map at a time"));
    EXPECT_THAT(setup("levels/a.tmx", {"--start", "9,1", "--in-place"}).err, HasSubstr("4 x 2 cells"));
    EXPECT_EQ(run_gulch({"setup", "levels"}, folder.path()).status, 2);
    EXPECT_EQ(folder.read("levels/a.tmx"), level);
}

TEST_F(SetupCommand, TheFirstRetuxLevelCanBeWonWithTheProposedKinds) {
    NEEDS_OUTSIDE_FILES();
    const Outcome outcome =
        setup(to_utf8(outside_file("corpus/tiled/retux/data/levels")),
              {"--physics", "jump_speed=10", "--physics", "max_speed=5", "--physics", "acceleration=1", "-o", "retux"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(run_gulch({"check", "retux/retux-01.tmx", "--json"}, folder.path()).out,
                testing::ContainsRegex("\"exit_reachable\": ?true"));
}

} // namespace
} // namespace gulch::test
