#include "core/formats/format.hpp"
#include "tests/ui/outside_changes.hpp"

namespace gulch::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view crate = R"(<?xml version="1.0" encoding="UTF-8"?>
<template studio="ours">
 <!-- Heavy. -->
 <tileset firstgid="5" source="../art.tsx"/>
 <object name="crate" gid="7" width="16" height="16" lod="2">
  <properties>
   <property name="weight" type="int" value="3"/>
  </properties>
 </object>
</template>
)";

constexpr std::string_view yard = R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
 <objectgroup id="1" name="Things">
  <object id="1" template="parts/crate.tx" x="0" y="16"/>
  <object id="2" template="parts/crate.tx" name="big" x="32" y="32" width="32" height="32" note="mine"/>
  <object id="3" name="pond" x="80" y="80" width="20" height="10">
   <ellipse/>
  </object>
 </objectgroup>
</map>
)";

std::string with(std::string_view text, std::string_view from, std::string_view to) {
    return std::string(text).replace(text.find(from), from.size(), to);
}

class Templates : public testing::Test {
protected:
    Templates() {
        ui.folder.copy_from(source_file("samples/canyon"));
        ui.folder.write("art.tsx", R"(<tileset name="art" tilewidth="16" tileheight="16">)"
                                   R"(<image source="desert.png"/></tileset>)");
        ui.folder.write("parts/crate.tx", crate);
        ui.open(ui.folder.write("yard.tmx", yard));
    }

    const Object& object(std::size_t index) { return *ui.map().layers[0].objects()->objects->at(index); }
    void act_on(std::size_t index, std::string_view action) {
        ui.document().picked.objects = {object(index).key};
        ui.menu({"Edit", "Template", action});
    }
    void enter(std::string_view field, std::string_view text) {
        ui.fill_in(field, text);
        ui.press("Enter");
    }

    Driver ui{{1440, 1300}};
};

TEST_F(Templates, ThePanelTakesNoRoomFromTheMap) {
    const float right = ui.find("canvas").max.x;
    act_on(0, "Edit template");
    EXPECT_TRUE(ui.has("Enlarge Templates"));
    EXPECT_EQ(ui.find("canvas").max.x, right);
}

TEST_F(Templates, AnEditReachesInstancesAndChangesOneThingInTheFile) {
    act_on(0, "Edit template");
    enter("Name", "box");
    EXPECT_EQ(ui.folder.read("parts/crate.tx"), with(crate, "\"crate\"", "\"box\""));
    enter("Size x", "24");
    EXPECT_EQ(object(0).name, "box");
    EXPECT_EQ(object(0).size.width, 24);
    EXPECT_EQ(object(1).name, "big");
    EXPECT_EQ(object(1).size.width, 32);
    ui.do_chores();
    EXPECT_FALSE(ui.document().dirty());
    EXPECT_EQ(ui.document().history().position(), 0U);
    ui.press("Ctrl+S");
    EXPECT_EQ(ui.folder.read("yard.tmx"), yard);

    ui.click("Undo in the template");
    ui.click("Undo in the template");
    EXPECT_EQ(ui.folder.read("parts/crate.tx"), crate);
    EXPECT_EQ(object(0).name, "crate");
}

TEST_F(Templates, AnOverrideOutlastsATemplateThatAgreedWithItForAWhile) {
    ui.editor().edit(ui.document(), "Turn", [&](Map& map) { edit_object(map, object(0).key)->rotation = 90; });
    for (const std::string_view rotation : {"rotation=\"90\"", "rotation=\"45\""})
        change_outside(ui, "parts/crate.tx", with(crate, "lod=\"2\"", rotation));
    EXPECT_EQ(object(0).rotation, 90);
    EXPECT_EQ(object(1).rotation, 45);
    ui.press("Ctrl+Z");
    EXPECT_EQ(object(0).rotation, 45);
}

