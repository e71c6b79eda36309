#include "core/formats/format.hpp"
#include "core/formats/tiled/project_file.hpp"
#include "editor/app/fuzzy_match.hpp"
#include "editor/app/opening.hpp"
#include "editor/app/projects.hpp"
#include "editor/app/recovery.hpp"
#include "editor/app/session.hpp"
#include "tests/ui/game_folder.hpp"

namespace gulch::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

app::OpenProject& project(Driver& ui) {
    if (!current_project(ui.editor())) throw std::runtime_error("no project is open");
    return *current_project(ui.editor());
}

void set(Driver& ui, std::string_view name, const std::string& value) {
    edit_project(ui.editor(), project(ui), "Set", [&](Project& any) { set_property(any.properties, name, value); });
    ui.settle();
}

std::string value_in(const Properties& properties, std::string_view name) {
    const Property* property = find_property(properties, name);
    return property ? property->value : "none";
}

std::string setting(Driver& ui, std::string_view name) {
    return value_in(project(ui).value().properties, name);
}

void open_level(Driver& ui, std::string_view name) {
    ui.click(formatted("levels/{}.tmx in the project", name));
}

TEST(OpenProjects, AFolderShowsEveryVerdictAndIsLeftAlone) {
    const TempFolder home;
    Driver ui({1440, 900}, home.path());
    write_game(ui.folder);
    ui.press("Ctrl+Shift+O");
    ui.choose_file(ui.folder.path());
    for (const char* row : {"levels/low.tmx: safe", "levels/middle.tmx: safe", "levels/high.tmx: unsafe", "2 safe",
                            "rock.tsx in the project"})
        EXPECT_TRUE(ui.has(row)) << row;
    ui.click("Only maps with problems");
    EXPECT_FALSE(ui.shows("low.tmx"));
    ui.do_chores();
    EXPECT_FALSE(ui.editor().do_chores());
    ui.editor().update();
    EXPECT_TRUE(ui.editor().jobs.idle());
    ui.press("Ctrl+Q");
    EXPECT_TRUE(ui.editor().done);
}

TEST(OpenProjects, ALowerJumpShowsWhichLevelsBreakAndSavesNoMap) {
    Driver ui;
    ui.open(write_game(ui.folder));
    open_level(ui, "low");
    ui.click("Physics tab");
    EXPECT_TRUE(ui.has("The project's physics"));
    ui.fill_in("Jump height", "1.5");
    ui.press("Enter");
    EXPECT_TRUE(ui.has("levels/middle.tmx: unsafe"));
    EXPECT_TRUE(ui.has("levels/low.tmx: safe"));
    EXPECT_FALSE(ui.document().dirty());
    ui.press("Ctrl+Z");
    EXPECT_TRUE(ui.has("levels/middle.tmx: safe"));
    EXPECT_FALSE(project(ui).dirty());
    ui.press("Ctrl+Y");
    const std::optional<FileStamp> stamp = stamp_of(ui.document().file());
    ui.press("Ctrl+S");
    EXPECT_THAT(ui.folder.read("game.tiled-project"),
                AllOf(HasSubstr("gulch.jump_speed"), HasSubstr("\"unknown\": 7")));
    EXPECT_EQ(stamp_of(ui.document().file()), stamp);
}

TEST(OpenProjects, AMapCanHavePhysicsOfItsOwn) {
    Driver ui;
    ui.open(write_game(ui.folder));
    open_level(ui, "high");
    ui.click("Physics tab");
    ui.click("Change for this map only");
    ui.fill_in("Jump height", "4.5");
    ui.press("Enter");
    EXPECT_TRUE(ui.has("This map's own physics"));
    EXPECT_TRUE(ui.has("levels/high.tmx: safe"));
    EXPECT_FALSE(project(ui).dirty());
    ui.click("Use the project's");
    EXPECT_TRUE(ui.map().properties.empty());
    EXPECT_TRUE(ui.has("levels/high.tmx: unsafe"));
}

TEST(OpenProjects, UndoInOneMapKeepsWhatWasChangedInAnother) {
    Driver ui;
    ui.open(write_game(ui.folder));
    open_level(ui, "low");
    set(ui, "first", "1");
    open_level(ui, "high");
    set(ui, "second", "2");
    ui.click("low.tmx");
    ui.press("Ctrl+Z");
    EXPECT_EQ(setting(ui, "first"), "none");
    EXPECT_EQ(setting(ui, "second"), "2");
    for (const auto& document : ui.editor().documents())
        EXPECT_EQ(document->map().home.project, project(ui).latest);
}

