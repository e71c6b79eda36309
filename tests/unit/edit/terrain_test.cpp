#include "core/edit/new_map.hpp"
#include "core/edit/terrain/brush.hpp"
#include "core/edit/terrain/layouts.hpp"
#include "core/edit/terrain/sets.hpp"
#include "core/edit/tilesets.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/support/terrain.hpp"

#include <algorithm>
#include <set>

namespace gulch::test {
namespace {

using namespace terrain;
using testing::IsEmpty;

const Layout& layout_named(std::string_view part) {
    return *std::ranges::find_if(standard_layouts(), [&](const Layout& layout) { return layout.name.contains(part); });
}

// Tiles of 6 x 6 pixels: a ninth of a tile is white where its mask has the terrain.
Tileset sheet_for(const Layout& layout, Pixel ground = 0) {
    Image image({layout.size.width * 6, layout.size.height * 6}, ground);
    for (int y = 0; y < image.size().height; ++y)
        for (int x = 0; x < image.size().width; ++x) {
            const int mask = layout.masks[y / 6 * layout.size.width + x / 6];
            const auto slot =
                std::ranges::find(slot_offsets, Point{x % 6 / 2 - 1, y % 6 / 2 - 1}) - slot_offsets.begin();
            const bool filled = slot == 8 ? mask != 0 || layout.has_lone_tile : (mask >> slot & 1) != 0;
            if (filled && mask != Layout::unused) image.at({x, y}) = 0xFFFFFFFF;
        }
    return must(sheet_tileset("sheet", {.picture = Picture::from_image(image)}, {{6, 6}}));
}

Tileset with_set(const Layout& layout, Pixel ground = 0) {
    Tileset sheet = sheet_for(layout, ground);
    sheet.wang_sets = {must(set_from_layout(sheet, layout, {}, "Rock"))};
    return sheet;
}

// Opaque tiles, with the corners given clockwise from the top right.
Tileset with_corners(const std::vector<std::array<ColourId, 4>>& tiles) {
    const Image image({static_cast<int>(tiles.size()), 1}, 0xFFFFFFFF);
    Tileset sheet = must(sheet_tileset("sheet", {.picture = Picture::from_image(image)}, {{1, 1}}));
    WangSet& set = sheet.wang_sets.emplace_back(WangSet{.colours = {{}, {}, {}}});
    for (TileId id = 0; id < sheet.tile_count(); ++id)
        for (int corner = 0; corner < 4; ++corner)
            mark(set, id, 2 * corner + 1, tiles[id][corner]);
    return sheet;
}

std::vector<std::array<ColourId, 4>> transitions(ColourId from, ColourId to) {
    std::vector<std::array<ColourId, 4>> tiles(16);
    for (int bits = 0; bits < 16; ++bits)
        for (int corner = 0; corner < 4; ++corner)
            tiles[bits][corner] = (bits >> corner & 1) != 0 ? to : from;
    return tiles;
}

struct Canvas {
    explicit Canvas(const Tileset& sheet, Map blank = new_map(Orientation::orthogonal, {12, 12}, {6, 6}))
        : map(std::move(blank)), layer(add_layer(map, LayerType::tiles)),
          palette({.tileset = sheet}, sheet.wang_sets.front(), GridGeometry::of(map)) {
        must(add_tileset(map, sheet));
    }
    CellGrid& cells() { return find_layer(map, layer)->tiles()->cells; }
    bool paint(const Stroke& stroke) { return terrain::paint(map, layer, palette, stroke); }
    WangId colours_at(Point cell) { return palette.colours_of(cells().at(cell)).value(); }
    std::vector<Point> seams() const { return terrain_seams(map, layer, palette, {0, 0, 12, 12}); }

