#include "core/base/files.hpp"

#include "core/base/file_access.hpp"
#include "core/base/text.hpp"
#include "core/base/win32.hpp"

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <deque>
#include <memory>
#include <random>
#include <thread>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace gulch {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

#ifdef _WIN32
File open_file(const Path& path, const char* mode) {
    return File(_wfopen(path.c_str(), Path(mode).c_str()));
}
bool flush_to_disk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}
// A file cannot be replaced while any program reads it, as virus scanners do for a moment with each new one.
std::error_code rename_for_good(const Path& from, const Path& to) {
    for (int tries = 1; !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         ++tries) {
        const DWORD error = GetLastError();
        if (tries == 40 || (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION))
            return {static_cast<int>(error), std::system_category()};
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
    }
    return {};
}
// MinGW's last_write_time gives whole seconds, and would miss a second write within one. GetFileAttributesEx
// would give a link's own time.
fs::file_time_type write_time(const Path& path, std::error_code& error) {
    const HANDLE file =
        CreateFileW(path.c_str(), FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr); // The flag lets it open a folder too.
    if (file == INVALID_HANDLE_VALUE) return fs::last_write_time(path, error);
    FILETIME written{};
    const bool known = GetFileTime(file, nullptr, nullptr, &written);
    CloseHandle(file);
    if (!known) return fs::last_write_time(path, error);
    using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
    const Ticks since_1601(std::int64_t{written.dwHighDateTime} << 32 | written.dwLowDateTime);
    return std::chrono::clock_cast<std::chrono::file_clock>(std::chrono::sys_days(std::chrono::year(1601) / 1 / 1) +
                                                            since_1601);
}
#else
File open_file(const Path& path, const char* mode) {
    return File(std::fopen(path.c_str(), mode));
}
bool flush_to_disk(std::FILE* file) {
#ifdef __APPLE__
    // There, fsync leaves the bytes in the drive's cache. But some file systems have nothing better.
    if (fcntl(fileno(file), F_FULLFSYNC) != -1) return true;
#endif
    return fsync(fileno(file)) == 0;
}
// Makes the rename survive a power cut. Some file systems cannot, and the file is whole either way.
void flush_folder(const Path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}
std::error_code rename_for_good(const Path& from, const Path& to) {
    std::error_code error;
    fs::rename(from, to, error);
    if (!error) flush_folder(to.parent_path());
    return error;
}
fs::file_time_type write_time(const Path& path, std::error_code& error) {
    return fs::last_write_time(path, error);
}
#endif

std::string last_system_error() {
    return lowered(std::generic_category().message(errno));
}

// The file that a link leads to, even if it does not exist yet.
Path follow_links(Path path) {
    constexpr int max_links = 40;
    std::error_code error;
    for (int step = 0; step < max_links && fs::is_symlink(path, error); ++step)
        path = path.parent_path() / fs::read_symlink(path, error);
    return fs::absolute(path, error);
}

// A finished temporary file beside its target. It is removed unless it takes the target's place.
class Replacement {
public:
    explicit Replacement(const Path& file) : shown_(file), target_(follow_links(file)) {}
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() {
        std::error_code ignored;
        if (!temporary_.empty()) fs::remove(temporary_, ignored);
    }

    Result<> prepare(std::string_view bytes) {
        std::error_code error;
        const fs::file_status old = fs::status(target_, error);
        if (fs::is_directory(old)) return refuse("it is a folder");
        if (fs::exists(old) && !fs::is_regular_file(old)) return refuse("it is not a regular file");
        if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none)
            return refuse("the file is read-only");
        if (!fs::is_directory(target_.parent_path(), error)) return refuse("its folder does not exist");

        const Path name = target_.parent_path() / formatted(".gulch-{:08x}.tmp", std::random_device{}());
        File file = open_file(name, "wbx");
        if (!file) return refuse(last_system_error());
        temporary_ = name;
        // Before any content, so that a private file is never readable.
        if (fs::exists(old)) copy_access(target_, temporary_);
        const bool written = (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
                             std::fflush(file.get()) == 0 && flush_to_disk(file.get());
        if (!written || std::fclose(file.release()) != 0) return refuse(last_system_error());
        return {};
    }

    Result<> commit() {
        if (const std::error_code error = rename_for_good(temporary_, target_)) return refuse(lowered(error.message()));
        temporary_.clear();
        return {};
    }

private:
    std::unexpected<Error> refuse(const std::string& why) const { return fail("cannot write: " + why, shown_); }

    Path shown_;
    Path target_;
    Path temporary_;
};

} // namespace

Result<std::string> read_file(const Path& file) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found) return fail("there is no such file", file);
    if (error) return fail("cannot read: " + lowered(error.message()), file);
    if (fs::is_directory(status)) return fail("this is a folder, not a file", file);
    if (!fs::is_regular_file(status)) return fail("this is a device or a pipe, not a file", file);

    const File input = open_file(file, "rb");
    if (!input) return fail("cannot read: " + last_system_error(), file);
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) return fail("cannot read: " + lowered(error.message()), file);
    if (size > max_file_bytes)
        return fail(formatted("the file is larger than the limit of {} MB", max_file_bytes >> 20), file);

    std::string bytes;
    bytes.resize_and_overwrite(size, [&](char* data, std::size_t) { return std::fread(data, 1, size, input.get()); });
    if (std::ferror(input.get())) return fail("cannot read: " + last_system_error(), file);
    return bytes;
}

Result<> write_file(const Path& file, std::string_view bytes) {
    Replacement replacement(file);
    GULCH_TRY(replacement.prepare(bytes));
    return replacement.commit();
}

Result<> write_files(std::span<const OutputFile> files) {
    std::deque<Replacement> replacements;
    for (const OutputFile& file : files)
        GULCH_TRY(replacements.emplace_back(file.path).prepare(file.bytes));
    for (Replacement& replacement : replacements)
        GULCH_TRY(replacement.commit());
    return {};
}

std::optional<FileStamp> stamp_of(const Path& file) {
    std::error_code time_error, size_error;
    const FileStamp stamp{write_time(file, time_error), fs::file_size(file, size_error)};
    if (time_error || size_error) return std::nullopt;
    return stamp;
}

fs::file_time_type folder_time(const Path& folder) {
    std::error_code missing;
    return write_time(folder, missing);
}

} // namespace gulch