TEST(OpenProjects, SettingsMakeAProjectForAFolderThatHasNone) {
    Driver ui;
    write_levels(ui.folder);
    ui.open(ui.folder.path());
    EXPECT_TRUE(ui.has("3 with no game"));
    ui.click("Project settings...");
    ui.click("Game");
    ui.click("platformer");
    for (const char* line : {"layer:Rock=solid", "class:start=start", "class:exit=exi"}) {
        ui.click("Add a line");
        ui.type(line);
    }
    ui.click("Apply");
    EXPECT_TRUE(ui.has("Project settings"));
    ui.fill_in("Kind line", "class:exit=exit");
    ui.click("Apply");
    EXPECT_TRUE(ui.has("2 safe"));
    ui.press("Ctrl+Z");
    EXPECT_TRUE(ui.has("3 with no game"));
    ui.press("Ctrl+Y");
    EXPECT_EQ(nearest_project(ui.folder.path()), nullptr);
    ui.press("Ctrl+Q");
    ui.click("Save");
    EXPECT_TRUE(ui.editor().done);
    EXPECT_EQ(value_in(nearest_project(ui.folder.path())->properties, "gulch.mode"), "platformer");
}

TEST(OpenProjects, VerdictsFollowOtherPrograms) {
    Driver ui;
    write_levels(ui.folder);
    ui.open(ui.folder.path());
    ui.folder.write("game.tiled-project", game_project);
    ui.do_chores();
    EXPECT_TRUE(ui.has("2 safe"));
    ui.folder.write("levels/low.tmx", walled_level(5) + "\n");
    ui.folder.write("levels/more/new.tmx", "<map>\n<");
    fs::remove(ui.folder / "levels/high.tmx");
    ui.do_chores();
    EXPECT_TRUE(ui.has("levels/low.tmx: unsafe"));
    EXPECT_TRUE(ui.has("levels/more/new.tmx: cannot be checked"));
    EXPECT_FALSE(ui.shows("high.tmx"));
    fs::remove(ui.folder / "rock.tsx");
    ui.do_chores();
    EXPECT_TRUE(ui.has("levels/middle.tmx: cannot be checked"));
}

TEST(OpenProjects, ABrokenProjectIsNeverSafeAndNeverWritten) {
    Driver ui;
    ui.open(write_game(ui.folder));
    open_level(ui, "low");
    ui.folder.write("game.tiled-project", "{\n\"folders\": oops\n}");
    ui.do_chores();
    EXPECT_TRUE(ui.shows("mended. game.tiled-project:2: "));
    EXPECT_TRUE(ui.has("3 cannot be checked"));
    EXPECT_FALSE(ui.document().report()->has_value());
    set(ui, "first", "1");
    ui.press("Ctrl+S");
    EXPECT_EQ(ui.folder.read("game.tiled-project"), "{\n\"folders\": oops\n}");
    ui.folder.write("game.tiled-project", game_project);
    ui.do_chores();
    EXPECT_TRUE(ui.has("2 safe"));
}

TEST(OpenProjects, AChangeOnDiskIsNotOverwrittenUnasked) {
    Driver ui;
    ui.open(write_game(ui.folder));
    set(ui, "mine", "1");
    ui.folder.write("game.tiled-project", "{}");
    ui.do_chores();
    ui.click("Keep mine");
    ui.press("Ctrl+S");
    EXPECT_EQ(ui.folder.read("game.tiled-project"), "{}");
    ui.click("Overwrite");
    EXPECT_THAT(ui.folder.read("game.tiled-project"), HasSubstr("mine"));
}

TEST(OpenProjects, ItComesBackInTheNextSessionAndAfterAKill) {
    const TempFolder home, game;
    {
        Driver ui({1440, 900}, home.path());
        ui.open(write_game(game));
        set(ui, "gulch.jump_speed", "1");
        remember_session(ui.editor());
        ui.do_chores();
    }
    Driver ui({1440, 900}, home.path());
    restore_session(ui.editor());
    offer_unsaved_work(ui.editor());
    ui.settle();
    EXPECT_TRUE(ui.has("2 safe"));
    ui.click("Recover");
    EXPECT_TRUE(ui.has("3 unsafe"));
    ui.press("Ctrl+S");
    ui.do_chores();
    EXPECT_THAT(game.read("game.tiled-project"), HasSubstr("gulch.jump_speed"));
    EXPECT_TRUE(fs::is_empty(home / "state/unsaved"));
}

