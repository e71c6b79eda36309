#include "core/level/kinds.hpp"

#include "core/base/text.hpp"
#include "core/level/kind_reader.hpp"
#include "core/level/mode.hpp"
#include "core/level/resolved.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace gulch {
namespace {

// Each layer's own kind, or else its nearest group's.
using LayerKinds = std::map<const Layer*, std::optional<Kind>>;

Result<LayerKinds> kinds_of_layers(const std::vector<PlacedLayer>& layers) {
    LayerKinds kinds;
    for (const PlacedLayer& placed : layers) {
        GULCH_LET(own, declared_kind(placed.layer->properties, formatted("layer \"{}\"", placed.layer->name)));
        kinds[placed.layer] = own ? own : kinds[placed.parent];
    }
    return kinds;
}

// In cells. Rounding errors must not turn touching into overlapping.
double in_cells(double pixels, int tile_side) {
    const double cells = pixels / tile_side;
    return std::abs(cells - std::round(cells)) < 1e-7 ? std::round(cells) : cells;
}

Rect marked_cells(RectF box, Kind kind, Size tile) {
    const double left = in_cells(box.x, tile.width), right = in_cells(box.right(), tile.width);
    const double top = in_cells(box.y, tile.height), bottom = in_cells(box.bottom(), tile.height);
    if (kind == Kind::start)
        return unit_rect({floor_to_int(in_cells(box.centre().x, tile.width)), -floor_to_int(-bottom) - 1});
    if (box.size() == SizeF{}) return unit_rect(floored({left, top}));
    return Rect::from_edges(floor_to_int(left), floor_to_int(top), -floor_to_int(-right), -floor_to_int(-bottom));
}

// Halves go toward zero: a layer drawn half a cell off stays on its own cells.
int nearest_cell(double pixels, int tile_side) {
    const int cells = -floor_to_int(0.5 - std::abs(pixels) / tile_side);
    return pixels < 0 ? -cells : cells;
}

Result<std::optional<Kind>> kind_of_object(const Map& map, const Object& object, std::optional<Kind> layer_kind) {
    const auto kind_in = [&](const Properties& properties) -> Result<std::optional<Kind>> {
        if (!find_property(properties, kind_property)) return std::nullopt;
        return declared_kind(properties, name_of(object));
    };
    GULCH_LET(own, kind_in(object.properties));
    if (own == Kind::none) return own;
    if (!object.object_template && !object.template_file->empty())
        return fail(formatted("the template \"{}\" of {} is missing, so nothing says what the object is",
                              object.template_file->written, name_of(object)),
                    {}, object.origin.line);
    if (own) return own;
    if (object.object_template) {
        auto inherited = kind_in(object.object_template->object.properties);
        if (!inherited) inherited.error().file = object.template_file->path;
        if (!inherited || *inherited) return inherited;
    }
    if (layer_kind == Kind::none) return layer_kind;
    GULCH_LET(of_tile, kind_of_tile(map, object.gid));
    return of_tile ? of_tile : layer_kind;
}

// Calls visit(its layer, the object, its kind) in file order.
template <class Visit>
Result<> for_each_object(const Map& map, const Visit& visit) {
    const std::vector<PlacedLayer> layers = placed_layers(map);
    GULCH_LET(kinds, kinds_of_layers(layers));
    for (const PlacedLayer& placed : layers) {
        if (!placed.layer->objects()) continue;
        for (const Shared<Object>& object : *placed.layer->objects()->objects) {
            GULCH_LET(kind, kind_of_object(map, *object, kinds[placed.layer]));
            visit(placed, *object, kind);
        }
    }
    return {};
}

Mark mark_of(const Map& map, const PlacedLayer& placed, const Object& object, Kind kind) {
    const RectF box = object_bounds(map, object).moved(placed.offset);
    const bool is_fence = kind == Kind::solid && !fence_posts(map, object, placed.offset).empty();
    return {object.key,         placed.layer->key, kind, box, marked_cells(box, kind, map.tile_size),
            object.origin.line, is_fence};
}

Rect infinite_bounds(const Map& map, const KindReader& reader, Mode mode) {
    Rect bounds;
    for (const PlacedLayer& placed : placed_layers(map)) {
        if (!placed.layer->tiles()) continue;
        const Rect cells = placed.layer->tiles()->cells.bounds();
        const RectF shifted = to_real(cells).moved(to_real(cell_shift(map, placed.offset)));
        bounds = bounds.united(enclosing(shifted));
    }
    for (const Mark& mark : reader.marks()) {
        const KindRow& row = row_of(mark.kind);
        if (row.marks_rectangle() ? row.works_in(mode) : !settled(KindSet::of(mark.kind), mode).empty())
            bounds = bounds.united(mark.cells);
    }
    return bounds;
}

Result<KindGrid> grid_of(KindReader& reader, Mode mode, Rect bounds) {
    if (area(bounds.size()) > max_game_cells)
        return fail(formatted("the map spans {} x {} cells, and at most {} can be played or checked", bounds.width,
                              bounds.height, count_of(max_game_cells, "cell")));
    GULCH_LET(cells, reader.read(bounds, mode));
    return KindGrid{mode, bounds, std::move(cells), reader.marks(), reader.declared()};
}

} // namespace

