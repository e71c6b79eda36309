#include "editor/ui/tilesets/tilesets.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gulch::ui {

bool colour_swatch(const char* name, Colour& value) {
    ImVec4 channels = to_vec4(value);
    const bool changed =
        ImGui::ColorEdit3(name, &channels.x, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoLabel);
    mark(name);
    const auto byte = [](float channel) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(channel, 0.0F, 1.0F) * 255));
    };
    if (changed) value = {byte(channels.x), byte(channels.y), byte(channels.z)};
    return changed;
}

TilesetDialog::TilesetDialog(Workbench& workbench, Document& document)
    : workbench_(workbench), document_(document.shared_from_this()), first_step_(document.history().position()) {}

bool TilesetDialog::draw() {
    if (document_->map().tilesets.empty()) return false;
    const Shared<Tileset> tileset = picked_tileset(*document_).tileset;
    const float height = -footer_height();
    ImGui::BeginChild("side", {px(270), height});
    draw_side(*tileset);
    ImGui::EndChild();
    ImGui::SameLine(0, px(12));
    ImGui::BeginChild("main", {0, height});
    ImGui::AlignTextToFramePadding();
    clipped(hint(), colour::quiet, ImGui::GetContentRegionAvail().x - 4 * ImGui::GetFrameHeight());
    ImGui::SameLine();
    zoom_buttons(sheet_);
    use_sheet(*tileset, SheetView(workbench_.editor, *tileset, sheet_, "dialog tiles", {}, true));
    ImGui::EndChild();

    ImGui::Spacing();
    undo_buttons();
    ImGui::SameLine();
    align_right(px(84));
    return !button("Done", {}, Emphasis::primary, {px(84), 0}) &&
           (ImGui::GetIO().WantTextInput || !dialog_key(ImGuiKey_Escape));
}

void TilesetDialog::undo_buttons() {
    const auto wanted = [](bool possible, std::string_view glyph, std::string_view name, std::string_view shortcut,
                           ImGuiKeyChord keys) {
        const Disabled scope(!possible);
        const bool clicked = icon_button(glyph, name, false, shortcut);
        return possible && (clicked || (!ImGui::IsAnyItemActive() && ImGui::IsKeyChordPressed(keys)));
    };
    const History& history = document_->history();
    last_step_ = std::min(std::max(last_step_, history.position()), history.steps().size() - 1);
    if (wanted(history.position() > first_step_, icon::rotate_left, "Undo", "Ctrl+Z", ImGuiMod_Ctrl | ImGuiKey_Z))
        document_->undo();
    ImGui::SameLine(0, px(2));
    if (wanted(history.position() < last_step_, icon::rotate_right, "Redo", "Ctrl+Y", ImGuiMod_Ctrl | ImGuiKey_Y))
        document_->redo();
}

void TilesetDialog::change(std::string label, const std::function<void(Tileset&)>& edit) const {
    stage_tileset(workbench_.editor, *document_, std::move(label), edit);
}

} // namespace gulch::ui
