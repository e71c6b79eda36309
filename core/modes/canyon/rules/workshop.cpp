#include "core/modes/canyon/rules/workshop.hpp"

#include "core/base/text.hpp"
#include "core/edit/layers.hpp"
#include "core/modes/canyon/rules/contents.hpp"
#include "core/level/resolved.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::canyon {
namespace {

constexpr std::string_view weight_when_on_property = "gulch.weight_when_on";
constexpr int regions_in_a_row = 8;
constexpr std::int64_t most_grid_regions = 100'000;

struct Layout {
    std::vector<Mark> regions;
    std::vector<Mark> taken; // The regions and the floor.

    bool is_free(Rect cells) const {
        return std::ranges::none_of(taken, [&](const Mark& mark) { return mark.cells.overlaps(cells); });
    }
};

Result<Layout> layout_of(const Map& map) {
    if (map.orientation != Orientation::orthogonal) return fail("only an orthogonal map can have regions");
    GULCH_LET(marks, read_marks(map));
    Layout layout;
    for (const Mark& mark : marks) {
        if (mark.kind == Kind::region) layout.regions.push_back(mark);
        if (mark.kind == Kind::region || mark.kind == Kind::floor) layout.taken.push_back(mark);
    }
    return layout;
}

Result<Layout> layout_with(const Map& map, int number) {
    GULCH_LET(layout, layout_of(map));
    if (number < 0 || number >= std::ssize(layout.regions)) return fail(formatted("there is no region {}", number));
    const Size size = layout.regions[number].cells.size();
    if (size.width > max_band_side || size.height > max_band_side)
        return fail(formatted("region {0} is larger than {1} x {1} cells", number, max_band_side));
    return layout;
}

Result<Object*> region_object(Map& map, int number) {
    GULCH_LET(layout, layout_with(map, number));
    return edit_object(map, layout.regions[number].object);
}

// The first empty place in the rows and columns that the regions already form, or else one past the map's edge.
Rect free_place(const Map& map, const Layout& layout, Size size) {
    Rect bounds = cell_bounds(map), around;
    for (const Mark& mark : layout.taken)
        around = around.united(mark.cells);
    if (map.infinite) bounds = around.grown(1);
    const bool abutting = std::ranges::any_of(layout.regions, [&](const Mark& mark) {
        return mark.cells.origin() == around.origin() + Point{size.width, 0};
    });
    const int gap = abutting ? 0 : 1;
    const Point first = around.empty() ? Point{1, 1} : around.origin();
    const int columns = std::max(regions_in_a_row, (bounds.right() - first.x + gap) / (size.width + gap));
    for (int index = 0;; ++index) {
        const Point step{index % columns * (size.width + gap), index / columns * (size.height + gap)};
        const Rect place = Rect::at(first + step, size);
        if (layout.is_free(place) && is_empty(map, place)) return place;
    }
}

void grow_to_hold(Map& map, Rect cells) {
    if (map.infinite) return;
    map.size = {std::max(map.size.width, cells.right()), std::max(map.size.height, cells.bottom())};
}

// The last region's layer, so that new regions get the last numbers.
LayerKey layer_for_regions(Map& map, const Layout& layout) {
    return layout.taken.empty() ? add_layer(map, LayerType::objects, "Regions")
                                : (layout.regions.empty() ? layout.taken : layout.regions).back().layer;
}

void add_rectangles(Map& map, const Layout& layout, const Object& model, const std::vector<Rect>& places) {
    const LayerKey layer = layer_for_regions(map, layout);
    const PointF offset = find_placed(map, layer).offset;
    const SizeF tile = to_real(map.tile_size);
    const int first_id = take_object_id(map);
    map.next_object_id = first_id + static_cast<int>(places.size());
    auto& objects = find_layer(map, layer)->objects()->objects.edit();
    for (int index = 0; index < std::ssize(places); ++index) {
        const RectF cells = to_real(places[index]);
        Object object{.id = first_id + index, .name = model.name, .class_name = model.class_name};
        object.position = PointF{cells.x * tile.width, cells.y * tile.height} - offset;
        object.size = {cells.width * tile.width, cells.height * tile.height};
        object.properties = effective_properties(map, model);
        set_property(object.properties, kind_property, std::string(name_of(Kind::region)));
        objects.emplace_back(std::move(object));
    }
}

Result<double> weight_of(const Map& map, ObjectKey region) {
    return read_resolved(map, [&](const Map& level) {
        return real_setting(effective_properties(level, *find_object(level, region)), weight_property, 1);
    });
}

void set_number(Properties& properties, std::string_view name, double value) {
    const bool whole = value == std::floor(value) && value < 1e9;
    set_property(properties, name, whole ? formatted("{:.0f}", value) : formatted("{}", value),
                 whole ? PropertyType::integer : PropertyType::real);
}

} // namespace

Result<int> add_region(Map& map) {
    GULCH_LET(layout, layout_of(map));
    if (!layout.regions.empty()) GULCH_TRY(layout_with(map, 0));
    const Size size = layout.regions.empty() ? Size{} : layout.regions.front().cells.size();
    const Rect place = free_place(map, layout, size.empty() ? default_region_size : size);
    grow_to_hold(map, place);
    add_rectangles(map, layout, {}, {place});
    return static_cast<int>(layout.regions.size());
}

