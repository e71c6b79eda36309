#include "core/modes/platformer/rules/level.hpp"

#include "core/base/text.hpp"
#include "core/level/kind_reader.hpp"
#include "core/modes/platformer/rules/step.hpp"

namespace gulch::platformer {
namespace {

// Of the object or tile that gives a cell a kind; 0 if neither was read from a file.
int line_of(const Map& map, const KindGrid& kinds, Point cell, Kind kind) {
    for (const Mark& mark : kinds.marks)
        if (mark.kind == kind && mark.cells.contains(cell)) return mark.line;
    for (const KindLayer& layer : kind_layers(map).value_or(std::vector<KindLayer>{}))
        if (kind_at(map, layer, cell) == kind) return line_of_cell(*layer.layer, cell - layer.shift);
    return 0;
}

std::unexpected<Error> lacks(const Map& map, const KindGrid& kinds, Kind kind) {
    for (const Mark& mark : kinds.marks)
        if (mark.kind == kind) return fail(formatted("the {} lies outside the map", name_of(kind)), {}, mark.line);
    return fail(formatted("the level has no {0}: place a tile or object whose gulch.kind is \"{0}\"", name_of(kind)),
                {}, map.origin.line);
}

Result<> check_start(const Level& level, int line) {
    const State start = start_state(level);
    if (body_fits(level, start)) return {};
    const Rect body = cells_of_body(level, start);
    const bool past_edge = body.x < level.bounds.x || body.right() > level.bounds.right();
    return fail(formatted("at the start, [{}, {}], the player's body ({} by {} pixels) is {}", level.start.x,
                          level.start.y, pixels_text(level.physics.body_width), pixels_text(level.physics.body_height),
                          past_edge ? "past the edge of the map" : "inside a wall"),
                {}, line);
}

} // namespace

Result<Level> read_level(const Map& map) {
    GULCH_LET(kinds, read_kinds(map));
    if (kinds.mode != Mode::platformer) return fail("the map's gulch.mode is not \"platformer\"");
    GULCH_LET(physics, read_physics(map));
    Level level{.bounds = kinds.bounds,
                .tile = {map.tile_size.width * units_per_pixel, map.tile_size.height * units_per_pixel},
                .physics = physics};

    std::vector<Point> starts;
    level.cells.reserve(kinds.cells.size());
    for (int y = level.bounds.y; y < level.bounds.bottom(); ++y)
        for (int x = level.bounds.x; x < level.bounds.right(); ++x) {
            const KindSet cell = kinds.cells[level.cells.size()];
            level.cells.push_back(
                {cell.has(Kind::solid), cell.has(Kind::platform), cell.has(Kind::hazard), cell.has(Kind::exit)});
            if (cell.has(Kind::start)) starts.push_back({x, y});
            if (cell.has(Kind::exit)) level.exits.push_back({x, y});
        }

    if (starts.empty()) return lacks(map, kinds, Kind::start);
    if (starts.size() > 1)
        return fail(formatted("the level has {}, but it takes exactly one: the first two are at [{}, {}] and [{}, {}]",
                              count_of(starts.size(), "start"), starts[0].x, starts[0].y, starts[1].x, starts[1].y),
                    {}, line_of(map, kinds, starts[1], Kind::start));
    if (level.exits.empty()) return lacks(map, kinds, Kind::exit);
    level.start = starts.front();
    GULCH_TRY(check_start(level, line_of(map, kinds, level.start, Kind::start)));
    return level;
}

} // namespace gulch::platformer
