#include "core/base/files.hpp"
#include "tests/support/support.hpp"

#include <array>
#include <csignal>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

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

// As Linux stores it: the owner and `user` may write, the group and all others nothing.
std::string access_list_for(std::uint32_t user) {
    constexpr std::uint32_t version = 2, read_write = 6 << 16, nobody = 0xFFFFFFFF;
    const std::array<std::uint32_t, 11> words{version,         1 | read_write, nobody, 2 | read_write, user, 4, nobody,
                                              16 | read_write, nobody,         32,     nobody};
    return {reinterpret_cast<const char*>(words.data()), sizeof words};
}

std::string access_list_of(const Path& file) {
    std::string list(200, '\0');
    list.resize(std::max<ssize_t>(0, getxattr(file.c_str(), "system.posix_acl_access", list.data(), list.size())));
    return list;
}

TEST(WriteFile, KeepsTheAccessListAndTakesNoneFromTheFolder) {
    const TempFolder folder;
    const Path listed = folder.write("listed.tmx", "old"), plain = folder.write("plain.tmx", "old");
    const std::string own = access_list_for(getuid()), inherited = access_list_for(getuid() + 1);
    if (setxattr(listed.c_str(), "system.posix_acl_access", own.data(), own.size(), 0) != 0 ||
        setxattr(folder.path().c_str(), "system.posix_acl_default", inherited.data(), inherited.size(), 0) != 0)
        GTEST_SKIP() << "this file system has no access lists";

    must(write_file(listed, "new"));
    must(write_file(plain, "new"));

    EXPECT_EQ(access_list_of(listed), own);
    EXPECT_EQ(access_list_of(plain), "");
}

TEST(WriteFile, KeepsTheOwnerAndTheGroup) {
    const TempFolder folder;
    const Path file = folder.write("map.tmx", "old");
    if (chown(file.c_str(), 1234, 5678) != 0) GTEST_SKIP() << "only root can give a file away";
    must(write_file(file, "new"));
    struct stat now{};
    ASSERT_EQ(stat(file.c_str(), &now), 0);
    EXPECT_EQ(std::pair(now.st_uid, now.st_gid), std::pair(1234U, 5678U));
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
