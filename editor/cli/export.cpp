#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "editor/cli/command.hpp"
#include "editor/cli/console.hpp"

#include <array>
#include <utility>

namespace gulch::cli {
namespace {

Result<std::optional<Encoding>> encoding_of(const Arguments& arguments) {
    if (!arguments.has("--encoding")) return std::nullopt;
    constexpr std::array<std::pair<std::string_view, Encoding>, 5> encodings{{{"csv", Encoding::csv},
                                                                              {"base64", Encoding::base64},
                                                                              {"zlib", Encoding::zlib},
                                                                              {"gzip", Encoding::gzip},
                                                                              {"zstd", Encoding::zstd}}};
    const std::string word = arguments.text("--encoding");
    for (const auto& [name, encoding] : encodings)
        if (name == lowered(word)) return encoding;
    return fail(formatted("there is no encoding \"{}\"; choose one of csv, base64, zlib, gzip, zstd", word), "gulch");
}

Result<ExitStatus> run_export(const Arguments& arguments) {
    const Path target = arguments.path("OUT");
    GULCH_LET(format, find_format(target, arguments.text("--format")));
    GULCH_LET(encoding, encoding_of(arguments));
    GULCH_LET(loaded, load_map(arguments.path("MAP")));
    print_warnings(loaded.warnings);

    const WriteOptions options{.encoding = encoding, .overwrite = arguments.has("--force")};
    GULCH_LET(output, save_map(loaded.map, target, options, format->name));
    print_warnings(output.warnings);
    for (const std::string& note : output.notes)
        print_line(note);
    return ExitStatus::done;
}

const Registration registration({
    .name = "export",
    .summary = "Write a map in another format, for an engine, a cart or Tiled",
    .parameters = {{.name = "MAP", .help = "The map to read", .required = true},
                   {.name = "OUT", .help = "The file to write; its extension names the format", .required = true},
                   {.name = "--format", .help = "The format, whatever OUT's extension", .value = "NAME"},
                   {.name = "--encoding",
                    .help = "How to store tile layers: csv, base64, zlib, gzip or zstd",
                    .value = "NAME"},
                   {.name = "--force", .help = "Also replace what another program or an artist has changed"}},
    .examples = {"gulch export level.tmx level.lua", "gulch export level.tmx level.json --format phaser",
                 "gulch export level.tmx small.tmx --encoding zlib", "gulch export canyon.tmx game.p8"},
    .run = run_export,
});

} // namespace
} // namespace gulch::cli
