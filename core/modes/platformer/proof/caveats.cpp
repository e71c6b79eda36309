#include "core/modes/platformer/proof/caveats.hpp"

#include "core/base/text.hpp"
#include "core/modes/platformer/proof/state_count.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace gulch::platformer {
namespace {

// In pixels. Shapes drawn by hand are seldom exact.
constexpr double tolerance = 0.5;
constexpr std::size_t most_boxes_to_join = 32;

bool has_collision(std::optional<Kind> kind) {
    return kind == Kind::solid || kind == Kind::breakable || kind == Kind::platform || kind == Kind::hazard ||
           kind == Kind::exit;
}

bool is_upright_box(const Map& map, const Object& object) {
    if (object.shape == Shape::point) return true;
    const std::vector<PointF> outline = object_outline(map, object);
    double twice_area = 0;
    for (std::size_t at = 0; at < outline.size(); ++at) {
        const PointF a = outline[at] - outline.front();
        const PointF b = outline[(at + 1) % outline.size()] - outline.front();
        twice_area += a.x * b.y - b.x * a.y;
    }
    const RectF box = bounds_of(outline);
    return std::abs(twice_area) / 2 >= box.width * box.height * 0.99;
}

// Any part of `area` that is left bare has a corner at the area's own or just past the edges of the boxes.
bool cover(const std::vector<RectF>& boxes, RectF area) {
    std::vector<PointF> edges{area.origin()};
    for (const RectF& box : boxes)
        edges.push_back({box.right(), box.bottom()});
    for (const PointF across : edges)
        for (const PointF down : edges) {
            const PointF corner{across.x, down.y};
            if (area.contains(corner) && std::ranges::none_of(boxes, [&](RectF box) { return box.contains(corner); }))
                return false;
        }
    return true;
}

bool has_partial_shape(const Map& map, Gid gid) {
    const TileRef ref = resolve(map, gid);
    const Tile* tile = ref.tile();
    if (!tile || !tile->collision || !tile->collision->objects()) return false;
    const Tileset& tileset = *ref.owner->tileset;
    const Size drawn = tileset.source_of(ref.id).area.size();
    const RectF whole = RectF::at({}, to_real(drawn.empty() ? tileset.tile_size : drawn));

    std::vector<RectF> boxes;
    bool has_shape = false;
    for (const Shared<Object>& shape : *tile->collision->objects()->objects) {
        if (shape->shape == Shape::point) continue;
        has_shape = true;
        const RectF box = object_bounds(map, *shape);
        if (!whole.grown(tolerance).contains(box)) return true;
        if (is_upright_box(map, *shape) && boxes.size() < most_boxes_to_join) boxes.push_back(box.grown(tolerance));
    }
    return has_shape && !cover(boxes, whole);
}

Finding warning(std::string message, std::vector<Point> cells, int line = 0) {
    sort_and_deduplicate(cells);
    return {FindingKind::partial_shape, Severity::warning, std::move(message), std::move(cells), line};
}

Result<> add_tiles(const Map& map, Rect bounds, Caveats& caveats) {
    std::map<std::uint32_t, std::vector<Point>> uses;
    for (const MapTileset& owner : map.tilesets)
        for (const auto& [id, tile] : owner.tileset->tiles)
            if (has_partial_shape(map, owner.gid_of(id))) uses.try_emplace(owner.gid_of(id).number());
    if (uses.empty()) return {};

    GULCH_LET(layers, kind_layers(map));
    for (const KindLayer& layer : layers)
        layer.layer->tiles()->cells.for_each_cell([&](Point cell, Gid gid) {
            const auto found = uses.find(gid.number());
            if (found == uses.end() || !bounds.contains(cell + layer.shift)) return;
            if (has_collision(layer.kind ? layer.kind : kind_of_tile(map, gid).value_or(std::nullopt)))
                found->second.push_back(cell + layer.shift);
        });

    const Placement placement(map);
    for (auto& [number, cells] : uses) {
        if (cells.empty()) continue;
        const TileRef tile = resolve(map, {number});
        std::string message = formatted("The collision shape of tile {} of \"{}\" is not its full box, but the check "
                                        "took it as full ({}).",
                                        tile.id, tile.owner->tileset->name, count_of(cells.size(), "use"));
        for (const Point cell :
             caveats.partial_shapes.emplace_back(warning(std::move(message), std::move(cells))).cells)
            caveats.shaded.push_back(placement.cell_box(cell));
    }
    return {};
}

void add_objects(const Map& map, Rect bounds, const std::vector<Mark>& marks, Caveats& caveats) {
    std::map<ObjectKey, const Mark*> marked;
    for (const Mark& mark : marks)
        if (has_collision(mark.kind) || mark.kind == Kind::start) marked.emplace(mark.object, &mark);
    const auto is_decoration = [](const Properties& properties) {
        return declared_kind(properties, {}).value_or(std::nullopt) == Kind::none;
    };

    std::map<Kind, std::vector<const Mark*>> partial;
    std::set<std::string> ignored;
    for (const PlacedLayer& placed : placed_layers(map)) {
        if (!placed.layer->objects()) continue;
        for (const Shared<Object>& object : *placed.layer->objects()->objects) {
            if (const auto found = marked.find(object->key); found != marked.end()) {
                const Mark& mark = *found->second;
                if (has_collision(mark.kind) && mark.cells.overlaps(bounds) &&
                    (!is_upright_box(map, *object) || has_partial_shape(map, object->gid)))
                    partial[mark.kind].push_back(&mark);
            } else if (!is_decoration(placed.layer->properties) && !is_decoration(effective_properties(map, *object))) {
                ignored.insert(effective_class(map, *object));
            }
        }
    }
    ignored.erase("");
    caveats.ignored_classes.assign(ignored.begin(), ignored.end());

    for (const auto& [kind, group] : partial) {
        std::vector<Point> corners;
        for (const Mark* mark : group) {
            corners.push_back(mark->cells.intersected(bounds).origin());
            caveats.shaded.push_back(mark->box);
        }
        caveats.partial_shapes.push_back(warning(
            formatted("The shape of {} of kind {} is not a full box, but the check took every cell under the box.",
                      count_of(group.size(), "object"), name_of(kind)),
            std::move(corners), group.front()->line));
    }
}

} // namespace

Result<Caveats> find_caveats(const Map& map, Rect bounds) {
    Caveats caveats;
    GULCH_TRY(add_tiles(map, bounds, caveats));
    GULCH_LET(marks, read_marks(map));
    add_objects(map, bounds, marks, caveats);
    return caveats;
}

} // namespace gulch::platformer
