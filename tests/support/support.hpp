#pragma once

#include "core/base/error.hpp"
#include "core/base/geometry.hpp"
#include "core/map/gid.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace gulch {

void PrintTo(const Error& error, std::ostream* out);
void PrintTo(Point point, std::ostream* out);
void PrintTo(Size size, std::ostream* out);
void PrintTo(Rect rect, std::ostream* out);
void PrintTo(Gid gid, std::ostream* out);

} // namespace gulch

namespace gulch::test {

// The Result's value. An error ends the test with its message.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(describe(result.error()));
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

// The Result's error as a user would read it. Success ends the test.
template <class T>
std::string error_of(const Result<T>& result) {
    if (result) throw std::runtime_error("expected an error");
    return describe(result.error());
}

// A file of the project, such as "samples/canyon/canyon.tmx".
Path source_file(const Path& relative);
// A file among the real levels and maps that GULCH_TEST_DATA names. Empty if that is not set.
Path outside_file(const Path& relative);

// A new empty folder, removed with all in it.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    const Path& path() const { return path_; }
    Path operator/(const Path& name) const { return path_ / name; }
    // Makes the folders on the way, and returns the file's path.
    Path write(const Path& name, std::string_view bytes) const;
    std::string read(const Path& name) const;
    // Copies the contents of a folder here, writable.
    void copy_from(const Path& folder) const;

private:
    Path path_;
};

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};
// Runs a program to its end, with no shell in between.
Outcome run_program(const std::vector<std::string>& words, const Path& folder = {});
Path built_program(const Path& name);
Outcome run_gulch(std::vector<std::string> arguments, const Path& folder = {});

} // namespace gulch::test

// Skips the test unless the real levels and maps are at hand.
#define NEEDS_OUTSIDE_FILES()                                                                                          \
    if (::gulch::test::outside_file("").empty()) GTEST_SKIP() << "GULCH_TEST_DATA is not set"
