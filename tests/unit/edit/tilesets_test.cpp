#include "core/base/image_io.hpp"
#include "core/edit/grid_guess.hpp"
#include "core/edit/new_map.hpp"
#include "core/edit/tileset_reload.hpp"
#include "core/edit/tilesets.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"

#include <array>
#include <vector>

namespace gulch::test {
namespace {

using testing::HasSubstr;

// Each tile is one pixel, whose colour tells its place in the sheet.
std::string sheet_png(Size tiles, Pixel blue = 0) {
    Image image(tiles);
    for (int y = 0; y < tiles.height; ++y)
        for (int x = 0; x < tiles.width; ++x)
            image.at({x, y}) = 0xFF000000 | x << 16 | y << 8 | blue;
    return encode_png(image.view());
}

Pixel colour_of(const Tileset& tileset, TileId id) {
    const TileSource source = tileset.source_of(id);
    return source.picture ? source.picture->image()->at(source.area.origin()) : 0;
}

class Tilesets : public testing::Test {
protected:
    Tileset sheet(const std::string& name, Size tiles, Pixel blue = 0) const {
        return must(sheet_tileset(name, must(ImageRef::open(folder.write(name, sheet_png(tiles, blue)))), {{1, 1}}));
    }
    CellGrid& cells() { return find_layer(map, tile_layer)->tiles()->cells; }
    std::vector<Shared<Object>>& objects() { return find_layer(map, object_layer)->objects()->objects.edit(); }

    // The colour and flips of the first row's cells, then of the objects.
    std::vector<std::pair<Pixel, std::uint32_t>> look() {
        std::vector<Gid> gids = cells().read({0, 0, 40, 1});
        for (const Shared<Object>& object : objects())
            gids.push_back(object->gid);
        std::vector<std::pair<Pixel, std::uint32_t>> seen;
        for (const Gid gid : gids)
            if (const TileRef tile = resolve(map, gid); tile.owner)
                seen.emplace_back(colour_of(*tile.owner->tileset, tile.id), gid.flags());
        return seen;
    }

