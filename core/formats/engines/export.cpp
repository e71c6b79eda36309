#include "core/formats/engines/export.hpp"

#include "core/base/text.hpp"
#include "core/formats/engines/prepared_map.hpp"
#include "core/level/check.hpp"
#include "core/map/unsaved_tileset.hpp"

#include <future>
#include <optional>
#include <stop_token>
#include <utility>

namespace gulch {
namespace {

// Only saving may write a tileset's own file, so an export takes the unsaved ones in.
Map with_unsaved_tilesets_embedded(Map map) {
    for (MapTileset& entry : map.tilesets) {
        if (!has_unsaved_file(entry)) continue;
        entry.file = {};
        entry.on_disk.reset();
    }
    return map;
}

std::int64_t cells_spanned(const Map& map) {
    Rect bounds = map.infinite ? Rect{} : Rect::at({}, map.size);
    for (const PlacedLayer& placed : placed_layers(map))
        bounds = bounds.united(engines::dense_area(map, *placed.layer));
    return area(bounds.size());
}

std::optional<Error> doubt_about(const Map& map, const std::stop_token& stop) {
    if (const auto mode = declared_mode(map); mode && !*mode) return std::nullopt;
    if (cells_spanned(map) > most_cells_checked_in_export)
        return Error{formatted("the level may be unsafe: an export checks no level of more than {} cells",
                               with_commas(most_cells_checked_in_export))};
    const auto report =
        check_map(map, {.stop = stop, .deadline = std::chrono::steady_clock::now() + export_check_time});
    if (!report) {
        const Error& error = report.error();
        return Error{"the level cannot be checked, so it may be unsafe: " + error.cause, error.file, error.line};
    }
    if (report->verdict() == Verdict::safe) return std::nullopt;
    if (report->verdict() == Verdict::unsafe) return Error{"the level is unsafe: " + report->summary};
    return Error{"the level may be unsafe: its check did not finish in the time that an export gives it"};
}

} // namespace

Result<Exported> export_map(const Map& map, const ExportRequest& request) {
    GULCH_LET(format, find_format(request.file, request.format));
    std::stop_source stop_check;
    const std::stop_callback pass_on_stop(request.options.task.stop, [&] { stop_check.request_stop(); });
    auto checked = std::async(std::launch::async, [&] { return doubt_about(map, stop_check.get_token()); });
    auto output =
        output_for(*format, with_unsaved_tilesets_embedded(map), request.file, request.options, request.source);
    if (!output) {
        stop_check.request_stop();
        return std::unexpected(output.error());
    }
    if (const auto doubt = checked.get()) output->warnings.insert(output->warnings.begin(), *doubt);
    if (request.options.task.should_stop()) return fail("the export was stopped", request.file);

    const Replace unforced = request.may_replace_file ? Replace::named_file : Replace::own_output;
    GULCH_LET(conflicts, write_output(*output, {request.options.overwrite ? Replace::anything : unforced, request.file,
                                                format, &map, request.source}));
    Exported result{.conflicts = conflicts, .warnings = std::move(output->warnings), .notes = std::move(output->notes)};
    for (Error& warning : result.warnings)
        if (warning.file.empty()) warning.file = request.source;
    if (conflicts.empty())
        for (const OutputFile& file : output->files)
            result.files.push_back(file.path);
    return result;
}

} // namespace gulch
