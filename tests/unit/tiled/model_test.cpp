#include "core/formats/tiled/names.hpp"
#include "tests/support/property.hpp"
#include "tests/unit/tiled/fixture.hpp"

#include <array>

namespace gulch::test {
namespace {

// Maps with every field of the model set at random.
class Maker {
public:
    // JSON does not name the types of a class value's members.
    Maker(Random& random, const Path& folder, bool for_json) : random_(random), folder_(folder), for_json_(for_json) {}

    Map map() {
        Map map{.orientation = any<Orientation>(),
                .render_order = any<RenderOrder>(),
                .size = {random_.between(1, 70), random_.between(1, 40)},
                .tile_size = {random_.between(1, 64), random_.between(1, 64)},
                .infinite = flag(),
                .hex_side = random_.below(3),
                .stagger_axis = any<StaggerAxis>(),
                .stagger_index = any<StaggerIndex>(),
                .skew = {random_.below(2), -random_.below(2)},
                .parallax_origin = point(),
                .background = maybe_colour(),
                .class_name = text(),
                .next_layer_id = 100,
                .next_object_id = 200,
                .properties = properties()};
        map.tilesets = {{.first_gid = 1, .tileset = tileset(false)},
                        {.first_gid = 5'000'000, .tileset = tileset(true)}};
        map.layers = layers(map, 0);
        return map;
    }

private:
    bool flag() { return random_.chance(50); }
    double real() { return flag() ? random_.below(3) : (random_.fraction() - 0.5) * 1000; }
    PointF point() { return {real(), real()}; }
    Colour colour() { return rgb(random_.below(1 << 24), flag() ? 255 : 128); }
    std::optional<Colour> maybe_colour() { return flag() ? std::optional(colour()) : std::nullopt; }
    Gid gid() {
        const auto number = static_cast<std::uint32_t>(flag() ? random_.between(1, 16) : 1 << random_.below(28));
        return {(random_.chance(20) ? static_cast<std::uint32_t>(random_.below(16)) << 28 : 0) | number};
    }
    template <class Enum>
    Enum any() {
        return static_cast<Enum>(random_.below(static_cast<int>(tiled_names(Enum{}).size())));
    }

    std::string text() {
        constexpr std::array<std::string_view, 12> parts{"a",  " ", "\n",  "\t",  "<b>", "&amp;",
                                                         "\"", "'", "\\/", "é🌵", "]]>", "\r"};
        std::string result;
        for (int count = random_.below(4); count > 0; --count)
            result += parts[random_.below(parts.size())];
        return result;
    }

    Property property(std::string name, int depth, bool is_member) {
        using enum PropertyType;
        Property result{.name = std::move(name), .type = any<PropertyType>()};
        const bool untyped = is_member && for_json_;
        if (untyped && (result.type == colour || result.type == file || result.type == object)) result.type = string;
        if (!untyped && flag()) result.custom_type.edit() = "Custom";
        switch (result.type) {
        case string: result.value = text(); break;
        case integer:
        case object: result.value = std::to_string(random_.between(-5, 500)); break;
        case real: result.value = "-2.5"; break;
        case boolean: result.value = flag() ? "true" : "false"; break;
        case colour: result.value = flag() ? "#80ff0000" : ""; break;
        case file: result.file = FileRef::parse(flag() ? "../a b/é.txt" : "", folder_); break;
        case members: result.children = properties(depth + 1); break;
        case list:
            for (int count = depth < 2 ? random_.below(3) : 0; count > 0; --count)
                result.children.edit().push_back(property("", depth + 1, false));
        }
        return result;
    }

    Properties properties(int depth = 0) {
        Properties list;
        for (int count = depth < 3 ? random_.below(3) : 0; std::ssize(list) < count;)
            list.push_back(property(std::to_string(list.size()) + text(), depth, depth > 0));
        return list;
    }

    ImageRef image() {
        ImageRef result{.declared_size = {32, 32}, .transparent = flag() ? std::optional(rgb(0xFF00FF)) : std::nullopt};
        result.file = FileRef::parse("absent.png", folder_);
        return result;
    }

