#include "tests/support/support.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"

#include <cstdlib>
#include <fcntl.h>
#include <random>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gulch {

void PrintTo(const Error& error, std::ostream* out) {
    *out << describe(error);
}
void PrintTo(Point point, std::ostream* out) {
    *out << formatted("[{}, {}]", point.x, point.y);
}
void PrintTo(Size size, std::ostream* out) {
    *out << formatted("{}x{}", size.width, size.height);
}
void PrintTo(Rect rect, std::ostream* out) {
    *out << formatted("{}x{} at [{}, {}]", rect.width, rect.height, rect.x, rect.y);
}
void PrintTo(Gid gid, std::ostream* out) {
    *out << formatted("gid {} with flags {:x}", gid.number(), gid.flags() >> 28);
}

} // namespace gulch

namespace gulch::test {
namespace {

namespace fs = std::filesystem;

Path folder_from_environment(const char* variable) {
    const char* value = std::getenv(variable);
    if (!value) throw std::runtime_error(formatted("{} is not set: run the tests through ./run-tests", variable));
    return value;
}

} // namespace

Path source_file(const Path& relative) {
    return folder_from_environment("GULCH_SOURCE") / relative;
}

Path outside_file(const Path& relative) {
    const char* folder = std::getenv("GULCH_TEST_DATA");
    return folder && *folder ? absolute_path(folder / relative) : Path();
}

TempFolder::TempFolder()
    : path_(fs::canonical(fs::temp_directory_path()) / formatted("gulch-test-{:08x}", std::random_device{}())) {
    fs::create_directory(path_);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

Path TempFolder::write(const Path& name, std::string_view bytes) const {
    fs::create_directories((path_ / name).parent_path());
    must(write_file(path_ / name, bytes));
    return path_ / name;
}

std::string TempFolder::read(const Path& name) const {
    return must(read_file(path_ / name));
}

void TempFolder::copy_from(const Path& folder) const {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        const Path copy = path_ / entry.path().lexically_relative(folder);
        fs::create_directories(copy.parent_path());
        if (!entry.is_regular_file()) continue;
        fs::copy_file(entry, copy, fs::copy_options::overwrite_existing);
        fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    }
}

Outcome run_program(const std::vector<std::string>& words, const Path& folder) {
    const TempFolder streams;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams / "err").c_str(), O_WRONLY | O_CREAT, 0600);
    if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (const std::string& word : words)
        argv.push_back(const_cast<char*>(word.c_str()));
    argv.push_back(nullptr);

    pid_t child = 0;
    const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"), streams.read("err")};
}

Path built_program(const Path& name) {
    return folder_from_environment("GULCH_PROGRAMS") / name;
}

Outcome run_gulch(std::vector<std::string> arguments, const Path& folder) {
    arguments.insert(arguments.begin(), built_program("gulch").string());
    return run_program(arguments, folder);
}

} // namespace gulch::test
