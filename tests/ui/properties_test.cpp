#include "core/base/files.hpp"
#include "tests/ui/driver.hpp"

namespace gulch::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view yard_with_properties = R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="desert" tilewidth="16" tileheight="16">
  <image source="desert.png"/>
  <tile id="0">
   <properties>
    <property name="weight" type="int" value="5"/>
   </properties>
  </tile>
 </tileset>
 <imagelayer id="1" name="Sky"/>
 <objectgroup id="2" name="Things">
  <object id="1" name="Crate" gid="1" x="0" y="16" width="16" height="16"/>
  <object id="2" name="Sign" x="20" y="4" width="8" height="8">
   <text>Hello</text>
  </object>
 </objectgroup>
</map>
)";

class PropertyPanel : public testing::Test {
protected:
    PropertyPanel() {
        ui.folder.copy_from(source_file("samples/canyon"));
        ui.open(ui.folder.write("yard.tmx", yard_with_properties));
        ui.menu({"Map", "Map properties"});
    }

    const Object& object(std::size_t index) { return *ui.map().layers[1].objects()->objects->at(index); }
    const Property& property(std::size_t index = 0) { return ui.map().properties.at(index); }

    void pick_objects(std::initializer_list<std::size_t> indices) {
        ui.document().picked.objects.clear();
        for (const std::size_t index : indices)
            ui.document().picked.objects.push_back(object(index).key);
        ui.click("Object properties");
    }

    void enter(std::string_view field, std::string_view text) {
        ui.fill_in(field, text);
        ui.press("Enter");
    }

    void add(std::string_view name, std::string_view type, std::string_view button = "Add property") {
        ui.click(button);
        if (!name.empty()) ui.type(name);
        ui.click("Property type");
        ui.click(type);
        ui.click("Add");
    }

    Driver ui{{1440, 1300}};
};

TEST_F(PropertyPanel, TheValueOfANewPropertyIsTypedStraightAway) {
    for (const auto& [name, type, value] : {std::array{"a", "Text", "bread"},
                                            {"b", "Whole number", "12"},
                                            {"c", "Colour", "#ff102030"},
                                            {"gulch.mode", "Text", "canyon"}}) {
        add(name, type);
        ui.type(value);
        ui.press("Enter");
        EXPECT_EQ(ui.map().properties.back().value, value);
    }
}

TEST_F(PropertyPanel, KeysThatComeBeforeTheNewFieldIsReadyAreNoShortcuts) {
    ui.click("Add property");
    ui.type("loot");
    ui.hold(ImGuiKey_Enter, true);
    ImGui::GetIO().AddKeyEvent(ImGuiKey_Enter, false);
    for (const char letter : std::string_view("key")) {
        const auto key = static_cast<ImGuiKey>(ImGuiKey_A + (letter - 'a'));
        ImGui::GetIO().AddInputCharacter(letter);
        ui.hold(key, true);
        ImGui::GetIO().AddKeyEvent(key, false);
    }
    ui.settle();
    EXPECT_EQ(property().value, "key");
    EXPECT_FALSE(ui.editor().settings.flag("view.kinds"));
}

TEST_F(PropertyPanel, TypingInAFieldIsOneStepAndOneChangeInTheFile) {
    enter("Background", "#102030");
    EXPECT_EQ(ui.document().history().position(), 1U);
    ui.press("Ctrl+S");
    std::string expected(yard_with_properties);
    expected.insert(expected.find(">\n <tileset"), " backgroundcolor=\"#102030\"");
    EXPECT_EQ(ui.folder.read("yard.tmx"), expected);
    ui.press("Ctrl+Z");
    EXPECT_FALSE(ui.map().background);
}

