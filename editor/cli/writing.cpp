#include "editor/cli/writing.hpp"

#include "editor/cli/console.hpp"

namespace gulch::cli {

Result<> refuse(const std::vector<Error>& conflicts, const Path& file) {
    if (conflicts.empty()) return {};
    for (const Error& conflict : conflicts)
        print_error(conflict);
    return fail("nothing was written; add --force to write all the same", file);
}

Result<> write(Output& output, WritePolicy policy, const Arguments& arguments) {
    if (arguments.has(force_option.name)) policy.replace = Replace::anything;
    GULCH_LET(conflicts, write_output(output, policy));
    return refuse(conflicts, policy.file);
}

} // namespace gulch::cli
