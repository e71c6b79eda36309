#include "core/formats/engines/export.hpp"

#include "core/base/text.hpp"
#include "core/check/check.hpp"
#include "core/formats/engines/export_records.hpp"
#include "core/formats/engines/prepared_map.hpp"
#include "core/formats/tiled/dependencies.hpp"

#include <algorithm>
#include <future>
#include <optional>
#include <stop_token>
#include <system_error>
#include <utility>

namespace gulch {
namespace {

bool is_same_file(const Path& a, const Path& b) {
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored);
}

// Only saving may write a tileset's own file, so an export takes the unsaved ones in.
Map with_unsaved_tilesets_embedded(Map map) {
    for (MapTileset& entry : map.tilesets) {
        if (entry.missing || entry.on_disk == entry.tileset) continue;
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

std::vector<Error> files_at_risk(const Map& map, const Format& format, const Output& output,
                                 const ExportRequest& request) {
    using engines::OnDisk;
    if (format.merges) return {}; // It knows best what it would destroy.
    const std::vector<Dependency> inputs = dependencies_of(map);
    std::vector<Error> conflicts;
    for (const OutputFile& file : output.files) {
        if (!stamp_of(file.path)) continue;
        const bool is_source = is_same_file(file.path, request.source);
        const auto is_this = [&](const Dependency& input) { return is_same_file(input.file.path, file.path); };
        if (is_source ? !format.lossless : std::ranges::any_of(inputs, is_this)) {
            conflicts.push_back({"the map is made from this file", file.path});
        } else if (!is_source) {
            const OnDisk state = engines::examine(file);
            if (state == OnDisk::changed)
                conflicts.push_back({"this file has changed since it was last exported", file.path});
            const bool is_named = absolute_path(file.path) == absolute_path(request.file);
            const bool may_replace =
                is_named ? request.protect != Protect::all_files : request.protect == Protect::changed_files;
            if (state == OnDisk::unknown && !may_replace)
                conflicts.push_back({"there is already a file of this name", file.path});
        }
    }
    return conflicts;
}

} // namespace

Result<Exported> export_map(const Map& map, const ExportRequest& request) {
    GULCH_LET(format, find_format(request.file, request.format));
    std::stop_source stop_check;
    const std::stop_callback pass_on_stop(request.options.task.stop, [&] { stop_check.request_stop(); });
    auto checked = std::async(std::launch::async, [&] { return doubt_about(map, stop_check.get_token()); });
    auto output = format->write(with_unsaved_tilesets_embedded(map), request.file, request.options);
    if (!output) {
        stop_check.request_stop();
        Error& error = output.error();
        if (error.file.empty()) error.file = error.line > 0 ? request.source : request.file;
        return std::unexpected(error);
    }

    Exported result{.warnings = std::move(output->warnings), .notes = std::move(output->notes)};
    if (const auto doubt = checked.get()) result.warnings.insert(result.warnings.begin(), *doubt);
    for (Error& warning : result.warnings)
        if (warning.file.empty()) warning.file = request.source;
    if (request.options.task.should_stop()) return fail("the export was stopped", request.file);

    if (!request.options.overwrite) {
        result.conflicts = files_at_risk(map, *format, *output, request);
        for (const std::string& conflict : output->conflicts)
            result.conflicts.push_back({conflict, request.file});
        if (!result.conflicts.empty()) return result;
    }
    GULCH_TRY(write_files(output->files));
    for (const OutputFile& file : output->files) {
        result.files.push_back(file.path);
        if (const auto recorded = engines::record(file); !recorded)
            result.warnings.push_back(
                {"a later export will not notice changes to this file: " + describe(recorded.error()), file.path});
    }
    return result;
}

} // namespace gulch
