#include "core/base/image_io.hpp"
#include "core/formats/format.hpp"
#include "core/render/blit.hpp"
#include "core/render/draw_map.hpp"
#include "editor/app/recovery.hpp"
#include "editor/app/saving.hpp"
#include "editor/app/session.hpp"
#include "tests/ui/driver.hpp"

namespace gulch::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

void rename_layer(Driver& ui, const std::string& name) {
    ui.editor().edit(ui.document(), "Rename", [&](Map& map) { map.layers.front().name = name; });
    ui.settle();
}

std::string first_layer_in(const Path& file) {
    return must(load_map(file)).map.layers.front().name;
}

void rename_layer_elsewhere(const Path& file, const std::string& name) {
    Map map = must(load_map(file)).map;
    map.layers.front().name = name;
    must(save_map(map, file));
}

// A map whose tileset has a file of its own.
Path open_with_external_tileset(Driver& ui) {
    ui.folder.copy_from(source_file("samples/canyon"));
    Map map = must(load_map(ui.folder / "canyon.tmx")).map;
    map.tilesets.front().file = FileRef::to(ui.folder / "desert.tsx");
    must(save_map(map, ui.folder / "external.tmx"));
    ui.open(ui.folder / "external.tmx");
    return ui.folder / "external.tmx";
}

void rename_tileset(Driver& ui, const std::string& name) {
    ui.editor().edit(ui.document(), "Rename", [&](Map& map) { map.tilesets.front().tileset.edit().name = name; });
}

TEST(Opening, ABrokenFileGetsItsNameLineAndCause) {
    Driver ui;
    ui.press("Ctrl+O");
    ui.choose_file(ui.folder.write("broken.tmx", "<?xml version=\"1.0\"?>\n<map>\n <layer\n"));
    EXPECT_TRUE(ui.shows("broken.tmx:3: "));
    ui.press("Enter");
    EXPECT_TRUE(ui.has("Samples"));
}

TEST(Opening, TheDialogWorksByKeyboardAlone) {
    Driver ui;
    ui.folder.copy_from(source_file("samples"));
    ui.press("Ctrl+O");
    ui.type(to_utf8(ui.folder / "canyon"));
    ui.press("Enter");
    ui.press("Down");
    ui.press("Enter");
    EXPECT_EQ(ui.document().file(), ui.folder / "canyon/broken-canyon.tmx");
}

TEST(Opening, DroppedMapsGetTabsInOrderAndAnImageItsDialog) {
    Driver ui;
    ui.folder.copy_from(source_file("samples/canyon"));
    open_files(ui.editor(), {ui.folder / "canyon.tmx", ui.folder / "broken-canyon.tmx", ui.folder / "desert.png"});
    ui.settle();
    EXPECT_LT(ui.centre_of("canyon.tmx").x, ui.centre_of("broken-canyon.tmx").x);
    EXPECT_TRUE(ui.has("New tileset"));
}

TEST(Opening, AFileThatIsOpenComesToTheFront) {
    Driver ui;
    const Path first = ui.open_sample("canyon/canyon.tmx");
    ui.open(ui.folder / "broken-canyon.tmx");
    ui.menu({"File", "Open recent", to_utf8(first)});
    EXPECT_EQ(ui.editor().documents().size(), 2);
    EXPECT_EQ(ui.document().file(), first);
    ui.click("broken-canyon.tmx");
    EXPECT_EQ(ui.document().title(), "broken-canyon.tmx");
}

TEST(Saving, ASampleIsACopyThatTakesItsArtAlong) {
    Driver ui;
    ui.folder.write("desert.png", "the designer's own file");
    ui.click("Canyon sample");
    ui.press("Ctrl+S");
    ui.choose_file(ui.folder / "mine");

    const LoadedMap saved = must(load_map(ui.folder / "mine.tmx"));
    EXPECT_THAT(saved.warnings, testing::IsEmpty());
    EXPECT_EQ(saved.map.tilesets.front().tileset->image.file.written, "desert-2.png");
    EXPECT_EQ(ui.folder.read("desert.png"), "the designer's own file");
    EXPECT_FALSE(ui.document().dirty());
}