    TempFolder folder;
    Map map = new_map(Orientation::orthogonal, {40, 4}, {1, 1});
    LayerKey tile_layer = add_layer(map, LayerType::tiles);
    LayerKey object_layer = add_layer(map, LayerType::objects);
};

TEST_F(Tilesets, ASheetNeedsRoomForOneTile) {
    const ImageRef image = must(ImageRef::open(folder.write("a.png", sheet_png({20, 9}))));
    EXPECT_EQ(must(sheet_tileset("a", image, {{4, 3}, 1, 2})).tile_count(), 6);
    EXPECT_THAT(error_of(sheet_tileset("a", image, {{16, 16}})), HasSubstr("no tile of 16 x 16 pixels fits"));
    EXPECT_THAT(error_of(sheet_tileset("a", image, {{0, 16}})), HasSubstr("at least 1 pixel"));
}

TEST_F(Tilesets, AnEqualTilesetIsReusedEvenIfLoadedAgain) {
    const auto with_shape = [&] {
        Tileset tileset = sheet("a.png", {3, 2});
        tileset.edit_tile(1).collision = Layer{.content = ObjectGroup{std::vector<Shared<Object>>{Object{}}}};
        return tileset;
    };
    EXPECT_EQ(must(add_tileset(map, with_shape())), 1U);
    EXPECT_EQ(must(add_tileset(map, with_shape())), 1U);
    EXPECT_EQ(must(add_tileset(map, sheet("a.png", {3, 2}))), 7U);
}

TEST_F(Tilesets, ANewTilesetTakesNoGidThatACellHolds) {
    must(add_tileset(map, sheet("a.png", {2, 2})));
    cells().set({0, 0}, Gid{9});
    EXPECT_EQ(must(add_tileset(map, sheet("b.png", {2, 2}))), 10U);
    cells().set({0, 0}, Gid{Gid::number_mask - 1});
    EXPECT_THAT(error_of(add_tileset(map, sheet("c.png", {2, 2}))), HasSubstr("no room"));
}

TEST_F(Tilesets, RemovingOneTakesItsCellsAndObjectsAndNoOthers) {
    must(add_tileset(map, sheet("a.png", {2, 2})));
    must(add_tileset(map, sheet("b.png", {2, 2}, 1)));
    cells().write({0, 0, 3, 1}, std::array{Gid{4 | Gid::flip_vertical}, Gid{5}, Gid{1}});
    objects() = {Object{.gid = Gid{2}}, Object{.gid = Gid{8}}, Object{}};
    EXPECT_EQ(count_uses(map, 0), 3U);

    remove_tileset(map, 0);
    EXPECT_THAT(cells().read({0, 0, 3, 1}), testing::ElementsAre(Gid{}, Gid{5}, Gid{}));
    EXPECT_EQ(objects().size(), 2U);
    EXPECT_EQ(count_uses(map, 0), 2U);
}

TEST_F(Tilesets, ACollectionGrowsPastTheNextTilesetAndShrinks) {
    must(add_tileset(map, Tileset{.name = "things"}));
    cells().set({0, 0}, Gid{must(add_tileset(map, sheet("b.png", {2, 2}, 1)))});
    const auto before = look();
    const std::array images{sheet("c.png", {3, 1}).image, sheet("d.png", {2, 5}).image};

    must(add_images(map, 0, images));
    EXPECT_EQ(look(), before);
    EXPECT_EQ(map.tilesets[0].tileset->tile_size, (Size{3, 5}));

    cells().set({1, 0}, map.tilesets[0].gid_of(1));
    map.tilesets[0].tileset.edit().edit_tile(0).animation = {{0}, {1}};
    remove_tiles(map, 0, std::array{1});
    EXPECT_EQ(look(), before);
    EXPECT_EQ(map.tilesets[0].tileset->find_tile(0)->animation.size(), 1U);
    EXPECT_THAT(error_of(add_images(map, 1, images)), HasSubstr("not a collection"));
}

TEST_F(Tilesets, TheMapKeepsItsLookWhenAnImageGrows) {
    const Map blank = map;
    for_seeds(25, [&](Random& random) {
        map = blank;
        const Size size{random.between(1, 5), random.between(1, 5)};
        must(add_tileset(map, sheet("before.png", {2, 2}, 1)));
        Tileset growing = sheet("growing.png", size);
        const TileId marked = random.below(growing.tile_count()), shown = random.below(growing.tile_count());
        const Pixel marked_colour = colour_of(growing, marked), shown_colour = colour_of(growing, shown);
        growing.edit_tile(marked).animation = {{shown}};
        growing.wang_sets = {{.tile = shown, .colours = {{.tile = marked}}, .tiles = {{marked, {1}}}}};
        must(add_tileset(map, growing));
        const int gids = static_cast<int>(must(add_tileset(map, sheet("after.png", {2, 2}, 2)))) + 3;
        const auto any_gid = [&] {
            return Gid{random.between(1, gids) | (random.chance(30) ? Gid::flip_diagonal : 0)};
        };
        for (int x = 0; x < 40; ++x)
            cells().set({x, 0}, any_gid());
        objects() = {Object{.gid = any_gid()}, Object{.gid = any_gid()}};
        const auto before = look();

        const Path file =
            folder.write("growing.png", sheet_png({size.width + random.below(4), size.height + random.below(4)}));
        if (random.chance(50)) {
            must(reload_image(map, file));
        } else { // As if the map were opened only now.
            map.tilesets[1].tileset.edit().image.picture = must(Picture::open(file));
            must(follow_resized_sheets(map));
        }

        const Tileset& grown = *map.tilesets[1].tileset;
        EXPECT_EQ(look(), before);
        EXPECT_FALSE(has_resized_sheets(map));
        EXPECT_LE(map.tilesets[1].gid_of(grown.tile_count()).bits, map.tilesets[2].first_gid);
        EXPECT_EQ(colour_of(grown, grown.tiles.begin()->first), marked_colour);
        EXPECT_EQ(colour_of(grown, grown.tiles.begin()->second->animation[0].tile), shown_colour);
        EXPECT_EQ(colour_of(grown, grown.wang_sets[0].tiles.begin()->first), marked_colour);
        EXPECT_EQ(colour_of(grown, grown.wang_sets[0].colours[0].tile), marked_colour);
        EXPECT_EQ(colour_of(grown, grown.wang_sets[0].tile), shown_colour);
    });
}

TEST_F(Tilesets, TilesCutOffKeepTheirCellsAndProperties) {
    Tileset wide = sheet("a.png", {3, 2});
    wide.edit_tile(2).class_name = "wall";
    must(add_tileset(map, wide));
    cells().write({0, 0, 2, 1}, std::array{Gid{3}, Gid{5}});
    const auto before = look();

    const Warnings warnings = must(reload_image(map, folder.write("a.png", sheet_png({2, 2}))));
    EXPECT_THAT(warnings.at(0).cause, HasSubstr("cut off"));
    EXPECT_EQ(resolve(map, cells().at({0, 0})).tile()->class_name, "wall");
    EXPECT_EQ(look()[0].first, 0U);
    EXPECT_EQ(look()[1], before[1]);
}

TEST_F(Tilesets, NewPixelsDoNotCountAsAnEditOfTheTilesetsFile) {
    const Shared<Tileset> tileset = sheet("a.png", {2, 2});
    must(add_tileset(map, MapTileset{.file = FileRef::to(folder / "a.tsx"), .tileset = tileset, .on_disk = tileset}));
    must(reload_image(map, folder.write("a.png", sheet_png({2, 2}, 7))));
    EXPECT_EQ(colour_of(*map.tilesets[0].tileset, 0), 0xFF000007);
    EXPECT_EQ(map.tilesets[0].on_disk, map.tilesets[0].tileset);
}

TEST_F(Tilesets, AHalfWrittenImageChangesNothing) {
    must(add_tileset(map, sheet("a.png", {2, 2})));
    const Map before = map;
    EXPECT_THAT(error_of(reload_image(map, folder.write("a.png", sheet_png({30, 30}).substr(0, 50)))),
                HasSubstr("a.png"));
    EXPECT_EQ(map, before);
}

TEST_F(Tilesets, CellsFollowATilesetThatAnotherProgramWidened) {
    must(add_tileset(map, sheet("a.png", {2, 2})));
    must(add_tileset(map, sheet("b.png", {2, 2}, 1)));
    make_tileset_external(map, 0, folder / "a.tsx");
    cells().write({0, 0, 2, 1}, std::array{Gid{4}, Gid{5}});
    const auto before = look();

    must(reload_tileset(map, 0, folder / "a.tsx", sheet("a.png", {5, 2})));
    EXPECT_EQ(look(), before);
    EXPECT_EQ(map.tilesets[0].on_disk, map.tilesets[0].tileset);
    embed_tileset(map, 0);
    EXPECT_TRUE(map.tilesets[0].file.empty());
}

SheetGrid guess_of(const Path& file) {
    return guess_grid(must(Picture::open(file))->image()->view());
}

TEST(GridGuess, FindsTheTilesOfOurSamples) {
    EXPECT_EQ(guess_of(source_file("samples/canyon/desert.png")), (SheetGrid{{16, 16}}));
    EXPECT_EQ(guess_of(source_file("samples/platformer/mine.png")), (SheetGrid{{16, 16}}));
    EXPECT_EQ(guess_of(source_file("samples/platformer/mesa.png")), (SheetGrid{{64, 64}}));
}

TEST(GridGuess, FindsMarginAndSpacing) {
    for_seeds(20, [](Random& random) {
        const int side = 8 << random.below(3), margin = random.below(3), spacing = random.between(1, 2);
        const auto length = [&](int tiles) { return 2 * margin + tiles * (side + spacing) - spacing; };
        Image image({length(random.between(3, 6)), length(random.between(2, 5))});
        for (int y = margin; y < image.size().height - margin; ++y)
            for (int x = margin; x < image.size().width - margin; ++x)
                if ((x - margin) % (side + spacing) < side && (y - margin) % (side + spacing) < side)
                    image.at({x, y}) = 0xFF000000 | static_cast<Pixel>(random.next());
        EXPECT_EQ(guess_grid(image.view()), (SheetGrid{{side, side}, margin, spacing}));
    });
}

TEST(GridGuess, ReadsTheFileNameAndKnowsMagenta) {
    const Image image({96, 48}, 0xFFFF00FF);
    EXPECT_EQ(guess_grid(image.view(), "box2_12x24.png").tile_size, (Size{12, 24}));
    EXPECT_EQ(guess_transparent_colour(image.view()), rgb(0xFF00FF));
    EXPECT_EQ(guess_transparent_colour(Image({8, 8}, 0xFF102030).view()), std::nullopt);
}

} // namespace
} // namespace gulch::test
