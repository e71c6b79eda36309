#include "core/check/fix.hpp"

#include "core/base/text.hpp"
#include "editor/cli/cart_options.hpp"
#include "editor/cli/console.hpp"
#include "editor/cli/report_text.hpp"

namespace gulch::cli {
namespace {

Result<FixedMap> fix_file(const Path& file, const Arguments& arguments) {
    GULCH_LET(timeout, timeout_of(arguments));
    GULCH_LET(loaded, load_input(file, arguments));
    print_warnings(loaded.warnings);
    ProgressLine progress("Fixing " + to_utf8(file));
    return fix_map(loaded.map, task_within(timeout, progress.share())).transform_error([&](Error error) {
        return in_file(std::move(error), file);
    });
}

Result<ExitStatus> run_fix(const Arguments& arguments) {
    const Path target = arguments.path("-o,--output");
    GULCH_LET(format, find_format(target));
    // A slip of the hand must not put a picture or a script in place of the fixed map.
    if (!format->lossless && !format->merges)
        return fail("a fixed map is written as a Tiled map or into a cart; gulch export writes the rest", target);
    GULCH_LET(fixed, fix_file(arguments.path("MAP"), arguments));
    GULCH_LET(output, save_map(fixed.map, target, {.overwrite = arguments.has("--force")}));
    for (const CellChange& change : fixed.fix.changes) {
        print_line(change.description);
        if (!change.caution.empty()) print_line("  " + coloured(change.caution, Tone::caution));
    }
    print_warnings(output.warnings);
    for (const std::string& note : output.notes)
        print_line(note);
    print_line(formatted("Wrote {} with {} changed.{}", to_utf8(target), count_of(fixed.fix.changes.size(), "cell"),
                         fixed.report.verdict() == Verdict::unsafe ? " No fix was found for what is left:" : ""));
    print_report(fixed.report, target);
    return status_of(fixed.report);
}

const Registration registration({
    .name = "fix",
    .summary = "Write a map with the smallest changes found that make it safe",
    .parameters = with_cart_options(
        {{.name = "MAP", .help = "The map or cart to fix", .required = true},
         {.name = "-o,--output", .help = "The file to write; it may be MAP itself", .value = "OUT", .required = true},
         timeout_option,
         {.name = "--force", .help = "Also replace what another program or an artist has changed"}}),
    .examples = {"gulch fix canyon.tmx -o fixed.tmx", "gulch fix tower.tmx -o tower.tmx --timeout 60"},
    .run = run_fix,
});

} // namespace
} // namespace gulch::cli
