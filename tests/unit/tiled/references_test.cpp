#include "core/formats/tiled/dependencies.hpp"
#include "tests/unit/tiled/fixture.hpp"

#include <algorithm>
#include <filesystem>

namespace gulch::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class References : public TiledFiles {
protected:
    static constexpr std::string_view layer =
        " <layer name=\"Ground\" width=\"3\" height=\"2\">\n  <data encoding=\"csv\">1,2,3,4,5,6</data>\n </layer>\n";

    static std::string using_tileset(const std::string& source) {
        return tmx(" <tileset firstgid=\"1\" source=\"" + source + "\"/>\n" + std::string(layer));
    }

    static std::vector<std::string> missing(const Map& map) {
        std::vector<std::string> names;
        for (const Dependency& dependency : dependencies_of(map))
            if (dependency.missing) names.push_back(to_utf8(Path(dependency.shown_name()).filename()));
        return names;
    }

    void write_crate_template(const Path& place = "") const {
        folder.write(place / "art/sheet.png", png());
        folder.write(place / "art/sheet.tsx", tsx());
        folder.write(place / "crate.tx", R"(<template>
 <tileset firstgid="10" source="art/sheet.tsx"/>
 <object name="Crate" gid="2147483660" width="8" height="8" rotation="45">
  <properties><property name="weight" type="int" value="3"/></properties>
 </object>
</template>)");
    }
};

