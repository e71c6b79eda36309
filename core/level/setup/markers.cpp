#include "core/level/setup/markers.hpp"

#include "core/base/text.hpp"
#include "core/edit/layers.hpp"
#include "core/level/setup/clues.hpp"
#include "core/level/resolved.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace gulch::setup {
namespace {

constexpr std::string_view marker_layer = "Start and exit";

Result<> check_cell(const Map& map, Point cell, Kind kind) {
    if (map.infinite || Rect::at({}, map.size).contains(cell)) return {};
    return fail(formatted("the {} cannot be at [{}, {}]: the map has {} x {} cells", name_of(kind), cell.x, cell.y,
                          map.size.width, map.size.height));
}

PointF pixels_of(const Map& map, Point cells) {
    return {static_cast<double>(cells.x) * map.tile_size.width, static_cast<double>(cells.y) * map.tile_size.height};
}

void move_mark(Map& map, const Mark& mark, Point cell) {
    edit_object(map, mark.object)->position += pixels_of(map, cell - mark.cells.origin());
}

void add_marker(Map& map, std::string_view name, Kind kind, Point cell) {
    const auto found = std::ranges::find_if(
        map.layers, [](const Layer& layer) { return layer.objects() && layer.name == marker_layer; });
    const LayerKey key =
        found != map.layers.end() ? found->key : add_layer(map, LayerType::objects, std::string(marker_layer));
    Object marker{.id = take_object_id(map), .name = std::string(name), .size = to_real(map.tile_size)};
    set_property(marker.properties, kind_property, std::string(name_of(kind)));
    Layer& layer = *find_layer(map, key);
    marker.position = pixels_of(map, cell) - layer.offset;
    layer.objects()->objects.edit().emplace_back(std::move(marker));
}

Result<> erase_start_tiles(Map& map) {
    GULCH_LET(level, resolved(map));
    GULCH_LET(layers, kind_layers(level));
    for (const KindLayer& entry : layers) {
        CellGrid& cells = find_layer(map, entry.layer->key)->tiles()->cells;
        for (const Gid tile : std::views::keys(tile_uses(cells)))
            if (entry.kind ? entry.kind == Kind::start : kind_of_tile(level, tile) == Kind::start)
                cells.transform([&](Gid gid) { return gid.number() == tile.number() ? Gid{} : gid; });
    }
    return {};
}

} // namespace

Result<> place_start(Map& map, Point cell) {
    GULCH_TRY(check_cell(map, cell, Kind::start));
    GULCH_LET(marks, read_marks(map));
    GULCH_TRY(erase_start_tiles(map));
    std::erase_if(marks, [](const Mark& mark) { return mark.kind != Kind::start; });
    for (const Mark& other : marks | std::views::drop(1))
        set_property(edit_object(map, other.object)->properties, kind_property, std::string(name_of(Kind::none)));
    if (marks.empty())
        add_marker(map, "Start", Kind::start, cell);
    else
        move_mark(map, marks.front(), cell);
    return {};
}

Result<> place_exit(Map& map, Point cell) {
    GULCH_TRY(check_cell(map, cell, Kind::exit));
    GULCH_LET(marks, read_marks(map));
    const auto placed = std::ranges::find_if(marks, [&](const Mark& mark) {
        return mark.kind == Kind::exit && find_layer(map, mark.layer)->name == marker_layer;
    });
    if (placed == marks.end())
        add_marker(map, "Exit", Kind::exit, cell);
    else
        move_mark(map, *placed, cell);
    return {};
}

} // namespace gulch::setup