TEST(Saving, ReplacingAnotherFileTakesAQuestion) {
    Driver ui;
    ui.open_sample("canyon/canyon.tmx");
    const Path other = ui.folder.write("other.tmx", "precious");
    ui.press("Ctrl+Shift+S");
    ui.choose_file(other);
    ui.press("Escape");
    EXPECT_EQ(ui.folder.read("other.tmx"), "precious");
    ui.click("Save");
    ui.click("Replace");
    EXPECT_EQ(ui.folder.read("other.tmx"), ui.folder.read("canyon.tmx"));
}

TEST(Saving, AFailureSaysWhyAndKeepsTheEdits) {
    Driver ui;
    const Path file = ui.open_sample("canyon/canyon.tmx");
    rename_layer(ui, "mine");
    fs::permissions(file, fs::perms::owner_read);
    ui.press("Ctrl+S");
    EXPECT_TRUE(ui.shows("the file is read-only"));
    EXPECT_TRUE(ui.document().dirty());
    ui.click("Save as...");
    ui.choose_file(ui.folder / "rescued.tmj");
    EXPECT_EQ(first_layer_in(ui.folder / "rescued.tmj"), "mine");
}

TEST(Saving, NeverOverwritesAnotherProgramsChangeUnasked) {
    Driver ui;
    const Path file = ui.open_sample("canyon/canyon.tmx");
    rename_layer(ui, "mine");
    rename_layer_elsewhere(file, "theirs, and longer");
    ui.press("Ctrl+S");
    ui.press("Escape");
    EXPECT_EQ(first_layer_in(file), "theirs, and longer");
    ui.press("Ctrl+S");
    ui.click("Overwrite");
    EXPECT_EQ(first_layer_in(file), "mine");
}

TEST(Saving, ATilesetIsWrittenAgainAfterItsEditIsUndone) {
    Driver ui;
    open_with_external_tileset(ui);
    const std::string original = ui.folder.read("desert.tsx");
    rename_tileset(ui, "renamed");
    ui.press("Ctrl+S");
    EXPECT_THAT(ui.folder.read("desert.tsx"), HasSubstr("renamed"));
    ui.press("Ctrl+Z");
    ui.press("Ctrl+S");
    EXPECT_EQ(ui.folder.read("desert.tsx"), original);
}

TEST(Saving, ASaveThatWaitsForSaveAsGoesToTheNewFile) {
    Driver ui;
    const Path file = ui.open_sample("canyon/canyon.tmx");
    const std::string original = ui.folder.read("canyon.tmx");
    rename_layer(ui, "mine");
    ui.editor().run("file.save_as");
    std::exchange(ui.editor().file_requests, {}).front().chosen({ui.folder / "new.tmx"});
    ui.editor().run("file.save");
    ui.settle();
    EXPECT_EQ(must(read_file(file)), original);
    EXPECT_EQ(ui.document().file(), ui.folder / "new.tmx");
}

TEST(Saving, ClosedMapsFollowASharedTilesetThatGrewWider) {
    Driver ui;
    const Path other = ui.folder.write("other.tmx", must(read_file(open_with_external_tileset(ui))));
    const Image before = must(render_map(must(load_map(other)).map));
    const Image& sheet = *ui.map().tilesets.front().tileset->image.picture->image();
    Image wider({sheet.size().width + 32, sheet.size().height});
    copy(wider.view(), {}, sheet.view());
    ui.folder.write("desert.png", encode_png(wider.view()));
    ui.do_chores();
    ui.press("Ctrl+S");
    ui.click("Renumber them too");
    EXPECT_THAT(ui.folder.read("desert.tsx"), HasSubstr("columns=\"10\""));
    EXPECT_TRUE(must(render_map(must(load_map(other)).map)) == before);
}