TEST(OpenProjects, SaveAllAndCloseProject) {
    Driver ui;
    ui.open(write_game(ui.folder));
    for (const char* name : {"low", "high"}) {
        open_level(ui, name);
        ui.editor().edit(ui.document(), "Rename", [](Map& map) { map.layers.front().name = "mine"; });
    }
    set(ui, "mine", "1");
    ui.menu({"File", "Save all"});
    for (const char* file : {"levels/low.tmx", "levels/high.tmx", "game.tiled-project"})
        EXPECT_THAT(ui.folder.read(file), HasSubstr("\"mine\""));
    set(ui, "mine", "2");
    ui.menu({"File", "Close project"});
    ui.click("Don't save");
    EXPECT_THAT(ui.editor().documents(), testing::IsEmpty());
    EXPECT_EQ(current_project(ui.editor()), nullptr);
    ui.open(ui.folder.path());
    EXPECT_EQ(setting(ui, "mine"), "1");
}

TEST(OpenProjects, ANewLevelTakesItsTilesetsAndPhysicsAndIsSavedInANewFolder) {
    Driver ui;
    ui.open(write_game(ui.folder));
    set(ui, "gulch.jump_speed", "3");
    ui.menu({"File", "New", "Platformer"});
    ASSERT_EQ(ui.map().tilesets.size(), 1U);
    EXPECT_EQ(ui.map().layers.front().name, "Rock");
    EXPECT_EQ(value_in(ui.document().level().properties, "gulch.jump_speed"), "3");
    ui.press("Ctrl+S");
    ui.click("New folder");
    ui.type("bonus");
    ui.press("Enter");
    ui.press("Enter");
    EXPECT_THAT(ui.folder.read("bonus/platformer.tmx"),
                AllOf(HasSubstr("source=\"../rock.tsx\""), Not(HasSubstr("jump_speed"))));
    ui.press("Ctrl+Shift+S");
    ui.choose_file(ui.folder / "more/of/them.tmx");
    ui.click("Make it");
    EXPECT_EQ(ui.document().file(), ui.folder / "more/of/them.tmx");
}

TEST(FindingFiles, AFewLettersOpenOneAndASignFindsCommands) {
    Driver ui;
    ui.open(write_game(ui.folder));
    ui.press("Ctrl+P");
    ui.type("mdl");
    ui.press("Enter");
    EXPECT_EQ(ui.document().title(), "middle.tmx");
    ui.press("Ctrl+P");
    ui.type(">close project");
    ui.press("Enter");
    EXPECT_EQ(current_project(ui.editor()), nullptr);
}

TEST(FindingFiles, TheNameCountsMoreThanTheFolderAndARunMoreThanScatteredLetters) {
    using app::match_cost;
    EXPECT_LT(match_cost("cave", "a/Cave2.tmx"), match_cost("cave", "a/icecave.tmx"));
    EXPECT_LT(match_cost("cave", "a/icecave.tmx"), match_cost("cave", "a/carve.tmx"));
    EXPECT_LT(match_cost("cave", "a/carve.tmx"), match_cost("cave", "cave/a.tmx"));
    EXPECT_TRUE(match_cost("2 world", "world/2.tmx"));
    EXPECT_FALSE(match_cost("evac", "cave.tmx"));
}

TEST(FindingFiles, TypingInTheFileDialogFilters) {
    Driver ui;
    write_levels(ui.folder);
    ui.press("Ctrl+O");
    ui.choose_file(ui.folder / "levels");
    ui.type("IG");
    EXPECT_TRUE(ui.has("high.tmx"));
    EXPECT_FALSE(ui.has("low.tmx"));
    ui.press("Enter");
    EXPECT_EQ(ui.document().title(), "high.tmx");
}

TEST(SavingAs, AMapThatLeavesItsProjectStaysTheSameLevel) {
    Driver ui;
    const TempFolder elsewhere;
    write_game(ui.folder);
    ui.open(ui.folder / "levels/high.tmx");
    ui.press("Ctrl+Shift+S");
    ui.choose_file(elsewhere / "high.tmx");
    EXPECT_FALSE(ui.document().dirty());
    EXPECT_EQ(must(*ui.document().report()).verdict(), Verdict::unsafe);
    EXPECT_THAT(elsewhere.read("high.tmx"), HasSubstr("value=\"platformer\""));
}

} // namespace
} // namespace gulch::test
