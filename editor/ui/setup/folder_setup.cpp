#include "editor/ui/setup/folder_setup.hpp"

#include "core/formats/setup_files.hpp"
#include "core/formats/setup_verdicts.hpp"
#include "editor/app/opening.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <utility>

namespace gulch::ui {
namespace {

using Verdicts = std::vector<setup::MapVerdict>;

class VerdictsDialog : public Dialog {
public:
    VerdictsDialog(Editor& editor, Verdicts verdicts) : editor_(editor), verdicts_(std::move(verdicts)) {
        std::ranges::stable_sort(verdicts_, {}, [](const setup::MapVerdict& each) {
            return std::pair(each.verdict != Verdict::unsafe, each.verdict == Verdict::safe);
        });
    }

    std::string title() const override { return "The other maps"; }
    ImVec2 size() const override { return {760, 0}; }

    bool draw() override {
        const auto count = [&](Verdict verdict) {
            return std::ranges::count(verdicts_, verdict, &setup::MapVerdict::verdict);
        };
        heading(formatted("{} safe, {} unsafe, {} undecided", count(Verdict::safe), count(Verdict::unsafe),
                          count(Verdict::undecided)));
        const auto rows = static_cast<float>(std::min<std::size_t>(verdicts_.size(), 12));
        ImGui::BeginChild("maps", {0, rows * ImGui::GetFrameHeightWithSpacing()});
        for (int index = 0; index < std::ssize(verdicts_); ++index) {
            ImGui::PushID(index);
            draw_row(verdicts_[index]);
            ImGui::PopID();
        }
        ImGui::EndChild();
        align_right(px(84));
        return !button("Close", {}, Emphasis::primary, {px(84), 0}) && !dialog_key(ImGuiKey_Escape);
    }

private:
    void draw_row(const setup::MapVerdict& row) {
        if (button("Open")) open_file(editor_, row.file);
        ImGui::SameLine();
        clipped(to_utf8(row.file.filename()), colour::text, px(170));
        ImGui::SameLine(px(250));
        const Colour trouble = row.verdict == Verdict::unsafe ? colour::bad : colour::caution;
        clipped(row.line, row.verdict == Verdict::safe ? colour::good : trouble);
    }

    Editor& editor_;
    Verdicts verdicts_;
};

} // namespace

void set_up_files(Workbench& workbench, const std::vector<Path>& files, const setup::Setup& choices) {
    const auto work = [files, choices](const Task& task) {
        const setup::FolderOutcome outcome = setup::set_up_in_place(files, choices, task);
        return std::pair(outcome.errors, setup::verdicts_of(files, setup::default_check_seconds, task));
    };
    const auto done = [&workbench](const std::pair<std::vector<Error>, Verdicts>& outcome) {
        workbench.open_dialog(std::make_unique<VerdictsDialog>(workbench.editor, outcome.second));
        for (const Error& error : outcome.first)
            workbench.editor.alert("A map was not set up", error);
    };
    workbench.editor.jobs.start("Setting up and checking the folder", work, done).detach();
}

} // namespace gulch::ui