std::string_view name_of(Mode mode) {
    return row_of(mode).name;
}

std::string_view name_of(Kind kind) {
    return row_of(kind).name;
}

std::optional<Mode> parse_mode(std::string_view text) {
    const auto found = std::ranges::find(mode_table(), lowered(trimmed(text)), &ModeRow::name);
    return found == mode_table().end() ? std::nullopt : std::optional(found->mode);
}

std::optional<Kind> parse_kind(std::string_view text) {
    const auto found = std::ranges::find(kind_table(), lowered(trimmed(text)), &KindRow::name);
    return found == kind_table().end() ? std::nullopt : std::optional(found->kind);
}

std::string mode_choices() {
    std::string text;
    for (const ModeRow& row : mode_table())
        text += formatted("{}{}", text.empty() ? "" : &row == &mode_table().back() ? " or " : ", ", row.name);
    return text;
}

std::string kind_choices() {
    std::string choices;
    for (const KindRow& row : kind_table())
        choices += formatted("{}{}", choices.empty() ? "" : ", ", row.name);
    return choices;
}

std::vector<Kind> cell_kinds(Mode mode) {
    std::vector<Kind> kinds;
    for (const KindRow& row : kind_table())
        if (row.bit() != 0 && row.works_in(mode)) kinds.push_back(row.kind);
    return kinds;
}

Result<std::optional<Mode>> declared_mode(const Map& map) {
    GULCH_LET(settings, resolved_settings(map));
    const Property* property = find_property(settings, mode_property);
    if (!property) return std::nullopt;
    if (const auto mode = parse_mode(property->value)) return mode;
    const std::string cause =
        formatted("the map's {} is \"{}\", but must be {}", mode_property, property->value, mode_choices());
    return std::unexpected(located({cause, {}, property->origin.line}, map));
}

Result<Mode> mode_of(const Map& map) {
    GULCH_LET(mode, declared_mode(map));
    if (!mode)
        return fail(formatted("the map has no game: set its property {} to {}", mode_property, mode_choices()), {},
                    map.origin.line);
    if (map.orientation != Orientation::orthogonal)
        return fail("only an orthogonal map can be played or checked", {}, map.origin.line);
    if (map.tile_size.empty()) return fail("the map's tiles have no size", {}, map.origin.line);
    return *mode;
}

Result<std::optional<Kind>> declared_kind(const Properties& properties, std::string_view owner) {
    const Property* property = find_property(properties, kind_property);
    if (!property) return std::nullopt;
    if (const auto kind = parse_kind(property->value)) return kind;
    return fail(formatted("{} has the unknown {} \"{}\". The kinds are {}", owner, kind_property, property->value,
                          kind_choices()),
                {}, property->origin.line);
}

Result<std::optional<Kind>> kind_of_tile(const Map& map, Gid gid) {
    return kind_of_tile(resolve(map, gid));
}

Result<std::optional<Kind>> kind_of_tile(TileRef ref) {
    if (ref.owner && ref.owner->missing) {
        // The map itself does not name a tileset that only a template uses.
        const FileRef& file = ref.owner->file;
        return fail(formatted("the tileset \"{}\" is missing, so the kinds of its tiles are unknown",
                              file.written.empty() ? to_utf8(file.path) : file.written),
                    {}, ref.owner->origin.line);
    }
    const Tile* tile = ref.tile();
    if (!tile || !find_property(tile->properties, kind_property)) return std::nullopt;
    auto kind = declared_kind(tile->properties, name_of(ref));
    if (!kind) kind.error().file = ref.owner->file.path;
    return kind;
}

std::string name_of(TileRef tile) {
    return formatted("tile {} of \"{}\"", tile.id, tile.owner ? tile.owner->tileset->name : "");
}

