#include "core/level/fix.hpp"

#include "core/base/text.hpp"
#include "editor/cli/cart_options.hpp"
#include "editor/cli/console.hpp"
#include "editor/cli/report_text.hpp"
#include "editor/cli/writing.hpp"

#include <limits>

namespace gulch::cli {
namespace {

struct Attempt {
    FixedMap fixed;
    bool ran_out_of_time = false;
};

Result<Attempt> fix_file(const Path& file, std::optional<double> timeout, const Arguments& arguments) {
    GULCH_LET(loaded, load_input(file, arguments));
    print_warnings(loaded.warnings);
    ProgressLine progress("Fixing " + to_utf8(file));
    const Task task = task_within(timeout, progress.share());
    Result<FixedMap> fixed = fix_map(loaded.map, task);
    if (!fixed) return std::unexpected(in_file(fixed.error(), file));
    return Attempt{*std::move(fixed), task.should_stop()};
}

std::string_view what_is_left(const Attempt& attempt, const Report& written) {
    if (written.verdict() == Verdict::safe) return "";
    if (attempt.fixed.report.verdict() == Verdict::safe) return " The fixed map is safe, but the cart differs from it:";
    if (attempt.ran_out_of_time) return " Time ran out; a longer --timeout may find a fix for what is left:";
    return written.verdict() == Verdict::unsafe ? " No fix was found for what is left:" : "";
}

Result<ExitStatus> run_fix(const Arguments& arguments) {
    const Path source = arguments.path("MAP"), target = arguments.path("-o,--output");
    GULCH_LET(format, find_format(target));
    // A slip of the hand must not put a picture or a script in place of the fixed map.
    if (!format->lossless && !format->merges)
        return fail("a fixed map is written as a Tiled map or into a cart; gulch export writes the rest", target);
    GULCH_LET(timeout, timeout_of(arguments));
    GULCH_LET(attempt, fix_file(source, timeout, arguments));
    const FixedMap& fixed = attempt.fixed;
    // A cart's check gets as long as the map's did, not the few seconds of an export.
    const Task task = task_within(timeout.value_or(std::numeric_limits<double>::max()), nullptr);
    GULCH_LET(output, output_for(*format, fixed.map, target, {.task = format->merges ? task : Task{}}, source));
    GULCH_TRY(write(output, {.file = target, .format = format, .map = &fixed.map, .source = source}, arguments));

    for (const CellChange& change : fixed.fix.changes) {
        print_line(change.description);
        if (!change.caution.empty()) print_line("  " + coloured(change.caution, Tone::caution));
    }
    for (const Error& warning : output.warnings)
        print_warnings({in_file(warning, source)});
    for (const std::string& note : output.notes)
        print_line(note);
    const std::string wrote =
        formatted("Wrote {} with {} changed.", to_utf8(target), count_of(fixed.fix.changes.size(), "cell"));
    const Report* written = format->merges ? output.report.get() : &fixed.report;
    if (!written) return fail("the cart was written, but what it holds cannot be checked", target);
    print_line(wrote + std::string(what_is_left(attempt, *written)));
    print_report(*written, target);
    return status_of(*written);
}

} // namespace

Command fix_command() {
    return {
        .name = "fix",
        .summary = "Write a map with the smallest changes found that make it safe",
        .parameters = with_cart_options({{.name = "MAP", .help = "The map or cart to fix", .required = true},
                                         {.name = "-o,--output",
                                          .help = "The file to write; it may be MAP itself",
                                          .value = "OUT",
                                          .required = true},
                                         timeout_option,
                                         force_option}),
        .examples = {"gulch fix desert.tmx -o fixed.tmx", "gulch fix tower.tmx -o tower.tmx --timeout 60"},
        .run = run_fix,
    };
}

} // namespace gulch::cli