TEST(Saving, AsAnotherLevelLeavesTheFirstOnesExportAlone) {
    Driver ui;
    ui.open_sample("canyon/canyon.tmx");
    ui.press("Ctrl+E");
    ui.choose_file(ui.folder / "first.lua");
    ui.press("Escape");
    const std::string exported = ui.folder.read("first.lua");
    rename_layer(ui, "second");
    ui.press("Ctrl+Shift+S");
    ui.choose_file(ui.folder / "second.tmx");
    ui.press("Ctrl+E");
    ui.choose_file(ui.folder / "first.lua");
    EXPECT_TRUE(ui.has("Replace the file?"));
    EXPECT_EQ(ui.folder.read("first.lua"), exported);
}

TEST(Closing, WaitsForASaveAndStaysIfItFails) {
    Driver ui;
    fs::permissions(ui.open_sample("canyon/canyon.tmx"), fs::perms::owner_read);
    ui.editor().run("file.save");
    ui.editor().run("file.quit");
    EXPECT_FALSE(ready_to_close(ui.editor()));
    ui.settle();
    EXPECT_TRUE(ui.shows("read-only"));
}

TEST(Closing, AsksIfTheFileWasDeleted) {
    Driver ui;
    fs::remove(ui.open_sample("canyon/canyon.tmx"));
    ui.do_chores();
    ui.do_chores();
    ui.press("Ctrl+W");
    EXPECT_TRUE(ui.has("Unsaved changes"));
}

TEST(Watching, ReloadAsksAboutUnsavedEdits) {
    Driver ui;
    ui.open_sample("canyon/canyon.tmx");
    rename_layer(ui, "mine");
    ui.press("Ctrl+R");
    ui.click("Keep mine");
    EXPECT_EQ(ui.map().layers.front().name, "mine");
}

TEST(Closing, AsksAboutUnsavedWork) {
    Driver ui;
    const Path file = ui.open_sample("canyon/canyon.tmx");
    rename_layer(ui, "mine");
    ui.press("Ctrl+W");
    ui.click("Cancel");
    ui.press("Ctrl+Q");
    EXPECT_FALSE(ui.editor().done);
    ui.click("Save");
    EXPECT_TRUE(ui.editor().done);
    EXPECT_EQ(first_layer_in(file), "mine");
}

TEST(Closing, UndoingBackToTheSavedMapNeedsNoQuestion) {
    Driver ui;
    ui.open_sample("canyon/canyon.tmx");
    rename_layer(ui, "mine");
    ui.press("Ctrl+Z");
    ui.press("Ctrl+W");
    EXPECT_THAT(ui.editor().documents(), testing::IsEmpty());
}

TEST(Watching, AChangedMapReloadsAndWithEditsItAsks) {
    Driver ui;
    const Path file = ui.open_sample("canyon/canyon.tmx");
    rename_layer_elsewhere(file, "first change");
    ui.do_chores();
    EXPECT_EQ(ui.map().layers.front().name, "first change");
    EXPECT_FALSE(ui.document().dirty());

    rename_layer(ui, "mine");
    rename_layer_elsewhere(file, "the second change");
    ui.do_chores();
    EXPECT_EQ(ui.map().layers.front().name, "mine");
    ui.click("Reload");
    EXPECT_EQ(ui.map().layers.front().name, "the second change");
    ui.press("Ctrl+Z");
    EXPECT_EQ(ui.map().layers.front().name, "mine");
}

TEST(Watching, UndoDoesNotTakeBackAReloadedTileset) {
    Driver ui;
    open_with_external_tileset(ui);
    rename_layer(ui, "mine");
    std::string text = ui.folder.read("desert.tsx");
    ui.folder.write("desert.tsx", text.insert(text.find("name=\"") + 6, "new "));
    ui.do_chores();
    ui.press("Ctrl+Z");
    EXPECT_THAT(ui.map().tilesets.front().tileset->name, testing::StartsWith("new "));
    ui.press("Ctrl+S");
    EXPECT_EQ(ui.folder.read("desert.tsx"), text);
}

