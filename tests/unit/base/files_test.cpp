#include "core/base/files.hpp"
#include "tests/support/support.hpp"

#include <csignal>
#include <sys/resource.h>

namespace gulch::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::ptrdiff_t files_in(const TempFolder& folder) {
    return std::distance(fs::directory_iterator(folder.path()), {});
}

TEST(WriteFile, KeepsPermissionsAndFollowsALink) {
    const TempFolder folder;
    const auto mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    fs::permissions(folder.write("real.tmx", "old"), mode);
    fs::create_symlink("real.tmx", folder / "link.tmx");

    must(write_file(folder / "link.tmx", "new"));

    EXPECT_TRUE(fs::is_symlink(folder / "link.tmx"));
    EXPECT_EQ(folder.read("real.tmx"), "new");
    EXPECT_EQ(fs::status(folder / "real.tmx").permissions(), mode);
}

TEST(WriteFile, RefusesAReadOnlyFileAndAMissingFolder) {
    const TempFolder folder;
    fs::permissions(folder.write("map.tmx", "old"), fs::perms::owner_read);
    EXPECT_THAT(error_of(write_file(folder / "map.tmx", "new")),
                HasSubstr("map.tmx: cannot write: the file is read-only"));
    EXPECT_EQ(folder.read("map.tmx"), "old");
    EXPECT_THAT(error_of(write_file(folder / "gone/map.tmx", "new")), HasSubstr("its folder does not exist"));
}

TEST(WriteFile, LeavesTheOldFileWhenRoomRunsOut) {
    const TempFolder folder;
    folder.write("map.tmx", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{1000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const auto written = write_file(folder / "map.tmx", std::string(100'000, 'x'));
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_THAT(error_of(written), HasSubstr("cannot write: file too large"));
    EXPECT_EQ(folder.read("map.tmx"), "old");
    EXPECT_EQ(files_in(folder), 1);
}

TEST(WriteFiles, ReplacesNothingIfOneFails) {
    const TempFolder folder;
    const std::vector<OutputFile> files{{folder.write("a", "old"), "new"}, {folder / "gone/b", "new"}};
    EXPECT_FALSE(write_files(files));
    EXPECT_EQ(folder.read("a"), "old");
    EXPECT_EQ(files_in(folder), 1);
}

TEST(ReadFile, SaysWhatItWasGivenInstead) {
    const TempFolder folder;
    EXPECT_THAT(error_of(read_file(folder / "none")), HasSubstr("no such file"));
    EXPECT_THAT(error_of(read_file(folder.path())), HasSubstr("a folder"));
    EXPECT_THAT(error_of(read_file("/dev/zero")), HasSubstr("a device"));
}

} // namespace
} // namespace gulch::test
