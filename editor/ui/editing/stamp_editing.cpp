#include "editor/ui/editing/stamp_editing.hpp"

#include "core/edit/map_size.hpp"
#include "core/edit/stamp_map.hpp"
#include "editor/tools/stamp_library.hpp"
#include "editor/ui/editing/stamp_picture.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>

namespace gulch::ui {
namespace {

// What a tab that shows a variation belongs to.
struct StampLink {
    Path file; // Empty for any other tab.
    std::string name;
    Stamp stored;
    std::uint64_t step = 0; // The one that it was taken from.
};

void open_as_map(Editor& editor, const Path& file, const std::string& name, const Variation& variation) {
    constexpr int room_to_grow = 4;
    Map map = stamp_as_map(variation.stamp, variation.grid);
    resize_map(map, Rect::at({}, map.size).grown(room_to_grow));
    Document& document = editor.add_untitled(std::move(map), name);
    document.attachments.get<StampLink>() = {file, name, variation.stamp, document.history().current().id};
}

void store(Editor& editor, Document& document, StampLink& link) {
    link.step = document.history().current().id;
    Map map = document.map();
    if (const Rect content = content_bounds(map); !content.empty()) resize_map(map, content);
    const Variation edited{stamp_from_map(map), grid_of(map)};
    if (edited.stamp.empty()) return;
    const auto kept = tools::kept_stamps(editor).find(link.file);
    NamedStamp stamp = kept == tools::kept_stamps(editor).end() ? NamedStamp{link.name} : kept->second.stamp;
    const auto old = std::ranges::find(stamp.variations, link.stored, &Variation::stamp);
    if (old == stamp.variations.end())
        stamp.variations.push_back(edited);
    else
        *old = {edited.stamp, edited.grid, old->probability};
    link.stored = edited.stamp;
    tools::keep_stamp(editor, stamp, link.file);
    // A stamp holds no objects or tileset files, so a tab with such is still unsaved work.
    const auto holds_more = [](const PlacedLayer& placed) { return !placed.layer->tiles() && !placed.layer->group(); };
    if (std::ranges::none_of(map.tilesets, has_unsaved_file) && std::ranges::none_of(placed_layers(map), holds_more))
        document.mark_saved({}, link.step, document.map());
}

class StampDialog : public Dialog {
public:
    StampDialog(Editor& editor, const Path& file)
        : editor_(editor), file_(file), stamp_(tools::kept_stamps(editor).at(file).stamp),
          at_hand_(editor.current() ? tools::stamp_at_hand(editor, *editor.current()) : Variation{}) {}

    std::string title() const override { return "Edit stamp"; }

    bool draw() override {
        constexpr std::array<std::string_view, 10> keys{"None", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
        field_label("Name");
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        text_field("Stamp name", stamp_.name, ImGuiInputTextFlags_AutoSelectAll);
        field_label("Key");
        choice("Stamp key", stamp_.key, keys);
        ImGui::Spacing();
        const std::optional<std::size_t> to_paint = draw_variations();
        {
            const Disabled scope(at_hand_.stamp.empty());
            if (button("Add the current stamp as a variation", icon::clone)) stamp_.variations.push_back(at_hand_);
        }
        const Answer answer = dialog_buttons("Save", !trimmed(stamp_.name).empty());
        if (answer == Answer::accept || to_paint) tools::keep_stamp(editor_, stamp_, file_);
        if (to_paint) open_as_map(editor_, file_, stamp_.name, stamp_.variations[*to_paint]);
        return answer == Answer::none && !to_paint;
    }

private:
    // Returns the one whose tiles are to be edited.
    std::optional<std::size_t> draw_variations() {
        std::vector<Variation>& variations = stamp_.variations;
        std::optional<std::size_t> to_paint, to_remove;
        const float side = px(64), row = side + ImGui::GetStyle().ItemSpacing.y;
        pictures_.resize(variations.size());
        ImGui::BeginChild("variations", {0, row * std::min(3.5F, static_cast<float>(variations.size()))});
        for (std::size_t index = 0; index < variations.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            ImGui::Dummy({side, side});
            const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
            ImGui::GetWindowDrawList()->AddRectFilled(min, max, packed(colour::backdrop), px(3));
            pictures_[index].draw(variations[index].grid, variations[index].stamp, min, max);
            ImGui::SameLine();
            ImGui::BeginGroup();
            field_label("Probability");
            real_field("Probability of the variation", variations[index].probability, 0, 1e6);
            if (button("Edit tiles", icon::pen)) to_paint = index;
            ImGui::SameLine();
            {
                const Disabled scope(variations.size() == 1);
                if (button("Remove", icon::trash)) to_remove = index;
            }
            ImGui::EndGroup();
            ImGui::PopID();
        }
        ImGui::EndChild();
        if (to_remove) variations.erase(variations.begin() + static_cast<std::ptrdiff_t>(*to_remove));
        return to_paint;
    }

    Editor& editor_;
    Path file_;
    NamedStamp stamp_;
    Variation at_hand_;
    std::vector<StampPicture> pictures_;
};

} // namespace

void edit_stamp(Workbench& workbench, const Path& file) {
    workbench.open_dialog(std::make_unique<StampDialog>(workbench.editor, file));
}

void draw_stamp_banner(Editor& editor, Document& document) {
    StampLink& link = document.attachments.get<StampLink>();
    if (link.file.empty() || !document.file().empty()) return;
    if (!document.has_staged() && link.step != document.history().current().id) store(editor, document, link);
    ImGui::SetCursorPos({ImGui::GetCursorPosX() + px(8), ImGui::GetCursorPosY() + px(4)});
    clipped(with_icon(icon::stamp, formatted("What you paint here is kept in the stamp \"{}\".", link.name)),
            colour::info);
    ImGui::Dummy({0, px(2)});
}

} // namespace gulch::ui
