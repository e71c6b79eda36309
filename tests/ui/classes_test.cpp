#include "core/edit/custom_types.hpp"
#include "core/formats/tiled/project_file.hpp"
#include "tests/ui/driver.hpp"

namespace gulch::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view project_with_classes = R"({"folders": ["."], "commands": ["kept"],
"properties": [{"name": "gulch.kinds", "type": "string", "value": "class:Bat=hazard"},
               {"name": "gulch.gravity", "type": "float", "value": 0.5}],
"propertyTypes": [
 {"id": 1, "name": "Bat", "type": "class", "color": "#ff102030", "useAs": ["object", "tile"], "members": [
   {"name": "body", "type": "class", "propertyType": "Body", "value": {}},
   {"name": "speed", "type": "int", "value": 4}]},
 {"id": 2, "name": "Body", "type": "class", "useAs": ["property"], "members": [
   {"name": "hits", "type": "int", "propertyType": "Side", "value": 0},
   {"name": "mass", "type": "float", "value": 1.5}]},
 {"id": 3, "name": "Side", "type": "enum", "storageType": "int", "valuesAsFlags": true, "values": ["Up", "Down", "Left"]}
]})";

constexpr std::string_view cave = R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
 <objectgroup id="1" name="Things">
  <object id="1" type="Bat" x="0" y="0" width="16" height="16"/>
  <object id="2" x="32" y="0" width="16" height="16"/>
 </objectgroup>
</map>
)";

// JSON does not name the types of members.
constexpr std::string_view closed = R"({"type": "map", "orientation": "orthogonal", "width": 1, "height": 1,
"tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "objects": [{"id": 1, "type": "Bat", "properties": [
 {"name": "body", "type": "class", "propertytype": "Body", "value": {"hits": 4}},
 {"name": "speed", "type": "int", "value": 9}]}]}]})";

class Classes : public testing::Test {
protected:
    Classes() {
        ui.folder.write("game.tiled-project", project_with_classes);
        ui.folder.write("closed.tmj", closed);
        ui.folder.write("bat.tx", "<template><object type=\"Bat\"/></template>");
        ui.folder.write("art.tsx",
                        R"(<tileset name="a" tilewidth="8" tileheight="8"><tile id="0" type="Bat"/></tileset>)");
        ui.open(ui.folder.write("cave.tmx", cave));
    }

    const Object& object(std::size_t index) { return *ui.map().layers[0].objects()->objects->at(index); }
    const Project& project() { return *ui.map().home.project; }
    void pick(std::size_t index) {
        ui.document().picked.objects = {object(index).key};
        ui.workbench().show_panel("Properties");
        ui.settle();
        ui.click("Object properties");
    }
    void enter(std::string_view field, std::string_view text) {
        ui.fill_in(field, text);
        ui.press("Enter");
    }
    void edit_type(std::string_view name) {
        ui.menu({"Edit", "Custom types..."});
        ui.click(name);
    }

    Driver ui{{1440, 1300}};
};

TEST_F(Classes, OnlyTheMembersThatAreSetAreStored) {
    pick(0);
    EXPECT_TRUE(ui.shows("From the class"));
    EXPECT_TRUE(ui.shows("From the kind list"));
    ui.click("body.hits");
    ui.click("Up");
    ui.click("Left");
    ui.press("Escape");
    const Property& body = object(0).properties.at(0);
    ASSERT_EQ(body.children->size(), 1U);
    EXPECT_EQ((*body.children)[0].value, "5");
    EXPECT_EQ(*(*body.children)[0].custom_type, "Side");
    ui.click("More for body");
    ui.click("Use the class's value");
    EXPECT_TRUE(object(0).properties.empty());
}

TEST_F(Classes, AMapOverridesASettingOfItsProject) {
    ui.menu({"Map", "Map properties"});
    enter("gulch.gravity", "0.7");
    EXPECT_EQ(ui.map().properties.at(0).value, "0.7");
    ui.click("More for gulch.gravity");
    ui.click("Use the project's value");
    EXPECT_TRUE(ui.map().properties.empty());
}

TEST_F(Classes, APickedClassColoursTheObjectAndGoesToTheNextOne) {
    pick(1);
    ui.click("Pick a class");
    EXPECT_FALSE(ui.has("Body"));
    ui.click("Bat");
    EXPECT_EQ(class_colour(ui.map(), object(1)), rgb(0x102030));
    pick(0);
    enter("Class", "Moth");
    ui.press("I");
    ui.click_cell({5, 5});
    EXPECT_EQ(object(2).class_name, "Moth");
}

