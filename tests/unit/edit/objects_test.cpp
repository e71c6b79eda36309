#include "core/edit/clipboard.hpp"
#include "core/edit/object_transforms.hpp"
#include "core/edit/objects.hpp"
#include "core/render/placement.hpp"
#include "tests/unit/edit/scratch_map.hpp"

namespace gulch::test {
namespace {

using testing::ElementsAre;

PointF any_position(Random& random) {
    return {static_cast<double>(random.between(-90, 90)), static_cast<double>(random.between(-90, 90))};
}

Object any_object(const Map& map, Random& random) {
    const PointF corner = any_position(random);
    Object object = object_between(random.chance(50) ? Shape::rectangle : Shape::text, corner, corner + PointF{24, 10});
    if (random.chance(30)) object = tile_object(map, Gid{3}, corner);
    if (random.chance(30))
        object = object_through(Shape::polygon, std::array{corner, corner + PointF{-9, 4}, corner + PointF{20, 30}});
    object.rotation = random.chance(50) ? 0 : random.between(-170, 170);
    return object;
}

void expect_same_corners(const std::vector<PointF>& found, const std::vector<PointF>& expected) {
    ASSERT_EQ(found.size(), expected.size());
    for (const PointF corner : expected)
        EXPECT_TRUE(std::ranges::any_of(
            found, [&](PointF other) { return std::hypot(other.x - corner.x, other.y - corner.y) < 1e-3; }));
}

TEST(ObjectTransforms, MoveTurnAndScaleWhatIsSeen) {
    for_seeds(300, [](Random& random) {
        Map map = ScratchMap::any(random, {8, 8}).map;
        Object object = any_object(map, random);
        const PointF about = any_position(random);
        const int edit = random.below(5);
        if (edit >= 3) map.skew = {}; // A slanted box has no mirror image on its own grid.
        std::vector<PointF> expected = object_outline(map, object);
        for (PointF& p : expected)
            p = std::array{p + about, rotated(p, 35, about), about + (p - about) * 1.5, PointF{2 * about.x - p.x, p.y},
                           PointF{p.x, 2 * about.y - p.y}}[edit];
        if (edit == 0) move_object(map, object, about);
        if (edit == 1) rotate_object(map, object, 35, about);
        if (edit == 2) scale_object(map, object, {1.5, 1.5}, about);
        if (edit >= 3) turn_object(map, object, edit == 3 ? Turn::flip_horizontal : Turn::flip_vertical, about);
        expect_same_corners(object_outline(map, object), expected);
    });
}

TEST(ObjectTransforms, ResizingPutsTheBoxWhereAsked) {
    for_seeds(200, [](Random& random) {
        Map map = ScratchMap::any(random, {8, 8}).map;
        map.tilesets[0].tileset.edit().object_alignment = static_cast<Alignment>(random.below(10));
        map.tilesets[0].tileset.edit().tile_offset = {3, -2};
        const Object before = any_object(map, random);
        const RectF box = RectF::at(any_position(random), {40, 7});
        Object after = before;
        resize_object(map, after, box);
        const auto corners = [&](const Object& object, RectF of) {
            return std::vector{object_to_pixels(map, object, of.origin()),
                               object_to_pixels(map, object, {of.right(), of.bottom()})};
        };
        expect_same_corners(corners(after, object_box(map, after)), corners(before, box));
    });
}

TEST(ObjectPicking, FindsAnObjectAtEachOfItsCorners) {
    for_seeds(100, [](Random& random) {
        ScratchMap scratch = ScratchMap::any(random, {8, 8});
        const Object object = any_object(scratch.map, random);
        const ObjectKey key = must(add_object(scratch.map, scratch.things, object));
        for (const PointF corner : object_outline(scratch.map, object))
            EXPECT_THAT(objects_at(scratch.map, corner, 0.01), ElementsAre(key));
    });
}

TEST(ObjectTransforms, Snap) {
    const Map map = ScratchMap().map;
    EXPECT_EQ(snapped(map, {21.4, 10.6}, Snap::pixel), (PointF{21, 11}));
    EXPECT_EQ(snapped(map, {21.4, 10.6}, Snap::fine_grid), (PointF{24, 12}));
    EXPECT_EQ(snapped(map, {21.4, 10.6}, Snap::grid), (PointF{32, 16}));
}

TEST(ObjectTransforms, APolygonKeepsThreePoints) {
    const Map map = ScratchMap().map;
    Object object = object_through(Shape::polygon, std::array<PointF, 3>{{{10, 10}, {20, 10}, {20, 20}}});
    insert_point(map, object, 1, {15, 5});
    EXPECT_FALSE(remove_points(object, std::array<std::size_t, 2>{0, 1}));
    EXPECT_TRUE(remove_points(object, std::array<std::size_t, 1>{0}));
    EXPECT_EQ(object_outline(map, object), (std::vector<PointF>{{15, 5}, {20, 10}, {20, 20}}));
}

struct ObjectEdits : testing::Test {
    ScratchMap scratch;
    Map& map = scratch.map;
    ObjectKey a = add({.position = {0, 0}, .size = {30, 30}});
    ObjectKey b = add({.position = {10, 10}, .size = {30, 30}});
    ObjectKey c = add({.position = {100, 100}, .shape = Shape::point});

