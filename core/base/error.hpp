#pragma once

#include "core/base/paths.hpp"

#include <expected>
#include <string>
#include <utility>
#include <vector>

namespace gulch {

// What went wrong, in a designer's words, and where. Warnings have the same shape.
struct Error {
    std::string cause;
    Path file;    // Empty when the caller knows it better.
    int line = 0; // 0 when no one line is to blame.

    friend bool operator==(const Error&, const Error&) = default;
};
using Warnings = std::vector<Error>;

template <class T = void>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> fail(std::string cause, Path file = {}, int line = 0) {
    return std::unexpected(Error{std::move(cause), std::move(file), line});
}

// "file:line: cause", or "file:line: label: cause", which editors and CI logs turn into a link.
std::string describe(const Error& error, std::string_view label = {});

} // namespace gulch

// Returns from the calling function if the Result holds an error.
#define GULCH_TRY(...)                                                                                                 \
    do {                                                                                                               \
        if (auto gulch_result = (__VA_ARGS__); !gulch_result) return std::unexpected(std::move(gulch_result).error()); \
    } while (false)

// GULCH_LET(name, result) declares `name` with the Result's value, or returns its error.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GULCH_LET(name, ...)                                                                                           \
    auto name##_result = (__VA_ARGS__);                                                                                \
    if (!name##_result) return std::unexpected(std::move(name##_result).error());                                      \
    auto& name = *name##_result
// NOLINTEND(bugprone-macro-parentheses)
