#include "core/formats/carts/verdict.hpp"

#include "core/base/text.hpp"
#include "core/edit/new_map.hpp"
#include "core/formats/carts/import.hpp"
#include "core/formats/engines/export.hpp"
#include "core/level/check.hpp"
#include "core/level/mode.hpp"

#include <chrono>
#include <map>

namespace gulch::carts {
namespace {

// A layer for each kind.
Map level_in(const Rom& rom, const Plan& plan, const Map& map, Mode mode) {
    Map level = new_map(Orientation::orthogonal, plan.size, map.tile_size);
    level.properties = map.properties;
    level.tilesets.push_back({.tileset = Tileset{.tile_size = map.tile_size, .tiles = {{0, Tile{}}}}});
    std::map<Kind, CellGrid> cells;
    for (int y = 0; y < plan.size.height; ++y) {
        for (int x = 0; x < plan.size.width; ++x) {
            const KindSet kinds = plan.kinds_of(block_at(rom, {x, y}, plan.cut.group), rom);
            for (const Kind kind : cell_kinds(mode))
                if (settled(kinds, mode).has(kind)) cells[kind].set({x, y}, Gid{1});
        }
    }
    // Where the player starts and leaves is the business of the cart's code if no sprite says it.
    for (const Mark& mark : read_marks(map).value_or(std::vector<Mark>()))
        if (mark.kind == Kind::start || mark.kind == Kind::exit)
            if (!cart_of(map).empty()) cells[mark.kind].fill(mark.cells.intersected(cell_bounds(level)), Gid{1});
    for (const Kind kind : cell_kinds(mode)) {
        Layer& layer = *find_layer(level, add_layer(level, LayerType::tiles));
        layer.tiles()->cells = cells[kind];
        set_property(layer.properties, kind_property, std::string(name_of(kind)));
    }
    if (row_of(mode).cart_stitching) add_region_layer(level, plan.slots);
    return level;
}

} // namespace

void add_verdict(Output& output, const Map& map, const Plan& plan, const Rom& rom, const Task& task) {
    const auto mode = mode_of(map);
    if (!mode) return;
    if (!row_of(*mode).cart_stitching)
        return add_verdict(output, level_in(rom, plan, map, *mode), "the cart as written", task);
    // A world that declares no obstacle at all would pass for safe.
    add_verdict(output,
                row_of(*mode).read_rules(map).transform([&](const auto&) { return level_in(rom, plan, map, *mode); }),
                "the cart as written, with every slot equally likely,", task);
}

void add_verdict(Output& output, const Result<Map>& level, std::string_view subject, const Task& task) {
    const auto deadline = task.deadline.value_or(std::chrono::steady_clock::now() + export_check_time);
    const Result<Report> report =
        level.and_then([&](const Map& map) { return check_map(map, {.stop = task.stop, .deadline = deadline}); });
    if (report) {
        Report held = *report;
        for (Finding& finding : held.findings)
            finding.line = 0; // These are the map's lines, not the cart's.
        output.report = std::make_shared<const Report>(std::move(held));
    }
    if (!report)
        output.warnings.push_back({"the cart as written cannot be checked: " + report.error().cause});
    else if (report->verdict() == Verdict::safe)
        output.notes.push_back(formatted("T{} is safe: {}.", subject.substr(1), report->summary));
    else
        output.warnings.push_back({formatted("{} is {}: {}", subject, name_of(report->verdict()), report->summary)});
}

} // namespace gulch::carts