    ObjectKey add(Object object) { return must(add_object(map, scratch.things, std::move(object))); }
    std::vector<ObjectKey> order() const { return objects_touching(map, {-500, -500, 1000, 1000}); }
};

TEST_F(ObjectEdits, PickTheTopmostFirstAndNothingLocked) {
    find_layer(map, scratch.things)->offset = {100, 0};
    EXPECT_THAT(objects_at(map, {120, 20}, 0), ElementsAre(b, a));
    EXPECT_THAT(objects_touching(map, {135, 35, 100, 100}), ElementsAre(b, c));
    find_layer(map, scratch.things)->locked = true;
    EXPECT_THAT(objects_at(map, {120, 20}, 0), ElementsAre());
    remove_objects(map, std::array{a});
    EXPECT_NE(find_object(map, a), nullptr);
}

TEST_F(ObjectEdits, Restack) {
    restack_objects(map, std::array{a}, Stacking::raise);
    EXPECT_THAT(order(), ElementsAre(b, a, c));
    restack_objects(map, std::array{a, c}, Stacking::lower);
    EXPECT_THAT(order(), ElementsAre(a, c, b));
    restack_objects(map, std::array{a}, Stacking::to_top);
    EXPECT_THAT(order(), ElementsAre(c, b, a));
}

TEST_F(ObjectEdits, StayInPlaceOnAnotherLayer) {
    const LayerKey other = add_layer(map, LayerType::objects);
    find_layer(map, other)->offset = {5, 7};
    must(move_objects_to_layer(map, std::array{b}, other));
    EXPECT_EQ(editable_objects(map, std::array{b}).at(0).layer, other);
    EXPECT_EQ(bounds_of_objects(map, std::array{b}), (RectF{10, 10, 30, 30}));
}

TEST_F(ObjectEdits, ADuplicateIsAnInstanceWithItsOwnId) {
    edit_object(map, a)->template_file = FileRef::to("chest.tx");
    const Object& copy = *find_object(map, duplicate_objects(map, std::array{a}).at(0));
    EXPECT_EQ(copy.template_file, find_object(map, a)->template_file);
    EXPECT_EQ(copy.id, 4);
}

TEST_F(ObjectEdits, PasteIntoAnotherMapWithTheirTilesetAndNoStrayReference) {
    Object chest = tile_object(map, Gid{2 | Gid::flip_horizontal}, {50, 50});
    set_property(chest.properties, "key", "1", PropertyType::object);
    const CopiedObjects copied = copy_objects(map, std::array{add(chest)});
    ScratchMap other;
    other.map.tilesets = {unopened_sheet("cave")};

    const std::vector<ObjectKey> pasted = must(paste_objects(other.map, other.things, copied, PointF{8, 8}));
    const Object& copy = *find_object(other.map, pasted.at(0));
    EXPECT_EQ(copy.gid, Gid{other.map.tilesets.at(1).gid_of(1).bits | Gid::flip_horizontal});
    EXPECT_EQ(copy.properties.at(0).value, "0");
    EXPECT_EQ(bounds_of_objects(other.map, pasted), (RectF{0, 0, 16, 16}));
    EXPECT_EQ(find_object(map, must(paste_objects(map, scratch.things, copied)).at(0))->properties.at(0).value, "1");
}

} // namespace
} // namespace gulch::test