TEST_F(Classes, ARenameReachesEveryFile) {
    edit_type("Bat");
    enter("Type name", "Owl");
    EXPECT_TRUE(ui.shows("art.tsx, bat.tx, cave.tmx, closed.tmj"));
    ui.click("Change them all");
    for (const char* file : {"art.tsx", "bat.tx", "cave.tmx", "closed.tmj", "game.tiled-project"}) {
        EXPECT_THAT(ui.folder.read(file), HasSubstr("\"Owl\"")) << file;
        EXPECT_FALSE(ui.folder.read(file).contains("Bat")) << file;
    }
    EXPECT_THAT(ui.folder.read("game.tiled-project"), HasSubstr("kept"));
    ui.do_chores();
    EXPECT_EQ(object(0).class_name, "Owl");
    EXPECT_FALSE(ui.document().dirty());
    EXPECT_EQ(ui.document().history().position(), 0U);

    ui.click("More for speed");
    ui.click("Rename...");
    ui.type("pace");
    ui.click("Rename");
    ui.click("Change them all");
    EXPECT_THAT(ui.folder.read("closed.tmj"), HasSubstr("\"pace\""));
}

TEST_F(Classes, AFileThatChangedMeanwhileStopsARename) {
    edit_type("Bat");
    enter("Type name", "Owl");
    ui.folder.write("bat.tx", "<template><object/></template>");
    ui.click("Change them all");
    EXPECT_TRUE(ui.shows("Nothing was changed"));
    EXPECT_EQ(ui.folder.read("cave.tmx"), cave);
    EXPECT_EQ(ui.folder.read("game.tiled-project"), project_with_classes);
}

TEST_F(Classes, ValuesKeepTheirMeaningWhenAnEnumChanges) {
    edit_type("Side");
    ui.click("Remove Down");
    ui.click("Change them all");
    EXPECT_THAT(ui.folder.read("closed.tmj"), HasSubstr("\"hits\":2"));
    ui.click("Stored as");
    ui.click("Text");
    ui.click("Change them all");
    EXPECT_THAT(ui.folder.read("closed.tmj"), HasSubstr("\"hits\":\"Left\""));
}

TEST_F(Classes, TypesAreMadeSavedAndDeleted) {
    ui.menu({"Edit", "Custom types..."});
    ui.click("Add enum");
    enter("Type name", "Mood");
    enter("New value", "Calm");
    ui.type("Cross");
    ui.press("Enter");
    ui.click("Add class");
    enter("Type name", "Cat");
    ui.click("Add member");
    ui.type("mood");
    ui.click("Property type");
    EXPECT_EQ(std::ranges::count(ui.sightings(), "Cat", &ui::Sighting::name), 1) << "a class cannot hold itself";
    ui.click("Mood");
    ui.click("Add");
    ui.click("mood");
    ui.click("Cross");
    ui.click("Save project");

    const Project saved = load_project(ui.folder / "game.tiled-project");
    ASSERT_EQ(saved.types.size(), 5U);
    EXPECT_THAT(saved.types[3].values, ElementsAre("Calm", "Cross"));
    EXPECT_EQ(saved.types[4].members.at(0).value, "Cross");
    EXPECT_EQ(*saved.types[4].members.at(0).custom_type, "Mood");
    ui.click("Delete");
    EXPECT_FALSE(project().find_type("Cat"));
    ui.click("Close");
    ui.press("Ctrl+Z");
    EXPECT_TRUE(project().find_type("Cat"));
}

TEST_F(Classes, ALongValueGetsTheWholeWidthAndWraps) {
    ui.editor().edit(ui.document(), "Add", [](Map& map) {
        set_property(map.properties, "brief", "hi");
        set_property(map.properties, "story", std::string(150, 'w'));
    });
    ui.menu({"Map", "Map properties"});
    const ui::Sighting brief = ui.find("brief"), story = ui.find("story");
    EXPECT_GT(story.max.x - story.min.x, 1.5 * (brief.max.x - brief.min.x));
    EXPECT_GT(story.max.y - story.min.y, 3 * (brief.max.y - brief.min.y));
}

} // namespace
} // namespace gulch::test