    Map map;
    LayerKey layer;
    Palette palette;
};

TEST(TerrainLayouts, EachHasEveryTileAndIsFoundInItsPixels) {
    for (const Layout& layout : standard_layouts()) {
        SCOPED_TRACE(layout.name);
        std::set masks(std::from_range, layout.masks);
        masks.erase(Layout::unused);
        EXPECT_EQ(std::ssize(masks), parse_integer(layout.name.substr(0, 2)));
        EXPECT_EQ(detect_layout(sheet_for(layout), {}), &layout);
        EXPECT_EQ(detect_layout(sheet_for(layout, 0xFF204080), {}), &layout);
        EXPECT_THAT(error_of(set_from_layout(sheet_for(layout), layout, {1, 0}, "")), testing::HasSubstr("needs"));
    }
}

TEST(TerrainLayouts, OpaqueCornersGiveTheSameSet) {
    const Layout& layout = layout_named("dual grid");
    const Tileset sheet = sheet_for(layout);
    EXPECT_EQ(must(set_from_layout(sheet, layout_from_opacity(sheet, {0, 0, 4, 4}), {}, "Rock")),
              with_set(layout).wang_sets.front());
}

TEST(TerrainBrush, AllTilesJoinUpOnEveryOrientation) {
    for_seeds(80, [](Random& random) {
        Map blank = new_map(static_cast<Orientation>(random.below(5)), {12, 12}, {8, 8}, random.chance(30));
        blank.stagger_axis = static_cast<StaggerAxis>(random.below(2));
        blank.stagger_index = static_cast<StaggerIndex>(random.below(2));
        Canvas canvas(with_set(standard_layouts()[random.next() % standard_layouts().size()]), blank);
        for (int stroke = 0; stroke < 12; ++stroke) {
            const Point square = square_of(GridGeometry::of(blank), {random.below(12), random.below(12)});
            const Node node = random.chance(50) ? centre_of(square) : node_of(square, random.below(8));
            EXPECT_TRUE(canvas.paint({.erases = random.chance(25), .nodes = {node}}));
        }
        EXPECT_THAT(canvas.seams(), IsEmpty());
        if (!blank.infinite) {
            EXPECT_TRUE((Rect{0, 0, 12, 12}.contains(canvas.cells().bounds())));
        }
    });
}

TEST(TerrainBrush, ACornerTakesFourTilesAndErasingLeavesNone) {
    Canvas canvas(with_set(layout_named("dual grid")));
    canvas.cells().set({6, 4}, Gid{99});
    ASSERT_TRUE(canvas.paint({.nodes = {{10, 10}}}));
    EXPECT_EQ(canvas.colours_at({4, 4}), (WangId{0, 0, 0, 1, 0, 0, 0, 0}));
    EXPECT_EQ(canvas.colours_at({5, 5}), (WangId{0, 0, 0, 0, 0, 0, 0, 1}));
    ASSERT_TRUE(canvas.paint({.erases = true, .nodes = {{10, 10}, {12, 10}}}));
    EXPECT_EQ(canvas.cells().bounds(), unit_rect({6, 4}));
}

TEST(TerrainBrush, ABlobIsPaintedCellByCell) {
    const Layout& layout = layout_named("12 x 4");
    for_seeds(10, [&](Random& random) {
        Canvas canvas(with_set(layout));
        std::set<Point> painted;
        for (int stroke = 0; stroke < 40; ++stroke) {
            const Point cell{random.between(3, 7), random.between(3, 7)};
            const bool erases = random.chance(30);
            ASSERT_TRUE(canvas.paint({.erases = erases, .nodes = {centre_of(cell)}}));
            erases ? void(painted.erase(cell)) : void(painted.insert(cell));
        }
        CellGrid expected;
        for (const Point cell : painted) {
            const auto has = [&](int slot) { return painted.contains(cell + slot_offsets[slot % 8]); };
            int mask = 0;
            for (int slot = 0; slot < 8; ++slot)
                if (has(slot) && (slot % 2 == 0 || (has(slot - 1) && has(slot + 1)))) mask |= 1 << slot;
            expected.set(cell, Gid{static_cast<std::uint32_t>(std::ranges::find(layout.masks, mask) -
                                                              layout.masks.begin() + 1)});
        }
        EXPECT_EQ(canvas.cells(), expected);
    });
}

TEST(TerrainBrush, GoesThroughAThirdTerrainWhereTwoDoNotMeet) {
    auto tiles = transitions(1, 2);
    tiles.append_range(transitions(2, 3));
    Canvas canvas(with_corners(tiles));
    canvas.cells().fill({0, 0, 12, 12}, Gid{1});
    ASSERT_TRUE(canvas.paint({.colour = 3, .nodes = {{12, 12}}}));
    EXPECT_EQ(canvas.colours_at({6, 6}), (WangId{0, 2, 0, 2, 0, 2, 0, 3}));
    EXPECT_EQ(canvas.colours_at({7, 7}), (WangId{0, 1, 0, 1, 0, 1, 0, 2}));
    EXPECT_EQ(canvas.cells().at({8, 6}), Gid{1});
    EXPECT_THAT(canvas.seams(), IsEmpty());
}

TEST(TerrainBrush, ChangesNothingWhereTheSetHasNoWay) {
    Canvas canvas(with_corners({{1, 1, 1, 1}, {2, 2, 2, 2}}));
    canvas.cells().fill({0, 0, 12, 12}, Gid{1});
    const Map before = canvas.map;
    EXPECT_FALSE(canvas.paint({.colour = 2, .nodes = {{12, 12}}}));
    EXPECT_EQ(canvas.map, before);
}

TEST(TerrainBrush, TurnsTilesOnlyIfAllowed) {
    Tileset sheet = with_corners({{1, 1, 1, 1}, {2, 1, 1, 1}, {1, 2, 1, 1}});
    const auto painted = [&] {
        Canvas canvas(sheet);
        canvas.cells().fill({0, 0, 12, 12}, Gid{1});
        return canvas.paint({.colour = 2, .nodes = {{12, 12}}}) ? canvas.cells().read({5, 5, 2, 2})
                                                                : std::vector<Gid>{};
    };
    EXPECT_THAT(painted(), IsEmpty());
    sheet.transformations = {.flip_horizontal = true};
    EXPECT_THAT(painted(),
                testing::ElementsAre(Gid{3}, Gid{3 | Gid::flip_horizontal}, Gid{2}, Gid{2 | Gid::flip_horizontal}));
    sheet.transformations = {.rotate = true, .prefer_untransformed = true};
    sheet.edit_tile(2).probability = 0;
    EXPECT_EQ(painted().at(0), Gid{2 | Gid::flip_diagonal | Gid::flip_horizontal});
    EXPECT_EQ(painted().at(2), Gid{2});
}

TEST(TerrainBrush, VariationsComeAsOftenAsTheirProbability) {
    Tileset sheet = with_corners({{1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}});
    sheet.edit_tile(1).probability = 0.25;
    sheet.edit_tile(2).probability = 0;
    Canvas canvas(sheet, new_map(Orientation::orthogonal, {40, 25}, {1, 1}));
    Stroke stroke;
    for (int index = 0; index < 1000; ++index)
        stroke.nodes.push_back(centre_of({index % 40, index / 40}));
    ASSERT_TRUE(canvas.paint(stroke));
    const std::vector<Gid> cells = canvas.cells().read({0, 0, 40, 25});
    EXPECT_NEAR(std::ranges::count(cells, Gid{2}), 200, 45);
    EXPECT_EQ(std::ranges::count(cells, Gid{3}), 0);
}

TEST(TerrainPlane, ADragLeavesNoGaps) {
    EXPECT_THAT(nodes_along({0.5, 0.5}, {2.5, 0.6}, NodeType::edge), testing::ElementsAre(Node{2, 1}, Node{4, 1}));
    EXPECT_EQ(nodes_along({0.1, 0.1}, {-4.9, 3.2}, NodeType::corner).size(), 9U);
    EXPECT_EQ(nearest_node({3.9, 2.45}, WangType::mixed), (Node{8, 5}));
    EXPECT_EQ(nearest_node({3.9, 2.45}, WangType::corner), (Node{8, 4}));
}

TEST(TerrainSets, RemovingATerrainRenumbersTheRest) {
    WangSet set = with_corners({{1, 2, 3, 3}, {2, 2, 2, 2}}).wang_sets.front();
    remove_colour(set, 2);
    EXPECT_THAT(set.tiles, testing::ElementsAre(std::pair(0, WangId{0, 1, 0, 0, 0, 2, 0, 2})));
}

} // namespace
} // namespace gulch::test
