#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "core/formats/tiled/tiled.hpp"
#include "editor/app/opening.hpp"
#include "editor/ui/shell/shell.hpp"
#include "tests/ui/driver.hpp"

#include <imgui_internal.h>

#include <array>
#include <cstdlib>

namespace gulch::test {
namespace {

std::string as_tmx(const Map& map, const Path& file) {
    return must(write_tmx(map, file)).files.front().bytes;
}

// A designer with no plan: any action, any stroke, any control on the screen.
class Monkey {
public:
    Monkey(Driver& ui, std::uint64_t seed) : ui_(ui), document_(ui.document().shared_from_this()), random_(seed) {}

    void act() {
        const int choice = random_.below(100);
        if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
            answer_dialog();
        else if (choice < 35)
            run_action();
        else if (choice < 65)
            stroke();
        else if (choice < 90)
            poke(any_of(ui_.sightings()));
        else if (choice < 96)
            pick_stamp();
        else
            tap(any_of(std::array{ImGuiKey_Escape, ImGuiKey_Enter}));

        Editor& editor = ui_.editor();
        // Nothing may depend on the machine's speed, so that a seed always gives the same run.
        if (!ui_.leaves_jobs) ui_.finish_jobs();
        editor.notices.clear();
        ui_.frames(1);

        // Files and other maps are not its business.
        editor.file_requests.clear();
        if (!std::ranges::contains(editor.documents(), document_)) editor.add_document(document_);
        editor.make_current(*document_);
        for (const auto& other : std::vector(editor.documents()))
            if (other != document_) editor.remove_document(*other);
    }

private:
    using Editor = app::Editor;

    template <class Items>
    Items::value_type any_of(const Items& items) {
        return items[random_.below(static_cast<int>(items.size()))];
    }

    ImVec2 inside(const ui::Sighting& seen) {
        const auto between = [&](float low, float high) {
            return low + static_cast<float>(random_.fraction()) * (high - low);
        };
        return {between(seen.min.x, seen.max.x), between(seen.min.y, seen.max.y)};
    }

    void tap(ImGuiKey key) {
        ui_.hold(key, true);
        ui_.hold(key, false);
    }

    void drag(ImVec2 from, ImVec2 to, ImGuiMouseButton button) {
        ImGui::GetIO().AddMousePosEvent(from.x, from.y);
        ui_.frames(1);
        ui_.mouse(button, true);
        ImGui::GetIO().AddMousePosEvent(to.x, to.y);
        ui_.mouse(button, false);
    }

    void run_action() {
        const app::Action action = any_of(ui_.editor().actions());
        if (!action.menu.starts_with("File")) ui_.editor().run(action.id);
        ui_.frames(1);
    }

    void stroke() {
        if (!ui_.has("canvas")) return ui_.workbench().maximised_panel.clear();
        const ui::Sighting canvas = ui_.find("canvas");
        const ImGuiKey modifier = any_of(std::array{ImGuiMod_Shift, ImGuiMod_Ctrl, ImGuiMod_Alt});
        ImGui::GetIO().AddKeyEvent(modifier, random_.chance(20));
        drag(inside(canvas), inside(canvas), random_.chance(85) ? ImGuiMouseButton_Left : ImGuiMouseButton_Right);
        ImGui::GetIO().AddKeyEvent(modifier, false);
        if (random_.chance(10)) document_->view.zoom = 0;
    }

    void poke(const ui::Sighting& seen) {
        if (seen.name == "File" || seen.name.starts_with("Close ") || seen.name.ends_with("splitter")) return;
        const ImVec2 point = inside(seen);
        drag(point, random_.chance(80) ? point : inside(seen),
             random_.chance(90) ? ImGuiMouseButton_Left : ImGuiMouseButton_Right);
        ui_.frames(1);
        if (!ImGui::GetIO().WantTextInput) return;
        ImGui::GetIO().AddInputCharactersUTF8(any_of(std::array{"3", "-1", "0.5", "<%s##\"é>"}));
        ui_.frames(1);
        tap(ImGuiKey_Enter);
    }

    void answer_dialog() {
        const auto& all = ui_.sightings();
        const bool asks_for_file = ui_.has("File name") || ui_.has("Quit") || ui_.has("Search");
        if (!asks_for_file && random_.chance(50))
            return poke(all[all.size() - 1 - random_.below(std::min<int>(10, all.size()))]);
        tap(!asks_for_file && random_.chance(50) ? ImGuiKey_Enter : ImGuiKey_Escape);
        if (ui_.workbench().dialogs.empty()) ImGui::ClosePopupsExceptModals();
    }

    void pick_stamp() {
        if (ui_.map().tilesets.empty()) return;
        document_->picked.stamp = make_stamp(ui_.map(), any_of(ui_.map().tilesets).gid_of(random_.below(24)));
    }

    Driver& ui_;
    std::shared_ptr<app::Document> document_;
    Random random_;
};

class RandomUse : public testing::TestWithParam<int> {};

// GULCH_RANDOM_ACTIONS, spread over the runs, sets how long the test is.
TEST_P(RandomUse, UndoRestoresTheFileAndSavingLosesNothing) {
    constexpr int runs = 10;
    const char* wanted = std::getenv("GULCH_RANDOM_ACTIONS");
    const auto actions = parse_integer(wanted ? wanted : "").value_or(1000) / runs;

    Driver ui({1280, 900});
    const Path file = ui.open_sample(GetParam() % 2 == 0 ? "canyon/broken-canyon.tmx" : "platformer/pit.tmx");
    if (GetParam() >= 6) {
        Map map = ui.map();
        map.orientation = static_cast<Orientation>(GetParam() - 5);
        map.infinite = GetParam() % 2 == 1;
        ui.press("Ctrl+W");
        must(save_map(map, file));
        ui.open(file);
    }
    const std::string original = must(read_file(file));

    Monkey monkey(ui, GetParam());
    ui.leaves_jobs = std::getenv("GULCH_LEAVE_JOBS") != nullptr;
    for (int action = 0; action < actions; ++action)
        monkey.act();
    ui.finish_jobs();
    ui.editor().end_gesture();
    app::Document& document = ui.document();
    EXPECT_GT(document.history().steps().size(), 1);

    const Path copy = ui.folder / "copy.tmx";
    must(save_map(document.map(), copy));
    EXPECT_EQ(as_tmx(must(load_map(copy)).map, copy), must(read_file(copy)));

    while (document.history().can_undo())
        document.undo();
    EXPECT_EQ(as_tmx(document.map(), file), original);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomUse, testing::Range(0, 10));

} // namespace
} // namespace gulch::test