TEST_F(Templates, PlacingBringsTheTilesetInTheSameStep) {
    ui.open(ui.folder.write("bare.tmx", R"(<map orientation="orthogonal" width="8" height="8" tilewidth="16" )"
                                        R"(tileheight="16"><objectgroup id="1"/></map>)"));
    ui.open(ui.folder / "parts/crate.tx");
    ui.click_cell({3, 3});
    EXPECT_EQ(ui.document().history().position(), 1U);
    ui.press("Ctrl+S");
    EXPECT_THAT(ui.folder.read("bare.tmx"), HasSubstr(R"(<tileset firstgid="1" source="art.tsx"/>)"));
    EXPECT_THAT(ui.folder.read("bare.tmx"), HasSubstr(R"(<object id="1" template="parts/crate.tx" x="48" y="64"/>)"));
    EXPECT_EQ(object(0).gid.number(), 3U);
}

TEST_F(Templates, OneIsMadeInEitherSyntax) {
    for (const char* name : {"pond.tx", "pond.tj"}) {
        act_on(2, "Save as template...");
        ui.choose_file(ui.folder / name);
        ui.press("Ctrl+S");
        EXPECT_THAT(ui.folder.read("yard.tmx"),
                    HasSubstr(std::string("<object id=\"3\" template=\"") + name + "\" x=\"80\" y=\"80\""));
        const Map saved = must(load_map(ui.folder / "yard.tmx")).map;
        const Object& pond = *saved.layers[0].objects()->objects->at(2);
        EXPECT_EQ(pond.shape, Shape::ellipse);
        EXPECT_EQ(pond.name, "pond");
        EXPECT_EQ(pond.size, (SizeF{20, 10}));
    }
    EXPECT_THAT(ui.folder.read("pond.tx"), HasSubstr(R"(<object name="pond" width="20" height="10">)"));
    EXPECT_THAT(ui.folder.read("pond.tj"), HasSubstr(R"("type":"template")"));
}

TEST_F(Templates, AnInstanceIsResetDetachedOrApplied) {
    act_on(1, "Reset to template");
    ui.press("Ctrl+S");
    EXPECT_THAT(ui.folder.read("yard.tmx"), HasSubstr(R"(template="parts/crate.tx" x="32" y="32" note="mine"/>)"));
    ui.press("Ctrl+Z");

    act_on(1, "Apply to template");
    EXPECT_EQ(ui.folder.read("parts/crate.tx"),
              with(crate, R"("crate" gid="7" width="16" height="16")", R"("big" gid="7" width="32" height="32")"));
    EXPECT_EQ(object(0).name, "big");

    act_on(0, "Detach from template");
    change_outside(ui, "parts/crate.tx", crate);
    EXPECT_EQ(object(0).name, "big");
    EXPECT_EQ(object(0).properties.at(0).value, "3");
    EXPECT_EQ(object(1).name, "crate");
}

TEST_F(Templates, AChangeFromOutsideIsNotWrittenOverUnasked) {
    act_on(0, "Edit template");
    const std::string theirs = with(crate, "\"crate\"", "\"theirs\"");
    ui.folder.write("parts/crate.tx", theirs);
    enter("Name", "mine");
    ui.click("Keep theirs");
    EXPECT_EQ(ui.folder.read("parts/crate.tx"), theirs);
    EXPECT_EQ(object(0).name, "theirs");
}

TEST_F(Templates, ABrokenOneIsNamedAndItsInstancesStay) {
    change_outside(ui, "parts/crate.tx", with(crate, "name=\"crate\"", "template=\"crate.tx\""));
    EXPECT_TRUE(ui.shows("crate.tx:5: the template refers to itself"));
    EXPECT_EQ(object(0).name, "crate");
    ui.open(ui.folder / "parts/crate.tx");
    EXPECT_TRUE(ui.shows("Could not open crate.tx"));
}

TEST(TemplatesAlone, WhatIsBeingTypedAtQuittingIsKept) {
    const TempFolder folder;
    {
        Driver ui;
        ui.open(folder.write("spot.tx", "<template><object name=\"old\"><point/></object></template>"));
        ui.fill_in("Name", "new");
    }
    EXPECT_THAT(folder.read("spot.tx"), HasSubstr("name=\"new\""));
    EXPECT_THAT(folder.read("spot.tx"), Not(HasSubstr(" x=")));
}

} // namespace
} // namespace gulch::test
