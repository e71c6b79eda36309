#include "tests/support/support.hpp"

#include <nlohmann/json.hpp>

namespace gulch::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view far_apart =
    R"(<map orientation="isometric" width="1" height="1" tilewidth="8" tileheight="4" infinite="1">
 <tileset firstgid="1" source="gone.tsx"/>
 <group name="All"><layer name="Ground" visible="0"><data encoding="csv">
  <chunk x="-500000000" y="0" width="2" height="1">1,2</chunk>
  <chunk x="500000000" y="0" width="2" height="1">3,0</chunk>
 </data></layer></group>
</map>)";

TEST(Info, DescribesAMapForPeopleAndForPrograms) {
    const TempFolder folder;
    folder.write("far.tmx", far_apart);
    const Outcome report = run_gulch({"info", "far.tmx"}, folder.path());
    EXPECT_EQ(report.status, 0);
    EXPECT_THAT(report.out, HasSubstr("isometric, 1000000001x1 cells of 8x4 pixels, infinite"));
    EXPECT_THAT(report.out, HasSubstr("    Ground: 3 tiles, csv, hidden"));
    EXPECT_EQ(report.err, "far.tmx:2: warning: the tileset \"gone.tsx\" is missing\n");

    const auto json = nlohmann::json::parse(run_gulch({"info", "far.tmx", "--json"}, folder.path()).out);
    EXPECT_EQ(json["x"], -500'000'000);
    EXPECT_EQ(json["layers"][0]["layers"][0]["tiles"], 3);
    EXPECT_EQ(json["missing"].size(), 1U);
}

TEST(Info, BadInputExitsWithTwo) {
    const TempFolder folder;
    folder.write("cut.tmx", far_apart.substr(0, far_apart.find("3,0")));
    const Outcome outcome = run_gulch({"info", "cut.tmx"}, folder.path());
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.err, "cut.tmx:5: error: the file is cut short: it ends inside <chunk>\n");
}

} // namespace
} // namespace gulch::test
