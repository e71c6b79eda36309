#include "core/base/text.hpp"
#include "core/edit/automap/apply.hpp"
#include "core/edit/within_limits.hpp"
#include "core/formats/tiled/automap_rules.hpp"
#include "editor/cli/console.hpp"
#include "editor/cli/report_text.hpp"
#include "editor/cli/writing.hpp"

#include <algorithm>

namespace gulch::cli {
namespace {

Result<ExitStatus> run_automap(const Arguments& arguments) {
    const Path source = arguments.path("MAP"), target = arguments.path("-o,--output");
    GULCH_LET(format, find_format(target));
    if (!format->lossless) return fail("the result is written as a Tiled map; gulch export writes the rest", target);
    GULCH_LET(loaded, load_map(source));
    print_warnings(loaded.warnings);

    const Path file = arguments.has("--rules") ? arguments.path("--rules") : rules_file_for(loaded.map, source);
    if (file.empty())
        return fail("there is no rules.txt beside the map, and no project names any rules; give --rules FILE", source);
    const LoadedRules rules = load_rules(file, source);
    print_warnings(rules.warnings);
    if (!rules.rule_maps) return std::unexpected(rules.rule_maps.error());
    Map map = loaded.map;
    if (const Result<> done = apply_rules(map, *rules.rule_maps).and_then([&] { return check_limits(map); }); !done)
        return std::unexpected(in_file(done.error(), source));

    GULCH_LET(output, output_for(*format, map, target, {}, source));
    GULCH_TRY(write(output, {.file = target, .format = format, .map = &map, .source = source}, arguments));
    print_warnings(output.warnings);
    std::size_t count = 0;
    for (const automap::RuleMap& rule_map : *rules.rule_maps)
        count += rule_map.rules.size();
    print_line(formatted("Wrote {} after {}{}.", to_utf8(target), count_of(count, "rule"),
                         map == loaded.map ? ", which changed nothing" : ""));
    return ExitStatus::done;
}

} // namespace

Command automap_command() {
    return {
        .name = "automap",
        .summary = "Apply Tiled's AutoMapping rules to a map",
        .parameters = {{.name = "MAP", .help = "The map to read", .required = true},
                       {.name = "-o,--output",
                        .help = "The file to write; it may be MAP itself",
                        .value = "OUT",
                        .required = true},
                       {.name = "--rules",
                        .help = "A rules file or one rule map, in place of rules.txt beside MAP or the project's",
                        .value = "FILE"},
                       force_option},
        .examples = {"gulch automap cave.tmx -o cave.tmx", "gulch automap sketch.tmx -o cave.tmx --rules walls.tmx"},
        .run = run_automap,
    };
}

} // namespace gulch::cli
