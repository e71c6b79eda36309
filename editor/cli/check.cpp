#include "core/level/check.hpp"

#include "core/level/mode.hpp"
#include "editor/cli/cart_options.hpp"
#include "editor/cli/console.hpp"
#include "editor/cli/report_text.hpp"

#include <set>

namespace gulch::cli {
namespace {

Result<Report> check_file(const Path& file, const Arguments& arguments, std::optional<double> timeout) {
    GULCH_LET(loaded, load_input(file, arguments));
    print_warnings(loaded.warnings);
    ProgressLine progress("Checking " + to_utf8(file));
    const Task task = task_within(timeout, progress.share());
    GULCH_LET(report, check_map(loaded.map, task));
    if (const auto add_margin = row_of(report.mode).add_margin; add_margin && arguments.has("--margin"))
        add_margin(report, loaded.map, task);
    return arguments.has("--strict") ? strict(std::move(report)) : std::move(report);
}

ExitStatus report_on(const Path& file, const Arguments& arguments, std::optional<double> timeout) {
    const Result<Report> report = check_file(file, arguments, timeout);
    if (!report) {
        const Error error = in_file(report.error(), file);
        print_error(error);
        if (arguments.has("--json")) print_line(to_json(error, file));
        return ExitStatus::bad_input;
    }
    if (arguments.has("--json"))
        print_line(to_json(*report, file));
    else
        print_report(*report, file);
    return status_of(*report);
}

Result<ExitStatus> run_check(const Arguments& arguments) {
    GULCH_LET(timeout, timeout_of(arguments));
    std::set<ExitStatus> statuses;
    for (const Path& file : arguments.paths("MAP"))
        statuses.insert(report_on(file, arguments, timeout));
    for (const ExitStatus status : {ExitStatus::bad_input, ExitStatus::unsafe, ExitStatus::undecided})
        if (statuses.contains(status)) return status;
    return ExitStatus::done;
}

} // namespace

Command check_command() {
    return {
        .name = "check",
        .summary = "Prove that no player can get stuck in a map, or show how one does",
        .parameters = with_cart_options(
            {{.name = "MAP", .help = "The maps or carts to check", .required = true, .repeats = true},
             {.name = "--json", .help = "Print one JSON object for each map, each on one line"},
             {.name = "--strict", .help = "Count warnings as errors"},
             timeout_option,
             {.name = "--margin",
              .help = "Also find by how much the jump and the speed can weaken with the level staying safe"}}),
        .examples = {"gulch check desert.tmx", "gulch check levels/*.tmx --strict --timeout 60",
                     "gulch check tower.tmx --margin --json"},
        .run = run_check,
    };
}

} // namespace gulch::cli