Result<int> duplicate_region(Map& map, int number) {
    GULCH_LET(layout, layout_with(map, number));
    const Mark& region = layout.regions[number];
    if (region.cells.empty()) return fail(formatted("region {} has no cells", number));
    Object model = *find_object(map, region.object);
    if (!model.name.empty()) model.name += " copy";
    const Rect place = free_place(map, layout, region.cells.size());
    grow_to_hold(map, place);
    copy_contents(map, region.cells, place.origin(), layout.taken);
    add_rectangles(map, layout, model, {place});
    return static_cast<int>(layout.regions.size());
}

Result<> mirror_region(Map& map, int number) {
    GULCH_LET(layout, layout_with(map, number));
    mirror_contents(map, layout.regions[number].cells, layout.taken);
    return {};
}

Result<> rename_region(Map& map, int number, std::string name) {
    GULCH_LET(object, region_object(map, number));
    object->name = std::move(name);
    return {};
}

Result<> reorder_region(Map& map, int number, int new_number) {
    GULCH_TRY(layout_with(map, new_number));
    GULCH_LET(layout, layout_with(map, number));
    if (number == new_number) return {};
    const Mark &from = layout.regions[number], &to = layout.regions[new_number];
    Object object = *find_object(map, from.object);
    if (from.layer != to.layer) {
        object.position += find_placed(map, from.layer).offset - find_placed(map, to.layer).offset;
        set_property(object.properties, kind_property, std::string(name_of(Kind::region)));
    }
    std::erase_if(find_layer(map, from.layer)->objects()->objects.edit(),
                  [&](const Shared<Object>& other) { return other->key == from.object; });
    auto& objects = find_layer(map, to.layer)->objects()->objects.edit();
    const auto place = std::ranges::find(objects, to.object, &Object::key);
    objects.emplace(place + (new_number > number ? 1 : 0), std::move(object));
    return {};
}

Result<> weigh_region(Map& map, int number, double weight) {
    if (!(weight >= 0 && weight <= max_weight)) return fail(formatted("a weight must be from 0 to {}", max_weight));
    GULCH_LET(object, region_object(map, number));
    remove_property(object->properties, weight_when_on_property);
    remove_property(object->properties, weight_property);
    if (weight_of(map, object->key) != weight) set_number(object->properties, weight_property, weight);
    return {};
}

Result<> switch_region(Map& map, int number, bool on) {
    GULCH_LET(object, region_object(map, number));
    const double weight = weight_of(map, object->key).value_or(1);
    const double earlier = real_setting(object->properties, weight_when_on_property, 1).value_or(1);
    if (on == (weight > 0)) return {};
    GULCH_TRY(weigh_region(map, number, !on ? 0 : earlier > 0 ? earlier : 1));
    if (!on && weight != 1) set_number(object->properties, weight_when_on_property, weight);
    return {};
}

Result<> delete_region(Map& map, int number) {
    GULCH_LET(layout, layout_with(map, number));
    const Mark region = layout.regions[number];
    std::erase(layout.taken, region);
    std::erase_if(find_layer(map, region.layer)->objects()->objects.edit(),
                  [&](const Shared<Object>& object) { return object->key == region.object; });
    erase_contents(map, region.cells, layout.taken);
    return {};
}

Result<std::vector<Rect>> grid_rectangles(const Map& map, const RegionGrid& grid) {
    const Size size = grid.region_size;
    if (size.empty() || size.width > max_band_side || size.height > max_band_side)
        return fail(formatted("a region is from 1 to {} cells wide and tall", max_band_side));
    if (std::min(grid.gap.width, grid.gap.height) < 0 || std::max(grid.gap.width, grid.gap.height) > max_band_side)
        return fail(formatted("a gap is from 0 to {} cells", max_band_side));
    GULCH_LET(layout, layout_of(map));
    Rect bounds = cell_bounds(map);
    // An infinite map's last regions may be empty at their far edges.
    if (map.infinite)
        bounds = Rect::at(bounds.origin(), {bounds.width + size.width - 1, bounds.height + size.height - 1});
    const Point pitch{size.width + grid.gap.width, size.height + grid.gap.height};
    const std::int64_t columns = (std::int64_t{bounds.right()} - grid.origin.x + grid.gap.width) / pitch.x;
    const std::int64_t rows = (std::int64_t{bounds.bottom()} - grid.origin.y + grid.gap.height) / pitch.y;
    if (columns <= 0 || rows <= 0) return std::vector<Rect>();
    if (columns > most_grid_regions / rows)
        return fail(formatted("the grid has more than {}", count_of(most_grid_regions, "region")));
    std::vector<Rect> places;
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column) {
            const Rect place = Rect::at(grid.origin + Point{column * pitch.x, row * pitch.y}, size);
            if ((map.infinite || bounds.contains(place)) && layout.is_free(place) &&
                !(grid.skip_empty && is_empty(map, place)))
                places.push_back(place);
        }
    return places;
}

Result<int> add_regions_from_grid(Map& map, const RegionGrid& grid) {
    GULCH_LET(places, grid_rectangles(map, grid));
    GULCH_LET(layout, layout_of(map));
    if (places.empty()) return fail("the grid holds no new region");
    if (declared_mode(map) != Mode::canyon)
        set_property(map.properties, mode_property, std::string(name_of(Mode::canyon)));
    add_rectangles(map, layout, {}, places);
    return static_cast<int>(places.size());
}

} // namespace gulch::canyon