TEST_F(PropertyPanel, EachTypeHasItsOwnInput) {
    add("a", "Text");
    ui.fill_in("a", "100%##");
    ui.press("Ctrl+Enter");
    ui.type("more");
    add("b", "Whole number");
    enter("b", "12");
    enter("b", "x");
    add("c", "Number");
    enter("c", "0,25");
    add("d", "Yes or no");
    ui.click("d");
    add("e", "Colour");
    enter("e", "ff8800");
    add("f", "Object");
    ui.click("f");
    ui.click("2  Sign");
    add("g", "File");
    ui.click("Choose a file for g");
    ui.choose_file(ui.folder / "desert.png");

    std::vector<std::string> values;
    for (const Property& added : ui.map().properties)
        values.push_back(added.value);
    EXPECT_THAT(values, testing::ElementsAre("100%##\nmore", "12", "0.25", "true", "#ffff8800", "2", ""));
    EXPECT_EQ(property(6).file->path, ui.folder / "desert.png");
}

TEST_F(PropertyPanel, RenameChangeTypeAndRemove) {
    add("lives", "Text");
    enter("lives", "2.6");
    add("taken", "Text");
    ui.click("More for lives");
    ui.click("Rename...");
    ui.type("taken");
    EXPECT_FALSE(ui.find("Rename").enabled);
    enter("Property name", "hearts");
    ui.click("More for hearts");
    ui.click("Change type");
    ui.click("Whole number");
    EXPECT_EQ(property(), (Property{.name = "hearts", .type = PropertyType::integer, .value = "3"}));
    ui.click("More for hearts");
    ui.click("Remove");
    EXPECT_EQ(ui.map().properties.size(), 1U);
}

TEST_F(PropertyPanel, ListsAndClassesNest) {
    add("drops", "List");
    add("", "Whole number", "Add to drops");
    add("", "Class", "Add to drops");
    add("chance", "Number", "Add to drops.2");
    enter("drops.2.chance", "0.5");
    ui.click("More for drops.2");
    ui.click("Move up");
    EXPECT_EQ(property().children->at(0).children->at(0).value, "0.5");
    EXPECT_EQ(property().children->at(1).type, PropertyType::integer);
    ui.click("drops");
    EXPECT_FALSE(ui.has("drops.1.chance"));
}

TEST_F(PropertyPanel, AnInheritedValueIsShownOverriddenAndRestored) {
    pick_objects({0});
    EXPECT_TRUE(ui.has("From the tile"));
    enter("weight", "9");
    EXPECT_EQ(object(0).properties.at(0).value, "9");
    EXPECT_EQ(ui.map().tilesets[0].tileset->find_tile(0)->properties.at(0).value, "5");
    ui.click("More for weight");
    ui.click("Use the tile's value");
    EXPECT_TRUE(object(0).properties.empty());
}

TEST_F(PropertyPanel, AChangeGoesToAllPickedObjectsAndOnlyToThatField) {
    pick_objects({0, 1});
    EXPECT_TRUE(ui.has("Position ≠"));
    enter("Position y", "7");
    add("gulch.kind", "Text");
    ui.click("gulch.kind");
    ui.click("hazard");
    EXPECT_EQ(object(0).position, (PointF{0, 7}));
    EXPECT_EQ(object(1).position, (PointF{20, 7}));
    EXPECT_EQ(object(1).properties.at(0).value, "hazard");

    pick_objects({1});
    enter("Words", "Keep out");
    EXPECT_EQ(object(1).text->content, "Keep out");
}

TEST_F(PropertyPanel, LayersTilesetsAndTiles) {
    ui.document().picked.choose_layer(ui.map().layers[0].key);
    ui.click("Layer properties");
    enter("Parallax x", "0.5");
    ui.click("Image");
    ui.choose_file(ui.folder / "desert.png");
    EXPECT_EQ(ui.map().layers[0].parallax, (PointF{0.5, 1}));
    EXPECT_TRUE(ui.map().layers[0].image()->image.picture);

    ui.click("Tileset properties");
    const int count = ui.map().tilesets[0].tileset->tile_count();
    ui.click("Grid");
    ui.fill_in("Tile width", "8");
    ui.click("Apply");
    EXPECT_EQ(ui.map().tilesets[0].tileset->tile_count(), 2 * count);

    ui.document().picked.tiles = {0, 3};
    ui.click("Tile properties");
    enter("Probability", "0.1");
    EXPECT_EQ(ui.map().tilesets[0].tileset->find_tile(3)->probability, 0.1);
}