    Object object() {
        Object result{.id = random_.below(5),
                      .name = text(),
                      .class_name = text(),
                      .position = point(),
                      .size = {real(), real()},
                      .rotation = real(),
                      .opacity = real(),
                      .visible = flag(),
                      .gid = flag() ? gid() : Gid{},
                      .shape = any<Shape>(),
                      .properties = properties()};
        // JSON gives a tile object that has no size its tile's.
        if (!result.gid.empty()) result.size = {result.size.width + 0.125, result.size.height + 0.125};
        if (result.shape == Shape::polygon || result.shape == Shape::polyline)
            result.points = {point(), point(), point()};
        if (result.shape == Shape::text)
            result.text = Text{text(),
                               text(),
                               random_.between(15, 17),
                               colour(),
                               flag(),
                               flag(),
                               flag(),
                               flag(),
                               flag(),
                               flag(),
                               any<HorizontalAlign>(),
                               any<VerticalAlign>()};
        return result;
    }

    ObjectGroup objects() {
        ObjectGroup group{.colour = maybe_colour(), .draw_order = any<DrawOrder>()};
        for (int count = random_.below(4); count > 0; --count)
            group.objects.edit().emplace_back(object());
        return group;
    }

    TileLayer tiles(const Map& map) {
        TileLayer result{.encoding = any<Encoding>()};
        if (for_json_ && result.encoding == Encoding::xml) result.encoding = Encoding::csv;
        for (int count = random_.below(300); count > 0; --count)
            result.cells.set(Point{random_.below(map.size.width), random_.below(map.size.height)} -
                                 Point{20, 9} * map.infinite,
                             gid());
        return result;
    }

    std::vector<Layer> layers(const Map& map, int depth) {
        std::vector<Layer> list;
        for (int count = depth < 2 ? random_.below(5) : 0; count > 0; --count) {
            Layer& layer = list.emplace_back(Layer{.id = random_.below(9),
                                                   .name = text(),
                                                   .class_name = text(),
                                                   .visible = flag(),
                                                   .locked = flag(),
                                                   .opacity = real(),
                                                   .tint = maybe_colour(),
                                                   .offset = point(),
                                                   .parallax = point(),
                                                   .blend = any<BlendMode>(),
                                                   .properties = properties()});
            switch (random_.below(4)) {
            case 0: layer.content = tiles(map); break;
            case 1: layer.content = objects(); break;
            case 2: layer.content = ImageLayer{flag() ? image() : ImageRef{}, flag(), flag()}; break;
            default: layer.content = GroupLayer{layers(map, depth + 1)};
            }
        }
        return list;
    }

    Tileset tileset(bool collection) {
        Tileset result{.name = text(),
                       .class_name = text(),
                       .tile_size = {8, 9},
                       .spacing = random_.below(2),
                       .margin = random_.below(2),
                       .declared_tile_count = 7,
                       .declared_columns = random_.below(3),
                       .tile_offset = {-random_.below(2), random_.below(2)},
                       .object_alignment = any<Alignment>(),
                       .render_at_grid_size = flag(),
                       .preserve_aspect = flag(),
                       .transformations = {flag(), flag(), flag(), flag()},
                       .image = collection ? ImageRef{} : image(),
                       .properties = properties()};
        for (int count = random_.below(3); count > 0; --count) {
            Tile tile{.class_name = "c" + text(), .probability = real(), .properties = properties()};
            if (collection) tile.image = image();
            if (collection && flag()) tile.image_part = Rect{0, 2, 3, 4};
            if (flag()) tile.collision = Layer{.content = objects()};
            if (flag()) tile.animation = {{0, 50}, {2, 0}};
            result.tiles[random_.below(9)] = tile;
        }
        if (flag())
            result.wang_sets.push_back({text(),
                                        text(),
                                        any<WangType>(),
                                        random_.between(-1, 1),
                                        {{text(), text(), colour(), random_.between(-1, 1), real(), properties()}},
                                        {{random_.below(9), {0, 1, 0, 1, 1, 0, 0, 1}}},
                                        properties()});
        return result;
    }

