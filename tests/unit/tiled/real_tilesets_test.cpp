#include "core/base/random.hpp"
#include "core/edit/grid_guess.hpp"
#include "core/edit/new_map.hpp"
#include "core/edit/terrain/brush.hpp"
#include "core/edit/terrain/layouts.hpp"
#include "core/edit/tileset_reload.hpp"
#include "core/formats/tiled/tiled.hpp"
#include "tests/support/support.hpp"
#include "tests/support/terrain.hpp"

#include <filesystem>
#include <vector>

namespace gulch::test {
namespace {

using namespace terrain;

MapTileset corpus_tileset(const Path& file) {
    const Path path = outside_file("corpus/tiled" / file);
    return file.extension() == ".tmx" ? must(load_map(path)).map.tilesets.front() : must(load_tileset(path)).entry;
}

// Paints a map of the set's first terrain at random, and returns how many of 60 strokes the set had tiles for.
int paint_at_random(const MapTileset& tileset, const WangSet& set) {
    Map map = new_map(Orientation::orthogonal, {14, 14}, tileset.tileset->tile_size);
    map.tilesets = {tileset};
    const LayerKey layer = add_layer(map, LayerType::tiles);
    const Palette palette(tileset, set, {});
    Stroke ground;
    for (int index = 0; index < 14 * 14; ++index)
        ground.nodes.push_back(centre_of({index % 14, index / 14}));
    EXPECT_TRUE(paint(map, layer, palette, ground));

    Random random(1);
    int painted = 0;
    for (int count = 0; count < 60; ++count) {
        const Node node = nearest_node({random.fraction() * 14, random.fraction() * 14}, set.type);
        const auto colour = static_cast<ColourId>(random.between(1, static_cast<int>(set.colours.size())));
        painted += paint(map, layer, palette, {.colour = colour, .nodes = {node}, .seed = random.next()}) ? 1 : 0;
    }
    EXPECT_THAT(terrain_seams(map, layer, palette, {0, 0, 14, 14}), testing::IsEmpty());
    return painted;
}

TEST(RealTerrain, TiledsOwnSetsPaintWithNoSeams) {
    NEEDS_OUTSIDE_FILES();
    for (const Path file : {"tiled/examples/desert.tsx", "tiled/tests/wangtiles/grassAndWater.tsx",
                            "tiled/tests/wangtiles/wangblob.tsx", "tiled/tests/wangtiles/walkways.tsx",
                            "tiled/tests/wangtiles/PathAndObjects.tsx", "tiled/examples/orthogonal-outside.tmx",
                            "sourceoftales/tiles/terrain.tsx", "retux/data/tilesets/wm_snow.tsx"}) {
        const MapTileset tileset = corpus_tileset(file);
        EXPECT_FALSE(tileset.tileset->wang_sets.empty()) << file;
        for (const WangSet& set : tileset.tileset->wang_sets) {
            if (file.stem() == "PathAndObjects" && set.name != "Lots") continue; // Its ground has no plain tile.
            SCOPED_TRACE(to_utf8(file) + ": " + set.name);
            EXPECT_EQ(paint_at_random(tileset, set), 60);
        }
    }
}

TEST(RealTerrain, TheWangBlobIsFoundInItsPixels) {
    NEEDS_OUTSIDE_FILES();
    const Tileset sheet = *corpus_tileset("tiled/tests/wangtiles/wangblob.tsx").tileset;
    const Layout* layout = detect_layout(sheet, {});
    ASSERT_NE(layout, nullptr);
    EXPECT_EQ(must(set_from_layout(sheet, *layout, {}, "Blob")).tiles, sheet.wang_sets.front().tiles);
}

TEST(RealTerrain, TheMinesLayoutIsFoundAndItsAirIsAnEmptyCell) {
    Map map = must(load_map(source_file("samples/platformer/mine.tmx"))).map;
    const Tileset& sheet = *map.tilesets[0].tileset;
    ASSERT_NE(detect_layout(sheet, {}), nullptr);
    EXPECT_EQ(detect_layout(sheet, {})->size, (Size{8, 2}));
    const LayerKey layer = add_layer(map, LayerType::tiles);
    const Palette palette(map.tilesets[0], map.tilesets[0].tileset->wang_sets[0], {});
    const CellGrid& cells = find_layer(map, layer)->tiles()->cells;

    ASSERT_TRUE(paint(map, layer, palette, {.colour = 1, .nodes = {{10, 10}}}));
    EXPECT_THAT(cells.read({4, 4, 2, 1}), testing::ElementsAre(Gid{1}, Gid{3}));
    ASSERT_TRUE(paint(map, layer, palette, {.colour = 2, .nodes = {{10, 10}}}));
    EXPECT_TRUE(cells.bounds().empty());
}

TEST(RealTilesets, StaleCountsAreNotTakenForAWiderImage) {
    NEEDS_OUTSIDE_FILES();
    std::vector<Path> resized;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(outside_file("corpus/tiled")))
        if (entry.path().extension() == ".tmx" && has_resized_sheets(load_map(entry.path()).value_or({}).map))
            resized.push_back(entry.path());
    // This one declares 6 columns for an image that has 14.
    EXPECT_THAT(resized, testing::ElementsAre(outside_file("corpus/tiled/rs-tiled/assets/templates/example.tmx")));
}

TEST(RealTilesets, MostGridsAreGuessedFromThePixelsAlone) {
    NEEDS_OUTSIDE_FILES();
    int sheets = 0, right = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(outside_file("corpus/tiled"))) {
        if (entry.path().extension() != ".tsx") continue;
        const Tileset sheet = *load_tileset(entry.path()).value_or({}).entry.tileset;
        if (!sheet.image.picture || sheet.tile_size.width != sheet.tile_size.height || sheet.tile_count() < 8) continue;
        const SheetGrid guess = guess_grid(sheet.image.picture->image()->view());
        ++sheets;
        right += guess == SheetGrid{sheet.tile_size, sheet.margin, sheet.spacing} ? 1 : 0;
    }
    EXPECT_GT(right, sheets * 4 / 5);
}

} // namespace
} // namespace gulch::test