TEST(LongProperties, AValueThatGrowsPastThePanelsEdgeKeepsTheKeyboardAndStaysInSight) {
    Driver ui({1280, 560});
    ui.folder.copy_from(source_file("samples/canyon"));
    ui.open(ui.folder.write("yard.tmx", yard_with_properties));
    ui.menu({"Map", "Map properties"});
    ui.move_to(ui.centre_of("Class"));
    ui.wheel(-30);
    ui.click("Add property");
    ui.type("story");
    ui.press("Enter");
    std::string typed;
    for (int count = 0; count < 100; ++count) {
        const std::string letter = count % 5 == 4 ? " " : "e";
        typed += letter;
        ImGui::GetIO().AddInputCharactersUTF8(letter.c_str());
        ui.frames(1);
    }
    ui.settle();
    EXPECT_EQ(ui.map().properties.at(0).value, typed);
    EXPECT_GT(ui.find("story").max.y - ui.find("story").min.y, 3 * ImGui::GetTextLineHeight());

    ui.move_to({ui.find("story").min.x + 2, ui.find("story").min.y - 12});
    ui.wheel(30);
    ui.press("Ctrl+Shift+D");
    EXPECT_EQ(ui.map().layers.size(), 2U) << "out of sight, it still has the keyboard";
    ui.type("!");
    EXPECT_EQ(ui.map().properties.at(0).value, typed + "!");
}

TEST_F(PropertyPanel, AnObjectOnAHiddenLayerIsReadAndOneClickLetsItBeEdited) {
    ui.open(ui.folder.write("cellar.tmx",
                            R"(<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
        <group name="Logic" visible="0"><objectgroup name="Doors" locked="1"><object id="1" name="Hatch">
         <properties><property name="leads to" value="attic"/></properties>
        </object></objectgroup></group></map>)"));
    ui.press("Ctrl+F");
    ui.click("object Hatch");
    ui.click("leads to");
    ui.type("x");
    EXPECT_FALSE(ui.document().dirty());
    ui.click("Show and unlock the layer to edit");
    enter("leads to", "roof");
    EXPECT_EQ(placed_layers(ui.map()).back().layer->objects()->objects->at(0)->properties.at(0).value, "roof");
}

TEST_F(PropertyPanel, ATilesetThatIsOpenedAloneHasOnlyItsOwnPages) {
    ui.open(ui.folder.write("alone.tsx", R"(<tileset name="alone" tilewidth="16" tileheight="16">
                                             <image source="desert.png"/></tileset>)"));
    ui.click("Properties tab");
    for (const char* page : {"Map properties", "Layer properties", "Object properties"})
        EXPECT_FALSE(ui.has(page)) << page;
    ui.click("Tile properties");
    EXPECT_EQ(ui.document().picked.focus, app::Focus::tiles);
}

TEST(MissingFiles, TheBannerNamesTheFileAndLocatesIt) {
    Driver ui;
    ui.folder.write("art/desert.png", must(read_file(source_file("samples/canyon/desert.png"))));
    ui.open(ui.folder.write("yard.tmx", yard_with_properties));
    EXPECT_TRUE(ui.shows("Cannot open desert.png"));
    ui.click("Locate...", 0);
    ui.choose_file(ui.folder / "art/desert.png");
    EXPECT_FALSE(ui.shows("Cannot open"));
    ui.press("Ctrl+S");
    EXPECT_THAT(ui.folder.read("yard.tmx"), HasSubstr("source=\"art/desert.png\""));
}

} // namespace
} // namespace gulch::test