TEST_F(References, StillResolveFromAnotherFolder) {
    write_crate_template();
    const Map map = read(tmx(R"( <editorsettings>
  <export target="out/map.lua" format="lua"/>
 </editorsettings>
 <properties>
  <property name="music" type="file" value="sound/café theme.ogg"/>
 </properties>
 <tileset firstgid="1" source="art\sheet.tsx"/>
 <imagelayer name="Sky">
  <image source="sheet.png"/>
 </imagelayer>
 <objectgroup>
  <object template="crate.tx" x="0" y="0"/>
 </objectgroup>
)"));
    EXPECT_THAT(as_tmx(map), HasSubstr("art\\sheet.tsx"));
    std::filesystem::create_directory(folder / "deep");
    for (const Path name : {"deep/map.tmx", "deep/map.tmj"}) {
        must(save_map(map, folder / name));
        const LoadedMap moved = must(load_map(folder / name));
        EXPECT_THAT(moved.warnings, IsEmpty());
        EXPECT_EQ(moved.map.properties.at(0).file->path, folder / "sound/café theme.ogg");
        EXPECT_EQ(dependencies_of(moved.map).size(), 4U);
    }
    EXPECT_THAT(folder.read("deep/map.tmx"), HasSubstr("target=\"../out/map.lua\""));
}

TEST_F(References, ExportsNameTheRealFileAndASaveKeepsWhatWasWritten) {
    folder.write("Décor/Sheet.PNG", png());
    for (const char* written : {"Décor\\Sheet.PNG", "DÉCOR/sheet.png", "décor\\sheet.png"}) {
        const std::string text = swapped(with_data("<data encoding=\"csv\">1,2,3,4,5,6</data>"), "sheet.png", written);
        const Map map = read(text);
        const ImageRef& image = map.tilesets[0].tileset->image;
        EXPECT_NE(image.picture, nullptr);
        EXPECT_EQ(image.file.path, folder / "Décor/Sheet.PNG");
        EXPECT_EQ(image.file.text_from(folder.path()), "Décor/Sheet.PNG");
        EXPECT_THAT(as_tmj(map), HasSubstr("\"Décor\\/Sheet.PNG\""));
        EXPECT_EQ(as_tmx(map), text);
        EXPECT_EQ(warnings(text).contains("is really named \"Décor/Sheet.PNG\""), !text.contains("Sheet.PNG"));
    }
}

TEST_F(References, LetterCaseIsNotGuessedBetweenTwoFiles) {
    folder.write("Sheet.tsx", tsx());
    EXPECT_THAT(missing(read(using_tileset("sheet.tsx"))), IsEmpty());
    folder.write("SHEET.tsx", tsx());
    EXPECT_THAT(missing(read(using_tileset("sheet.tsx"))), ElementsAre("sheet.tsx"));
    EXPECT_EQ(warnings(using_tileset("SHEET.tsx")), "");
}

TEST_F(References, TheAutoMappingTilesetIsBuiltInAndEmbeddedOnceEdited) {
    const std::string text = swapped(using_tileset(":/automap-tiles.tsx"), "5,6", "5,0");
    EXPECT_EQ(warnings(text), "");
    Map map = read(text);
    std::vector<std::string> matches;
    for (const auto& [id, tile] : map.tilesets[0].tileset->tiles)
        matches.push_back(tile->properties.at(0).value);
    EXPECT_THAT(matches, ElementsAre("Negate", "Ignore", "NonEmpty", "Empty", "Other"));
    EXPECT_EQ(map.tilesets[0].tileset->tile_count(), 5);
    EXPECT_EQ(as_tmx(map), text);

    map.tilesets[0].tileset.edit().edit_tile(0).class_name = "mine";
    EXPECT_EQ(read(as_tmx(map)).tilesets[0].tileset->find_tile(0)->class_name, "mine");
}

TEST_F(References, AnExternalTilesetIsWrittenOnlyIfEdited) {
    folder.write("sheet.tsx", tsx(" <tile id=\"9\" type=\"b\"/>\n <tile id=\"2\" type=\"a\"/>\n"));
    Map map = read(using_tileset("sheet.tsx"));
    map.tilesets[0].tileset.edit().image.picture = must(Picture::open(folder / "sheet.png"));
    EXPECT_EQ(must(write_tmx(map, folder / "map.tmx")).files.size(), 1U);

    map.tilesets[0].tileset.edit().edit_tile(2).probability = 0.5;
    must(save_map(map, folder / "map.tmx"));
    EXPECT_EQ(folder.read("sheet.tsx"),
              tsx(" <tile id=\"9\" type=\"b\"/>\n <tile id=\"2\" type=\"a\" probability=\"0.5\"/>\n"));
    EXPECT_EQ(folder.read("map.tmx"), using_tileset("sheet.tsx"));
}

TEST_F(References, ATilesetMovesOutOfItsMapAndBack) {
    const std::string embedded = tmx(std::string(sheet) + std::string(layer));
    Map map = read(embedded);
    map.tilesets[0].file = FileRef::to(folder / "sheet.tsj");
    must(save_map(map, folder / "map.tmx"));
    EXPECT_EQ(folder.read("map.tmx"), using_tileset("sheet.tsj"));
    EXPECT_THAT(folder.read("sheet.tsj"), HasSubstr("\"type\":\"tileset\""));

    map = must(load_map(folder / "map.tmx")).map;
    map.tilesets[0].file = {};
    EXPECT_EQ(as_tmx(map), embedded);
}

TEST_F(References, MissingFilesWarnAndNothingIsLost) {
    const std::string text =
        tmx(" <tileset firstgid=\"1\" source=\"gone.tsx\"/>\n" + std::string(layer) + R"( <imagelayer>
  <image source="C:\art\sky.png" width="4" height="4"/>
 </imagelayer>
 <objectgroup>
  <object id="1" template="gone.tx" name="" x="1" y="2" width="5" rotation="0"/>
 </objectgroup>
)");
    EXPECT_THAT(warnings(text), HasSubstr("map.tmx:3: the tileset \"gone.tsx\" is missing"));
    EXPECT_THAT(missing(read(text)), ElementsAre("gone.tsx", "C:\\art\\sky.png", "gone.tx"));
    EXPECT_EQ(as_tmx(read(text)), text);
}

TEST_F(References, AnInstanceTakesWhatItDoesNotState) {
    write_crate_template();
    const std::string text = with_objects(R"(  <object id="1" template="crate.tx" x="1" y="2"/>
  <object id="2" template="crate.tx" name="Big" gid="5" x="0" y="0" width="16" height="8" rotation="0"/>
)");
    Map map = read(text);
    EXPECT_EQ(object(map).name, "Crate");
    EXPECT_EQ(object(map).gid, Gid{Gid::flip_horizontal | 19});
    EXPECT_EQ(effective_properties(map, object(map)).at(0).value, "3");
    EXPECT_EQ(object(map, 1).gid, Gid{5});
    EXPECT_EQ(object(map, 1).rotation, 0);
    EXPECT_EQ(as_tmx(map), text);

    object(map).rotation = 0;
    object(map).size.width = 9;
    EXPECT_EQ(as_tmx(map), swapped(text, "y=\"2\"", "y=\"2\" width=\"9\" height=\"8\" rotation=\"0\""));
    object(map, 1).gid = Gid{17};
    EXPECT_THAT(as_tmx(map), HasSubstr("<tileset firstgid=\"17\" source=\"art/sheet.tsx\"/>"));
}

TEST_F(References, AnInstanceThatItsTemplateCannotExpressIsDetached) {
    write_crate_template();
    Map map = read(with_objects("  <object id=\"1\" template=\"crate.tx\" x=\"1\" y=\"2\"/>\n"));
    object(map).name = "";
    Map back = read(as_tmx(map));
    EXPECT_EQ(object(back).name, "");
    EXPECT_EQ(object(back).gid, object(map).gid);
    EXPECT_EQ(object(back).properties.at(0).name, "weight");
}

TEST_F(References, LocatingOneFileFindsItsNeighbours) {
    write_crate_template("moved");
    folder.write("moved/sky.png", png());
    const Map map = read(tmx(R"( <tileset firstgid="1" source="old/art/sheet.tsx"/>
 <objectgroup>
  <object id="1" template="old/crate.tx" x="1" y="2" rotation="0"/>
 </objectgroup>
 <imagelayer><image source="old/sky.png"/></imagelayer>
 <imagelayer><image source="old/lost.png"/></imagelayer>
)"));
    Map found = must(locate_file(map, dependencies_of(map).at(0), folder / "moved/art/sheet.tsx")).map;
    EXPECT_THAT(missing(found), ElementsAre("lost.png"));
    EXPECT_EQ(object(found).gid, Gid{Gid::flip_horizontal | 3});
    EXPECT_EQ(object(found).rotation, 0);
    EXPECT_THAT(as_tmx(found),
                HasSubstr("<object id=\"1\" template=\"moved/crate.tx\" x=\"1\" y=\"2\" rotation=\"0\"/>"));
    EXPECT_THAT(as_tmx(found), Not(HasSubstr("old/art")));
}

TEST_F(References, LocatingTheWrongKindOfFileIsAnError) {
    const Map map = read(using_tileset("gone.tsx"));
    EXPECT_THAT(error_of(locate_file(map, dependencies_of(map).at(0), folder / "sheet.png")),
                HasSubstr("not a Tiled tileset"));
}

} // namespace
} // namespace gulch::test
