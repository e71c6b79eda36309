#include "core/base/image_io.hpp"
#include "tests/support/support.hpp"

#include <nlohmann/json.hpp>

namespace gulch::test {
namespace {

using testing::HasSubstr;

std::string sample() {
    return source_file("samples/platformer/pit.tmx").string();
}

void expect_refusal(const Outcome& outcome, const std::string& words) {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(words));
}

TEST(Render, WritesAPictureOfTheWholeMap) {
    const TempFolder folder;
    ASSERT_EQ(run_gulch({"render", sample(), "whole.png"}, folder.path()).status, 0);
    ASSERT_EQ(run_gulch({"render", sample(), "half.png", "--scale", "0.5"}, folder.path()).status, 0);
    const Size whole = must(decode_image(folder.read("whole.png"))).size();
    EXPECT_EQ(must(decode_image(folder.read("half.png"))).size(), (Size{whole.width / 2, whole.height / 2}));
    EXPECT_EQ(whole.width % 16, 0);
}

TEST(Render, NeverReplacesTheMapsOwnArtOrACart) {
    const TempFolder folder;
    folder.copy_from(source_file("samples/platformer"));
    const std::string art = folder.read("mine.png");
    expect_refusal(run_gulch({"render", "mine.tmx", "mine.png"}, folder.path()), "made from this image");
    expect_refusal(run_gulch({"render", "mine.tmx", "game.p8.png"}, folder.path()), "cart");
    EXPECT_EQ(folder.read("mine.png"), art);
}

TEST(Render, RefusesWhatItCannotDo) {
    const TempFolder folder;
    folder.write("other.tmx", "keep me");
    expect_refusal(run_gulch({"render", sample(), "other.tmx"}, folder.path()), "must end in .png");
    EXPECT_EQ(folder.read("other.tmx"), "keep me");
    expect_refusal(run_gulch({"render", sample(), "a.png", "--scale", "0"}, folder.path()), "a number above 0");
    expect_refusal(run_gulch({"render", sample(), "a.png", "--scale", "1000"}, folder.path()),
                   "pit.tmx: error: the picture would be");
    EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
}

TEST(Bench, TimesEachStrategy) {
    const Outcome outcome = run_gulch({"bench", sample(), "--size", "48x32", "--json"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const auto report = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(report.size(), 3U);
    for (const char* strategy : {"full", "scroll", "ring"}) {
        EXPECT_GT(report.at(strategy).at("tiles_us").get<double>(), 0);
        EXPECT_GE(report.at(strategy).at("frame_us").get<double>(), report.at(strategy).at("tiles_us").get<double>());
    }
    for (const char* size : {"48", "0x5", "9000x9000", "wide"})
        expect_refusal(run_gulch({"bench", sample(), "--size", size}), "--size takes a width and a height");
}

} // namespace
} // namespace gulch::test