TEST(Watching, ARepaintedImageShowsAndLeavesTheMapSaved) {
    Driver ui;
    ui.open_sample("canyon/canyon.tmx");
    const auto repainted = Picture::from_image(Image(ui.map().tilesets.front().tileset->image.size(), 0xFF123456));
    ui.folder.write("desert.png", repainted->bytes());
    ui.do_chores();
    EXPECT_EQ(ui.map().tilesets.front().tileset->image.picture->image()->at({}), 0xFF123456);
    EXPECT_FALSE(ui.document().dirty());
}

TEST(Recovery, OffersUntitledMapsAndEditedTilesetsAfterAKill) {
    const TempFolder home, project;
    {
        Driver ui({1440, 900}, home.path());
        open_with_external_tileset(ui);
        project.copy_from(ui.folder.path());
        ui.open(project / "external.tmx");
        rename_tileset(ui, "renamed");
        ui.open(must(load_map(project / "canyon.tmx")).map);
        rename_layer(ui, "never saved");
        ui.do_chores();
    }
    Driver ui({1440, 900}, home.path());
    offer_unsaved_work(ui.editor());
    ui.settle();
    ui.click("Recover");
    ui.click("untitled.tmx");
    EXPECT_EQ(ui.map().layers.front().name, "never saved");
    ui.click("external.tmx");
    EXPECT_THAT(project.read("desert.tsx"), Not(HasSubstr("renamed")));
    ui.press("Ctrl+S");
    EXPECT_THAT(project.read("desert.tsx"), HasSubstr("renamed"));
    EXPECT_THAT(project.read("external.tmx"), HasSubstr("source=\"desert.tsx\""));
}

TEST(Recovery, LeavesTheWorkOfARunningEditorAloneAndForgetsWhatIsSaved) {
    const TempFolder home;
    Driver ui({1440, 900}, home.path());
    ui.open_sample("canyon/canyon.tmx");
    rename_layer(ui, "mine");
    ui.do_chores();
    ASSERT_FALSE(fs::is_empty(home / "state/unsaved"));

    app::Editor second(ui.editor().folders);
    offer_unsaved_work(second);
    EXPECT_TRUE(second.questions.empty());

    ui.press("Ctrl+S");
    ui.do_chores();
    EXPECT_TRUE(fs::is_empty(home / "state/unsaved"));
}

TEST(Session, FilesViewAndLayoutComeBack) {
    const TempFolder home, project;
    project.copy_from(source_file("samples/canyon"));
    app::View view;
    float splitter = 0;
    {
        Driver ui({1440, 900}, home.path());
        ui.open(project / "canyon.tmx");
        ui.open(project / "broken-canyon.tmx");
        ui.click("canyon.tmx");
        ui.press("Ctrl+=");
        ui.drag(ui.centre_of("side splitter"), {900, 400});
        view = ui.document().view;
        splitter = ui.centre_of("side splitter").x;
        remember_session(ui.editor());
    }
    Driver ui({1440, 900}, home.path());
    restore_session(ui.editor());
    ui.settle();
    ASSERT_EQ(ui.editor().documents().size(), 2);
    EXPECT_EQ(&ui.document(), ui.editor().documents().front().get());
    EXPECT_EQ(ui.document().title(), "canyon.tmx");
    EXPECT_EQ(ui.document().view.zoom, view.zoom);
    EXPECT_EQ(ui.document().view.centre, view.centre);
    EXPECT_EQ(ui.centre_of("side splitter").x, splitter);
    EXPECT_NEAR(splitter, 900, 2);
}

} // namespace
} // namespace gulch::test
