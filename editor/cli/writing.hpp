#pragma once

#include "core/formats/write_output.hpp"
#include "editor/cli/command.hpp"

// What the commands that write files share.
namespace gulch::cli {

inline constexpr Parameter force_option{.name = "--force",
                                        .help = "Also replace what is not Gulch's own unchanged output"};

// Prints each conflict. An error if there is any.
Result<> refuse(const std::vector<Error>& conflicts, const Path& file);
// With --force, the policy replaces anything.
Result<> write(Output& output, WritePolicy policy, const Arguments& arguments);

} // namespace gulch::cli
