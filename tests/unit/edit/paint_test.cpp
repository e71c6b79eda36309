#include "core/edit/clipboard.hpp"
#include "core/edit/objects.hpp"
#include "core/edit/paint.hpp"
#include "core/render/placement.hpp"
#include "tests/unit/edit/scratch_map.hpp"

namespace gulch::test {
namespace {

using testing::HasSubstr;

Stamp stamp_of(ScratchMap& scratch, Rect area) {
    return capture_stamp(scratch.map, top_layers(scratch.map), CellSelection(area));
}

// Each tile by where it is seen, from the first of them.
std::map<Point, Gid> figure_of(ScratchMap& scratch) {
    std::map<Point, Gid> seen, figure;
    for (const auto& [cell, gid] : cells_of(scratch.cells()))
        seen[floored(Placement(scratch.map).cell_centre(cell) * 4)] = gid;
    for (const auto& [pixel, gid] : seen)
        figure[pixel - seen.begin()->first] = gid;
    return figure;
}

void paint_alone(ScratchMap& scratch, const Stamp& stamp, Point place) {
    scratch.cells() = {};
    must(paint_stamp(scratch.map, {scratch.ground}, stamp, std::array{place}));
}

// Where a point of a tile's picture is drawn, from the tile's middle.
PointF drawn(PointF point, Gid gid, bool hexagonal) {
    if (!hexagonal && gid.has(Gid::flip_diagonal)) point = {point.y, point.x};
    point = {gid.has(Gid::flip_horizontal) ? -point.x : point.x, gid.has(Gid::flip_vertical) ? -point.y : point.y};
    return hexagonal ? rotated(point, (gid.has(Gid::flip_diagonal) ? 60 : 0) + (gid.has(Gid::turn_120) ? 120 : 0))
                     : point;
}

PointF turned_on_screen(PointF point, Turn turn, bool hexagonal) {
    if (turn == Turn::flip_horizontal) return {-point.x, point.y};
    if (turn == Turn::flip_vertical) return {point.x, -point.y};
    return rotated(point, (turn == Turn::clockwise ? 1 : -1) * (hexagonal ? 60 : 90));
}

TEST(Stamp, KeepsItsShapeWhereverItIsPainted) {
    for_seeds(100, [](Random& random) {
        ScratchMap scratch = ScratchMap::any(random, {50, 50});
        const Rect area{random.below(4), random.below(4), random.between(1, 6), random.between(1, 6)};
        scratch.scatter(random, area, 80);
        const std::map<Point, Gid> figure = figure_of(scratch);
        const Stamp stamp = stamp_of(scratch, area);
        const Point place{random.between(26, 36), random.between(26, 36)};
        paint_alone(scratch, stamp, place);
        EXPECT_EQ(figure_of(scratch), figure);
        EXPECT_EQ(footprint(scratch.map, stamp, place).bounds(), scratch.cells().bounds());
    });
}

TEST(Stamp, TurnsItsCellsAndItsTilesAsSeenOnTheScreen) {
    for_seeds(300, [](Random& random) {
        Map map = ScratchMap::any(random, {1, 1}).map;
        const GridGeometry geometry = GridGeometry::of(map);
        map.skew = {};
        // Squares, or hexagons that are regular to a few parts in a million.
        map.tile_size = geometry.hexagonal() ? Size{1'732'050, 2'000'000} : Size{2'000'000, 2'000'000};
        map.hex_side = geometry.hexagonal() ? 1'000'000 : 0;
        if (map.stagger_axis == StaggerAxis::x) std::swap(map.tile_size.width, map.tile_size.height);
        const auto seen = [&](Point cell) { return Placement(map).cell_centre(cell) - Placement(map).cell_centre({}); };

        const auto turn = static_cast<Turn>(random.below(4));
        const Point cell{random.between(-5, 5), random.between(-5, 5)};
        const PointF miss =
            seen(geometry.turned(cell, turn)) - turned_on_screen(seen(cell), turn, geometry.hexagonal());
        EXPECT_LT(std::hypot(miss.x, miss.y), 100);

        const Gid gid{7 | static_cast<std::uint32_t>(random.below(16)) << 28};
        const PointF slip = drawn({1, 3}, geometry.turned(gid, turn), geometry.hexagonal()) -
                            turned_on_screen(drawn({1, 3}, gid, geometry.hexagonal()), turn, geometry.hexagonal());
        EXPECT_LT(std::hypot(slip.x, slip.y), 1e-9);
    });
}

TEST(Stamp, IsTheSameAfterAFullTurn) {
    for_seeds(50, [](Random& random) {
        ScratchMap scratch = ScratchMap::any(random, {40, 40});
        scratch.scatter(random, {1, 1, 4, 3}, 90);
        const std::map<Point, Gid> figure = figure_of(scratch);
        Stamp stamp = stamp_of(scratch, {1, 1, 4, 3});
        for (int step = 0; step < (GridGeometry::of(scratch.map).hexagonal() ? 6 : 4); ++step)
            stamp = turned(stamp, Turn::clockwise);
        paint_alone(scratch, stamp, {20, 20});
        EXPECT_EQ(figure_of(scratch), figure);
    });
}

TEST(Paint, StopsAtTheMapsEdgeAndTheSelection) {
    ScratchMap scratch(Orientation::orthogonal, {4, 2});
    scratch.draw({"9999", "9999"});
    const Stamp stamp = make_stamp(scratch.map, {2, 2}, std::array{Gid{1}, Gid{2}, Gid{}, Gid{4}});
    must(paint_stamp(scratch.map, {scratch.ground}, stamp, std::array{Point{0, 0}}));
    must(paint_stamp(scratch.map, {scratch.ground, CellSelection(Rect{0, 0, 3, 2})}, stamp, std::array{Point{3, 1}}));
    EXPECT_EQ(scratch.rows(), (Rows{"4919", "9999"}));
}

TEST(Paint, SaysWhyALayerCannotBePainted) {
    ScratchMap scratch;
    const auto paint = [&](LayerKey layer) {
        return error_of(paint_stamp(scratch.map, {layer}, make_stamp(scratch.map, Gid{1}), std::array{Point{}}));
    };
    EXPECT_THAT(paint(scratch.things), HasSubstr("select a tile layer"));
    find_layer(scratch.map, scratch.ground)->visible = false;
    EXPECT_THAT(paint(scratch.ground), HasSubstr("\"Ground\" is hidden"));
    find_layer(scratch.map, group_layers(scratch.map, std::array{scratch.ground}))->locked = true;
    EXPECT_THAT(paint(scratch.ground), HasSubstr("locked"));
}

TEST(Paint, RepeatsAPatternOfAnySize) {
    for_seeds(12, [](Random& random) {
        ScratchMap scratch(Orientation::orthogonal, {8, 8}, true);
        const Rect tile{0, 0, random.between(1, 40), random.between(1, 40)}, area{-37, -5, 75, 45};
        scratch.scatter(random, tile, 90);
        const CellGrid pattern = scratch.cells();
        const Stamp stamp = stamp_of(scratch, tile);
        scratch.cells() = {};
        must(paint_pattern(scratch.map, {scratch.ground}, stamp, CellSelection(area)));
        const CellGrid painted = scratch.cells();
        for (int y = 0; y < area.height; ++y)
            for (int x = 0; x < area.width; ++x)
                ASSERT_EQ(painted.at(area.origin() + Point{x, y}), pattern.at({x % tile.width, y % tile.height}));
    });
}

TEST(Paint, DrawsRandomTilesByTheirProbability) {
    ScratchMap scratch(Orientation::orthogonal, {64, 64});
    const Stamp stamp = make_stamp(scratch.map, {4, 1}, std::array{Gid{1}, Gid{2}, Gid{3}, Gid{4}});
    scratch.map.tilesets[0].tileset.edit().edit_tile(1).probability = 0;
    scratch.map.tilesets[0].tileset.edit().edit_tile(2).probability = 6;
    Random random(1);
    must(paint_random(scratch.map, {scratch.ground}, stamp, CellSelection(Rect{0, 0, 64, 64}), random));
    std::array<int, 5> counts{};
    scratch.cells().for_each_cell([&](Point, Gid gid) { ++counts.at(gid.bits); });
    EXPECT_NEAR(counts[1], 512, 80);
    EXPECT_EQ(counts[2], 0);
    EXPECT_NEAR(counts[3], 3072, 120);
    EXPECT_EQ(scratch.map.tilesets.size(), 1);
}

TEST(Paint, CarriesLayersAndOnlyTheTilesetsInUseToAnotherMap) {
    ScratchMap from(Orientation::orthogonal, {2, 1}), to(Orientation::orthogonal, {2, 1});
    from.map.tilesets = {unopened_sheet("cave"), unopened_sheet("unused", 17)};
    from.draw({"1."});
    from.draw({".2"}, add_layer(from.map, LayerType::tiles, "Roof"));
    const CopiedCells copied = copy_cells(from.map, top_layers(from.map), CellSelection(Rect{0, 0, 2, 1}));
    for (int time = 0; time < 2; ++time)
        must(paint_stamp(to.map, {to.ground}, copied.stamp, std::array{copied.place}));

    ASSERT_EQ(to.map.tilesets.size(), 2);
    ASSERT_EQ(to.map.layers.size(), 3);
    EXPECT_EQ(resolve(to.map, to.cells().at({0, 0})).owner->tileset->name, "cave");
    EXPECT_EQ(to.map.layers[1].name, "Roof");
    EXPECT_EQ(to.map.layers[1].tiles()->cells.at({1, 0}), to.map.tilesets[1].gid_of(1));
}

TEST(Paint, AStampFollowsItsTileWhenTheSheetGrowsWider) {
    ScratchMap scratch;
    const Stamp stamp = make_stamp(scratch.map, Gid{6});
    scratch.map.tilesets[0].tileset.edit().image.declared_size.width = 96;
    paint_alone(scratch, stamp, {});
    EXPECT_EQ(scratch.cells().at({}), Gid{8});
}

TEST(Paint, MovesCellsOnEverySelectedLayerThatIsNotLocked) {
    ScratchMap scratch(Orientation::orthogonal, {4, 1});
    const LayerKey roof = add_layer(scratch.map, LayerType::tiles), locked = add_layer(scratch.map, LayerType::tiles);
    scratch.draw({"1.34"});
    scratch.draw({"56.."}, roof);
    scratch.draw({"7..."}, locked);
    find_layer(scratch.map, locked)->locked = true;
    const ObjectKey rider = must(add_object(scratch.map, scratch.things, {.position = {4, 4}}));
    move_cells(scratch.map, top_layers(scratch.map), CellSelection(Rect{0, 0, 3, 1}), Shift::by({2, 0}));
    EXPECT_EQ(scratch.rows(), Rows{"..14"});
    EXPECT_EQ(scratch.rows(roof), Rows{"..56"});
    EXPECT_EQ(scratch.rows(locked), Rows{"7..."});
    EXPECT_EQ(find_object(scratch.map, rider)->position, (PointF{68, 4}));
}

TEST(Paint, FlipsASelectionInPlace) {
    ScratchMap scratch(Orientation::orthogonal, {5, 1});
    scratch.draw({"912.9"});
    const CellSelection cells(Rect{1, 0, 3, 1});
    EXPECT_EQ(turn_cells(scratch.map, std::array{scratch.ground}, cells, Turn::flip_horizontal), cells);
    EXPECT_EQ(scratch.rows(), Rows{"9.219"});
    EXPECT_TRUE(scratch.cells().at({2, 0}).has(Gid::flip_horizontal));
}

TEST(Paint, ReplacesATileAndKeepsItsFlips) {
    ScratchMap scratch(Orientation::orthogonal, {3, 1});
    scratch.draw({"12."});
    scratch.cells().set({2, 0}, Gid{1 | Gid::flip_vertical});
    find_layer(scratch.map, scratch.things)->objects()->objects.edit().emplace_back(Object{.gid = Gid{1}});
    EXPECT_EQ(replace_tile(scratch.map, top_layers(scratch.map), Gid{1}, Gid{5}), 3);
    EXPECT_EQ(scratch.rows(), Rows{"525"});
    EXPECT_TRUE(scratch.cells().at({2, 0}).has(Gid::flip_vertical));
}

} // namespace
} // namespace gulch::test