std::string name_of(const Object& object) {
    return formatted("object{}{}", object.id == 0 ? "" : formatted(" {}", object.id),
                     object.name.empty() ? "" : formatted(" \"{}\"", object.name));
}

Result<double> real_setting(const Properties& properties, std::string_view name, double fallback) {
    const Property* property = find_property(properties, name);
    if (!property) return fallback;
    if (const auto number = parse_real(property->value)) return *number;
    return fail(formatted("{} is \"{}\", which is not a number", name, property->value), {}, property->origin.line);
}

Result<std::int64_t> whole_setting(const Properties& properties, std::string_view name, std::int64_t fallback) {
    const Property* property = find_property(properties, name);
    if (!property) return fallback;
    const auto number = parse_real(property->value);
    if (number && *number == std::floor(*number) && std::abs(*number) <= 0x1p53)
        return static_cast<std::int64_t>(*number);
    return fail(formatted("{} is \"{}\", which is not a whole number", name, property->value), {},
                property->origin.line);
}

KindSet settled(KindSet claims, Mode mode) {
    claims = row_of(mode).weigh(claims);
    KindSet kept;
    for (const KindRow& row : kind_table())
        if (row.works_in(mode)) kept.bits |= claims.bits & row.bit();
    return kept;
}

Point cell_shift(const Map& map, PointF offset) {
    return {nearest_cell(offset.x, map.tile_size.width), nearest_cell(offset.y, map.tile_size.height)};
}

Point start_cell_of(const Map& map, const PlacedLayer& layer, const Object& object) {
    return mark_of(map, layer, object, Kind::start).cells.origin();
}

std::vector<Point> fence_posts(const Map& map, const Object& object, PointF layer_offset) {
    if (object.shape != Shape::polyline) return {};
    std::vector<Point> posts;
    for (const PointF corner : object_outline(map, object)) {
        const PointF pixel = corner + layer_offset;
        const Point post = floored({pixel.x / map.tile_size.width + 0.5, pixel.y / map.tile_size.height + 0.5});
        const bool is_on_grid = std::abs(pixel.x - 1.0 * post.x * map.tile_size.width) <= 0.5 &&
                                std::abs(pixel.y - 1.0 * post.y * map.tile_size.height) <= 0.5;
        if (!is_on_grid || (!posts.empty() && posts.back().x != post.x && posts.back().y != post.y)) return {};
        posts.push_back(post);
    }
    return posts;
}

Result<std::vector<KindLayer>> kind_layers(const Map& map) {
    const std::vector<PlacedLayer> layers = placed_layers(map);
    GULCH_LET(kinds, kinds_of_layers(layers));
    std::vector<KindLayer> result;
    for (const PlacedLayer& placed : layers)
        if (placed.layer->tiles() && kinds[placed.layer] != Kind::none)
            result.push_back({placed.layer, kinds[placed.layer], cell_shift(map, placed.offset), placed.visible});
    return result;
}

Result<std::vector<Mark>> read_marks(const Map& map) {
    if (!map.home.is_resolved) return read_resolved(map, read_marks);
    std::vector<Mark> marks;
    GULCH_TRY(for_each_object(map, [&](const PlacedLayer& placed, const Object& object, std::optional<Kind> kind) {
        if (kind && kind != Kind::none) marks.push_back(mark_of(map, placed, object, *kind));
    }));
    return marks;
}

Result<std::vector<std::pair<Gid, Rect>>> tile_objects_without_kind(const Map& map) {
    std::vector<std::pair<Gid, Rect>> objects;
    GULCH_TRY(for_each_object(map, [&](const PlacedLayer& placed, const Object& object, std::optional<Kind> kind) {
        if (!kind && !object.gid.empty())
            objects.emplace_back(object.gid, mark_of(map, placed, object, Kind::none).cells);
    }));
    return objects;
}

Result<KindGrid> read_kinds(const Map& map) {
    return read_resolved(map, [](const Map& level) -> Result<KindGrid> {
        GULCH_LET(mode, mode_of(level));
        GULCH_LET(reader, KindReader::of(level));
        return grid_of(reader, mode, level.infinite ? infinite_bounds(level, reader, mode) : Rect::at({}, level.size));
    });
}

Result<KindGrid> read_kinds(const Map& map, Mode mode, Rect area) {
    return read_resolved(map, [&](const Map& level) -> Result<KindGrid> {
        GULCH_LET(reader, KindReader::of(level));
        return grid_of(reader, mode, area);
    });
}

} // namespace gulch
