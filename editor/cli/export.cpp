#include "core/formats/engines/export.hpp"
#include "core/base/text.hpp"
#include "core/formats/tiled/cell_codec.hpp"
#include "editor/cli/cart_options.hpp"
#include "editor/cli/command.hpp"
#include "editor/cli/console.hpp"
#include "editor/cli/writing.hpp"

#include <optional>
#include <string>

namespace gulch::cli {
namespace {

Result<std::optional<Encoding>> encoding_of(const Arguments& arguments) {
    if (!arguments.has("--encoding")) return std::nullopt;
    const std::string word = arguments.text("--encoding");
    if (const auto encoding = parse_encoding(lowered(word))) return encoding;
    return fail(formatted("there is no encoding \"{}\"; choose one of csv, base64, zlib, gzip, zstd", word), "gulch");
}

Result<ExitStatus> run_export(const Arguments& arguments) {
    ExportRequest request{
        .file = arguments.path("OUT"), .format = arguments.text("--format"), .source = arguments.path("MAP")};
    GULCH_TRY(find_format(request.file, request.format));
    GULCH_LET(encoding, encoding_of(arguments));
    request.options = {.encoding = encoding, .overwrite = arguments.has("--force")};
    GULCH_LET(loaded, load_input(request.source, arguments));
    print_warnings(loaded.warnings);

    GULCH_LET(exported, export_map(loaded.map, request));
    GULCH_TRY(refuse(exported.conflicts, request.file));
    print_warnings(exported.warnings);
    for (const std::string& note : exported.notes)
        print_line(note);
    return ExitStatus::done;
}

} // namespace

Command export_command() {
    return {
        .name = "export",
        .summary = "Write a map in another format, for an engine, a cart or Tiled",
        .parameters = with_cart_options(
            {{.name = "MAP", .help = "The map to read", .required = true},
             {.name = "OUT", .help = "The file to write; its extension names the format", .required = true},
             {.name = "--format",
              .help = "The format, whatever OUT's extension: phaser, lua, py, h, tscn...",
              .value = "NAME"},
             {.name = "--encoding",
              .help = "How to store tile layers: csv, base64, zlib, gzip or zstd",
              .value = "NAME"},
             force_option}),
        .examples = {"gulch export level.tmx level.lua", "gulch export level.tmx level.json --format phaser",
                     "gulch export level.tmx small.tmx --encoding zlib", "gulch export desert.tmx game.p8"},
        .run = run_export,
    };
}

} // namespace gulch::cli