    Random& random_;
    Path folder_;
    bool for_json_;
};

// Calls visit on each layer and object, those of collision shapes too.
void for_each_node(Map& map, const auto& visit) {
    std::vector<Layer*> layers = all_layers(map);
    for (MapTileset& entry : map.tilesets)
        for (auto& [id, tile] : entry.tileset.edit().tiles)
            if (tile->collision) layers.push_back(&*tile.edit().collision);
    for (Layer* layer : layers) {
        visit(*layer);
        if (layer->objects())
            for (Shared<Object>& object : layer->objects()->objects.edit())
                visit(object.edit());
    }
}

Map without_keys(Map map) {
    for_each_node(map, [](auto& node) { node.key = {}; });
    return map;
}

// As if `map` had been made by editing `other`, or by copying from it.
Map with_origins_of(Map map, Map other) {
    std::vector<Origin> origins;
    std::vector<Origin> data;
    for_each_node(other, [&](auto& node) { origins.push_back(node.origin); });
    for (const Layer* layer : all_layers(other))
        if (layer->tiles()) data.push_back(layer->tiles()->data_origin);
    std::size_t next = 0;
    for_each_node(map,
                  [&](auto& node) { node.origin = origins.empty() ? Origin{} : origins[next++ % origins.size()]; });
    for (Layer* layer : all_layers(map))
        if (layer->tiles() && !data.empty()) layer->tiles()->data_origin = data[next++ % data.size()];
    map.origin = other.origin;
    for (std::size_t index = 0; index < std::min(map.properties.size(), other.properties.size()); ++index)
        map.properties[index].origin = other.properties[index].origin;
    map.tilesets[0].tileset.edit().origin = other.tilesets[0].tileset->origin;
    return map;
}

class Model : public TiledFiles {
protected:
    std::string written(const Map& map, bool json) const { return json ? as_tmj(map) : as_tmx(map); }
};

TEST_F(Model, EveryFieldIsWrittenAndReadBack) {
    for_seeds(150, [&](Random& random) {
        const bool json = random.chance(50);
        const Map map = Maker(random, folder.path(), json).map();
        const std::string text = written(map, json);
        const Map back = read(text);
        EXPECT_TRUE(without_keys(back) == without_keys(map)) << text;
        EXPECT_EQ(written(back, json), text);
    });
}

TEST_F(Model, EveryFieldIsWrittenOverWhatWasRead) {
    for_seeds(150, [&](Random& random) {
        const bool from_json = random.chance(30), to_json = random.chance(30);
        const Map before = read(written(Maker(random, folder.path(), from_json).map(), from_json));
        const Map map = with_origins_of(Maker(random, folder.path(), to_json).map(), before);
        const std::string text = written(map, to_json);
        EXPECT_TRUE(without_keys(read(text)) == without_keys(map)) << text;
    });
}

TEST_F(Model, LargeLayersInEveryEncoding) {
    Map map = read(with_data("<data encoding=\"csv\">1,2,3,4,5,6</data>"));
    map.size = {701, 203};
    Random random(1);
    std::vector<Gid> gids(static_cast<std::size_t>(area(map.size)));
    for (Gid& gid : gids)
        gid.bits = static_cast<std::uint32_t>(random.next()) >> random.below(32);
    cells(map).write(Rect::at({}, map.size), gids);
    for (const Encoding encoding : {Encoding::csv, Encoding::base64, Encoding::zlib, Encoding::gzip, Encoding::zstd}) {
        Map from_xml = read(as_tmx(map, {.encoding = encoding})), from_json = read(as_tmj(map, {.encoding = encoding}));
        EXPECT_EQ(from_xml.layers[0].tiles()->encoding, encoding);
        EXPECT_TRUE(cells(from_xml) == cells(map) && cells(from_json) == cells(map));
    }
}

TEST_F(Model, ANewMapIsLaidOutAsTiledWould) {
    Map map{.size = {2, 1}, .tile_size = {8, 8}};
    map.tilesets.push_back(
        {.tileset = Tileset{.name = "s", .tile_size = {8, 8}, .image = must(ImageRef::open(folder / "sheet.png"))}});
    map.layers.push_back({.id = 4, .name = "Ground", .offset = {0, 1.5}});
    set_property(map.properties, "note", "two\nlines");
    EXPECT_EQ(as_tmx(map), R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.10.2" orientation="orthogonal" renderorder="right-down" width="2" height="1" )"
                           R"(tilewidth="8" tileheight="8" infinite="0" nextlayerid="5" nextobjectid="1">
 <properties>
  <property name="note">two
lines</property>
 </properties>
 <tileset firstgid="1" name="s" tilewidth="8" tileheight="8" tilecount="16" columns="4">
  <image source="sheet.png" width="32" height="32"/>
 </tileset>
 <layer id="4" name="Ground" width="2" height="1" offsetx="0" offsety="1.5">
  <data encoding="csv">
0,0
</data>
 </layer>
</map>
)");
}

TEST_F(Model, APictureWithoutAFileIsEmbedded) {
    Map map = read(tmx(""));
    const Image image({3, 2}, 0xFF102030);
    map.layers.push_back({.content = ImageLayer{.image = {.picture = Picture::from_image(image)}}});
    for (const bool json : {false, true}) {
        const Map back = read(written(map, json));
        EXPECT_TRUE(must(back.layers[0].image()->image.picture->image()) == image);
        EXPECT_EQ(written(back, json), written(map, json));
    }
}

} // namespace
} // namespace gulch::test
