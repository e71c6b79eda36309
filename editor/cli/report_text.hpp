#pragma once

#include "core/base/task.hpp"
#include "core/level/report.hpp"
#include "editor/cli/command.hpp"

// What `check` and `fix` share.
namespace gulch::cli {

// The findings as "file:line: error: ...", then the verdict and what it rests on.
void print_report(const Report& report, const Path& file);
// For one map among many: the errors, if any, and the verdict.
void print_short_report(const Report& report, const Path& file);
ExitStatus status_of(const Report& report);

// Names `file` as the place of an error that names none.
Error in_file(Error error, const Path& file);

inline constexpr Parameter timeout_option{
    .name = "--timeout", .help = "Give up on a map after this long; it is then undecided", .value = "SECONDS"};
// In seconds. Nothing if the option was not given.
Result<std::optional<double>> timeout_of(const Arguments& arguments);
// A task whose time starts now.
Task task_within(std::optional<double> seconds, std::atomic<float>* progress);

} // namespace gulch::cli
