#include "core/edit/clipboard.hpp"
#include "core/edit/objects.hpp"
#include "core/edit/paint.hpp"
#include "core/render/placement.hpp"
#include "tests/unit/edit/scratch_map.hpp"

namespace gulch::test {
namespace {

const Object& last_of(const Layer& layer) {
    return *layer.objects()->objects->back();
}

TEST(Clipboard, AHouseTakesItsObjectsAndTheirReferencesToAnotherMap) {
    ScratchMap from;
    from.draw({"..", ".1"});
    const LayerKey warps = add_layer(from.map, LayerType::objects, "Warps");
    const auto add = [&](LayerKey layer, const Object& object) {
        return std::to_string(find_object(from.map, must(add_object(from.map, layer, object)))->id);
    };
    Object warp{.position = {40, 20}, .size = {8, 8}};
    set_property(warp.properties, "wall", add(from.things, {.position = {32, 16}, .size = {32, 16}}),
                 PropertyType::object);
    set_property(warp.properties, "well", add(from.things, {.position = {200, 100}}), PropertyType::object);
    add(warps, warp);
    const CopiedCells copied = copy_cells(from.map, top_layers(from.map), CellSelection(Rect{1, 1, 1, 1}));

    ScratchMap to;
    to.map.tile_size = {64, 32};
    to.map.next_object_id = 50;
    must(paste_riders(to.map, copied, {3, 2}));
    const Object& wall = last_of(*find_layer(to.map, to.things));
    EXPECT_EQ(object_bounds(to.map, wall), (RectF{192, 64, 64, 32}));
    EXPECT_EQ(to.map.layers.back().name, "Warps");
    const Properties& pasted = last_of(to.map.layers.back()).properties;
    EXPECT_EQ(find_property(pasted, "wall")->value, "50");
    EXPECT_EQ(find_property(pasted, "well")->value, "0");

    to.map.layers.back().locked = true;
    EXPECT_THAT(error_of(paste_riders(to.map, copied, {})), testing::HasSubstr("locked"));
}

TEST(Clipboard, RidersStayOnTheirTileOnEveryGridAlsoWhenTurned) {
    Random random(12);
    for (int round = 0; round < 200; ++round) {
        ScratchMap scratch = ScratchMap::any(random, {40, 40});
        const Placement placement(scratch.map);
        const Rect house{random.below(4), random.below(4), random.between(1, 4), random.between(1, 4)};
        const Point door = house.origin() + Point{random.below(house.width), random.below(house.height)};
        scratch.cells().set(door, Gid{1});
        must(add_object(scratch.map, scratch.things,
                        {.position = placement.from_pixels(placement.cell_centre(door)), .shape = Shape::point}));
        CopiedCells copied = copy_cells(scratch.map, top_layers(scratch.map), CellSelection(house));
        for (int turns = random.below(3); turns > 0; --turns)
            copied = turned(copied, static_cast<Turn>(random.below(4)));
        const Point place{random.between(20, 23), random.between(20, 23)};
        must(paint_stamp(scratch.map, {scratch.ground}, copied.stamp, std::array{place}));
        must(paste_riders(scratch.map, copied, place));
        const Point cell =
            placement.cell_at(placement.to_pixels(last_of(*find_layer(scratch.map, scratch.things)).position));
        ASSERT_NE(cell, door);
        ASSERT_FALSE(scratch.cells().at(cell).empty()) << round;
    }
}

} // namespace
} // namespace gulch::test
