#include "core/edit/automap/example.hpp"

#include "core/base/text.hpp"
#include "core/edit/automap/rule_map.hpp"
#include "core/edit/carry.hpp"
#include "core/edit/cells.hpp"
#include "core/edit/layers.hpp"
#include "core/edit/map_size.hpp"
#include "core/edit/objects.hpp"
#include "core/edit/paint.hpp"
#include "core/edit/tilesets.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gulch::automap {
namespace {

constexpr int longest_side = 64;

Layer& layer_named(Map& map, const std::string& name, LayerType type) {
    for (Layer* layer : all_layers(map))
        if (layer->name == name && type_of(*layer) == type) return *layer;
    return *find_layer(map, add_layer(map, type, name));
}

class RuleWriter {
public:
    RuleWriter(Map& rule_map, const Map& map, const Example& example)
        : rules_(rule_map), map_(map), example_(example), area_(example.cells.bounds()) {}

    Result<> run(const MapTileset& special) {
        if (std::max(area_.width, area_.height) > longest_side)
            return fail(formatted("a rule can be at most {} cells wide and high: select less", longest_side));
        if (std::ranges::all_of(example_.inputs, [&](LayerKey key) { return cells_on(key).bounds().empty(); }))
            return fail("the selection holds no tile to look for");
        if (example_.replacement.empty() && std::ranges::all_of(example_.outputs, [&](LayerKey key) {
                return cells_on(key).bounds().empty() && objects_of(key).empty();
            }))
            return fail("there is nothing to put down");
        const Rect room = make_room();
        GULCH_LET(first, add_tileset(rules_, special));
        special_ = first;
        for (const LayerKey key : example_.inputs) {
            GULCH_TRY(add_cells("input_", key, cells_on(key), map_.tilesets, shift_));
            if (example_.keeps_gaps) fill_gaps("input_", key, example_.cells, Match::empty);
        }
        // These hold the rule together, whatever its shape.
        fill_gaps("input_", example_.inputs.front(), CellSelection(area_), Match::ignore);
        for (const LayerKey key : example_.outputs)
            GULCH_TRY(find_layer(map_, key)->tiles() ? add_cells("output_", key, cells_on(key), map_.tilesets, shift_)
                                                     : add_riders(key));
        const Stamp& stamp = example_.replacement;
        for (const StampLayer& layer : stamp.layers)
            GULCH_TRY(
                add_cells("output_", example_.inputs.front(), layer.cells, stamp.tilesets, area_.origin() + shift_));
        if (stamp.size.width > area_.width || stamp.size.height > area_.height)
            fill_gaps("output_", example_.inputs.front(), CellSelection(Rect::at(area_.origin(), stamp.size)),
                      Match::ignore);
        if (example_.probability < 1) add_options(room);
        return {};
    }

private:
    CellGrid cells_on(LayerKey key) const {
        const TileLayer* tiles = find_layer(map_, key)->tiles();
        return tiles ? cropped(tiles->cells, example_.cells) : CellGrid{};
    }

    std::vector<Object> objects_of(LayerKey key) const {
        std::vector<Object> objects;
        for (const PlacedObject& placed : editable_objects(map_, objects_on(map_, std::array{key}, example_.cells)))
            objects.push_back(*placed.object);
        return objects;
    }

    // Returns the rule's cells in the rule map.
    Rect make_room() {
        Rect extent = area_.united(Rect::at(area_.origin(), example_.replacement.size));
        for (const LayerKey key : example_.outputs)
            for (const Object& object : objects_of(key))
                extent = extent.united(cells_of_object(map_, object));
        shift_ = Point{1, content_bounds(rules_).bottom() + 1} - extent.origin();
        // An even move keeps its shape on a staggered map.
        if (GridGeometry::of(map_).staggered()) shift_ += Point{shift_.x & 1, shift_.y & 1};
        rules_.size = {std::max(rules_.size.width, extent.right() + shift_.x + 1),
                       std::max(rules_.size.height, extent.bottom() + shift_.y + 1)};
        return extent.moved(shift_);
    }

    // Options hold for the rules that their rectangle encloses.
    void add_options(Rect room) {
        const Placement placement(rules_);
        const PointF first = placement.from_pixels(placement.cell_centre({room.x - 1, room.y - 1}));
        const PointF last = placement.from_pixels(placement.cell_centre({room.right(), room.bottom()}));
        std::array frame{Object{.position = first, .size = {last.x - first.x, last.y - first.y}}};
        set_property(frame[0].properties, "Probability", formatted("{:g}", example_.probability), PropertyType::real);
        renew(rules_, frame);
        layer_named(rules_, "rule_options", LayerType::objects).objects()->objects.edit().emplace_back(frame[0]);
    }

    CellGrid& grid_for(const std::string& prefix, LayerKey key) {
        return layer_named(rules_, prefix + find_layer(map_, key)->name, LayerType::tiles).tiles()->cells;
    }

    Result<> add_cells(const std::string& prefix, LayerKey key, CellGrid cells, std::vector<MapTileset> tilesets,
                       Point shift) {
        const Map numbering{.tilesets = std::move(tilesets)};
        TilesetUse use(numbering);
        cells.for_each_cell([&](Point, Gid gid) { use.note(gid); });
        GULCH_LET(translation, GidTranslation::into(rules_, use.tilesets()));
        cells.transform(std::cref(translation));
        overlay(grid_for(prefix, key), cells, Shift::by(shift));
        return {};
    }

    void fill_gaps(const std::string& prefix, LayerKey key, const CellSelection& cells, Match match) {
        CellGrid& grid = grid_for(prefix, key);
        fill_cells(grid, cells.moved(Shift::by(shift_)).without(used_cells(grid)),
                   Gid{special_ + static_cast<std::uint32_t>(match)});
    }

    Result<> add_riders(LayerKey key) {
        std::vector<Object> objects = objects_of(key);
        TilesetUse use(map_);
        for (const Object& object : objects)
            use.note(object.gid);
        GULCH_LET(translation, GidTranslation::into(rules_, use.tilesets()));
        const Placement placement(map_);
        for (Object& object : objects) {
            move_object(map_, object, placement.cell_centre(shift_) - placement.cell_centre({}));
            object.gid = translation(object.gid);
            // A point on a grid line would belong to no rule.
            if (cells_of_object(rules_, object).empty()) object.position += PointF{0.001, 0.001};
        }
        drop_outside_references(objects);
        renew(rules_, objects);
        layer_named(rules_, "output_" + find_layer(map_, key)->name, LayerType::objects)
            .objects()
            ->objects.edit()
            .append_range(objects);
        return {};
    }

    Map& rules_;
    const Map& map_;
    const Example& example_;
    Rect area_;
    Point shift_; // From the map to the rule map.
    std::uint32_t special_ = 0;
};

} // namespace

Result<> add_rule(Map& rule_map, const Map& map, const Example& example, const MapTileset& special) {
    Map changed = rule_map;
    GULCH_TRY(RuleWriter(changed, map, example).run(special));
    rule_map = std::move(changed);
    return {};
}

} // namespace gulch::automap
