#include "core/formats/engines/export.hpp"
#include "core/base/text.hpp"
#include "core/formats/tiled/cell_codec.hpp"
#include "editor/cli/cart_options.hpp"
#include "editor/cli/command.hpp"
#include "editor/cli/console.hpp"
#include "editor/cli/writing.hpp"
#include "editor/cli/inputs.hpp"
#include "editor/cli/report_text.hpp"

#include <algorithm>
#include <map>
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

Result<> export_one(const Input& input, const ExportRequest& request, const MapLoader& loader, Messages& messages,
                    const Arguments& arguments) {
    GULCH_LET(loaded, load_input(input, loader, arguments));
    messages.warnings(loaded.warnings);
    GULCH_LET(exported, export_map(loaded.map, request));
    GULCH_TRY(refuse(exported.conflicts, request.file));
    print_warnings(exported.warnings);
    for (const std::string& note : exported.notes)
        print_line(note);
    return {};
}

// Where it lies among the others, under the format's extension.
Path target_of(const Input& input, const Path& folder, const Format& format) {
    const bool is_outside = std::ranges::contains(input.name, Path(".."));
    Path name = is_outside ? input.name.filename() : input.name;
    if (name.stem().extension() == ".p8") name.replace_extension();
    return (folder / name).replace_extension(format.extensions.front());
}

// No map may take the place of another one's export, or of another map.
Result<> refuse_clashes(const Inputs& inputs, const Path& folder, const Format& format) {
    std::map<Path, const Input*> owners;
    for (const Input& input : inputs.maps)
        owners.emplace(absolute_path(input.file), &input);
    for (const Input& input : inputs.maps) {
        const Path target = target_of(input, folder, format);
        const Input& owner = *owners.emplace(absolute_path(target), &input).first->second;
        if (absolute_path(owner.file) != absolute_path(input.file))
            return fail(formatted("\"{}\" and \"{}\" would both be this file, so nothing was written", to_utf8(owner.file),
                                  to_utf8(input.file)),
                        target);
    }
    return {};
}

Result<ExitStatus> export_all(Inputs inputs, const Path& folder, ExportRequest request, const Arguments& arguments) {
    std::error_code error;
    if (!std::filesystem::is_directory(folder, error) && (stamp_of(folder) || find_format(folder)))
        return fail("several maps are written to a folder, so the last word must name one", folder);
    if (request.format.empty()) return fail("say with --format what to write into this folder", folder);
    GULCH_LET(format, find_format(folder, request.format));
    // What an earlier run wrote below the maps' folder is not exported again.
    std::erase_if(inputs.maps, [&](const Input& input) {
        const Path below = absolute_path(input.file).lexically_relative(absolute_path(folder));
        return !input.is_named && *below.begin() != ".." && below.native().size() < input.name.native().size();
    });
    GULCH_TRY(refuse_clashes(inputs, folder, *format));
    const MapLoader loader;
    Messages messages;
    for (const Error& problem : inputs.problems)
        messages.error(problem);
    std::size_t written = 0;
    for (const Input& input : inputs.maps) {
        request.source = input.file;
        request.file = target_of(input, folder, *format);
        std::filesystem::create_directories(request.file.parent_path(), error); // Writing says what is wrong.
        if (const Result<> done = export_one(input, request, loader, messages, arguments))
            ++written;
        else
            messages.error(in_file(done.error(), input.file));
    }
    print_line(formatted("Exported {} of {} to {}", written, count_of(inputs.maps.size(), "map"), to_utf8(folder)));
    return written == inputs.maps.size() && inputs.problems.empty() ? ExitStatus::done : ExitStatus::bad_input;
}

Result<ExitStatus> run_export(const Arguments& arguments) {
    std::vector<Path> paths = arguments.paths("FILES");
    if (paths.size() < 2) return fail("OUT is required. Run \"gulch export --help\" for examples.", "gulch");
    const Path out = paths.back();
    paths.pop_back();
    GULCH_LET(encoding, encoding_of(arguments));
    const ExportRequest request{.file = out,
                                .format = arguments.text("--format"),
                                .source = paths.front(),
                                .options = {.encoding = encoding, .overwrite = arguments.has("--force")}};
    const Inputs inputs = find_inputs(paths);
    if (inputs.maps.empty()) return std::unexpected(inputs.problems.front());
    std::error_code unknown;
    const bool names_folder = !out.has_filename() || (std::filesystem::is_directory(out, unknown) && !find_format(out));
    if (!inputs.is_one_map() || names_folder) return export_all(inputs, out, request, arguments);
    GULCH_TRY(find_format(request.file, request.format));
    Messages messages;
    GULCH_TRY(export_one(inputs.maps.front(), request, {}, messages, arguments));
    return ExitStatus::done;
}

} // namespace

Command export_command() {
    return {
        .name = "export",
        .summary = "Write a map in another format, for an engine, a cart or Tiled",
        .parameters = with_cart_options(
            {{.name = "FILES",
              .help = "MAP OUT, where OUT's extension names the format; or maps, folders, projects and worlds, and "
                      "last the folder to write to",
              .required = true,
              .repeats = true},
             {.name = "--format",
              .help = "The format, whatever OUT's extension: phaser, lua, py, h, tscn...",
              .value = "NAME"},
             {.name = "--encoding",
              .help = "How to store tile layers: csv, base64, zlib, gzip or zstd",
              .value = "NAME"},
             force_option}),
        .examples = {"gulch export level.tmx level.lua", "gulch export level.tmx level.json --format phaser",
                     "gulch export level.tmx small.tmx --encoding zlib", "gulch export desert.tmx game.p8",
 "gulch export levels build/levels --format lua"},
        .run = run_export,
    };
}

} // namespace gulch::cli
