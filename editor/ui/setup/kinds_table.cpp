#include "editor/ui/setup/kinds_table.hpp"

#include "editor/ui/tilesets/kind_style.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <ranges>

namespace gulch::ui {
namespace {

bool kind_choice(setup::Proposal& proposal, Mode mode) {
    std::vector<Kind> kinds = tile_kinds(mode);
    for (const KindRow& row : kind_table())
        if (proposal.cells == 0 && row.marks_rectangle() && row.works_in(mode)) kinds.push_back(row.kind);
    const std::vector styles(std::from_range, kinds | std::views::transform(style_of));
    const std::vector<std::string_view> titles(std::from_range, styles | std::views::transform(&KindStyle::title));
    auto index = static_cast<int>(std::ranges::find(kinds, proposal.kind) - kinds.begin());
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!choice("Kind for " + describe(proposal.clue), index, titles)) return false;
    proposal.answer(kinds[index]);
    return true;
}

bool use_choice(setup::Proposal& proposal) {
    if (!proposal.unsure) {
        const Disabled scope(!proposal.kind);
        const bool changed = ImGui::Checkbox("##use", &proposal.accepted);
        mark("Use " + describe(proposal.clue));
        return changed;
    }
    const bool yes = button("Yes", {}, Emphasis::normal, {px(42), 0});
    ImGui::SameLine(0, px(2));
    const bool no = button("No", {}, Emphasis::normal, {px(42), 0});
    if (yes || no) proposal.answer(yes ? proposal.kind : std::nullopt);
    return yes || no;
}

bool draw_row(setup::Proposal& proposal, Mode mode) {
    const Colour aside = proposal.unsure ? colour::caution : colour::quiet;
    const Colour tint = proposal.accepted ? colour::text : aside;
    ImGui::TableNextColumn();
    bool changed = use_choice(proposal);
    ImGui::TableNextColumn();
    clipped(describe(proposal.clue), tint);
    ImGui::TableNextColumn();
    changed |= kind_choice(proposal, mode);
    ImGui::TableNextColumn();
    clipped(describe_count(proposal), colour::quiet);
    ImGui::TableNextColumn();
    clipped(proposal.reason, aside);
    return changed;
}

} // namespace

bool kinds_table(std::vector<setup::Proposal>& proposals, Mode mode) {
    if (proposals.empty()) {
        empty_state(
            "Nothing in this map is waiting for a kind. To give tiles their kinds, paint them in the Tileset panel.");
        return false;
    }
    if (!ImGui::BeginTable("kinds", 5, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) return false;
    ImGui::TableSetupColumn("Use", ImGuiTableColumnFlags_WidthFixed, px(86));
    ImGui::TableSetupColumn("Found", ImGuiTableColumnFlags_WidthStretch, 3);
    ImGui::TableSetupColumn("Becomes", ImGuiTableColumnFlags_WidthFixed, px(130));
    ImGui::TableSetupColumn("In", ImGuiTableColumnFlags_WidthStretch, 2);
    ImGui::TableSetupColumn("Because", ImGuiTableColumnFlags_WidthStretch, 4);
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableHeadersRow();
    bool changed = false;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(proposals.size()));
    while (clipper.Step())
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(index);
            changed |= draw_row(proposals[index], mode);
            ImGui::PopID();
        }
    ImGui::EndTable();
    return changed;
}

} // namespace gulch::ui
