#include "core/render/animation.hpp"
#include "editor/ui/tilesets/tilesets.hpp"
#include "editor/ui/widgets.hpp"

#include <utility>

namespace gulch::ui {
namespace {

using Frames = std::vector<AnimationFrame>;

constexpr int max_duration_ms = 3'600'000;

class AnimationDialog : public TilesetDialog {
public:
    AnimationDialog(Workbench& workbench, Document& document)
        : TilesetDialog(workbench, document), tile_(document.picked.tiles.front()), picked_(document.picked.tiles) {}

    std::string title() const override { return formatted("Animation of tile {}", tile_); }

private:
    std::string_view hint() const override { return "Click a tile to add it as a frame"; }

    void change_frames(std::string label, const std::function<void(Frames&)>& edit) const {
        change(std::move(label), [&](Tileset& tileset) { edit(tileset.edit_tile(tile_).animation); });
    }

    void draw_side(const Tileset& tileset) override {
        const Tile* tile = tileset.find_tile(tile_);
        const Frames frames = tile ? tile->animation : Frames{};
        draw_preview(tileset, frames);
        field_label("Frame time, ms", px(112));
        ImGui::SetNextItemWidth(px(60));
        int_field("Frame time", duration_ms_, 1, max_duration_ms);
        ImGui::SameLine();
        {
            const Disabled scope(frames.empty());
            if (button("Set all"))
                change_frames("Change frame times", [&](Frames& all) {
                    for (AnimationFrame& frame : all)
                        frame.duration_ms = duration_ms_;
                });
        }
        if (frames.empty() && picked_.size() > 1 &&
            button(formatted("Use the {} picked tiles", picked_.size()), icon::film, Emphasis::primary))
            change_frames("Add frames", [&](Frames& all) {
                for (const TileId id : picked_)
                    all.push_back({id, duration_ms_});
            });
        ImGui::BeginChild("frames");
        for (std::size_t index = 0; index < frames.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            draw_frame(tileset, frames, index);
            ImGui::PopID();
        }
        ImGui::EndChild();
    }

    void draw_preview(const Tileset& tileset, const Frames& frames) const {
        const auto now = static_cast<std::int64_t>(ImGui::GetTime() * 1000);
        ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(112)});
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  packed(colour::backdrop), px(4));
        draw_tile_picture(workbench().editor, tileset, animated_tile(tileset, tile_, now),
                          box_between(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()).grown(-px(8)));
        if (frames.size() > 1)
            workbench().request_frame(static_cast<double>(frame_at(frames, now).still.until - now) / 1000);
    }

    void draw_frame(const Tileset& tileset, const Frames& frames, std::size_t index) const {
        const float side = ImGui::GetFrameHeight();
        ImGui::Dummy({side, side});
        draw_tile_picture(workbench().editor, tileset, frames[index].tile,
                          box_between(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()));
        ImGui::SameLine();
        field_label(formatted("Tile {}", frames[index].tile), px(76));
        ImGui::SetNextItemWidth(-3 * side - px(4));
        if (int duration = frames[index].duration_ms; int_field("Duration", duration, 1, max_duration_ms))
            change_frames("Change frame time", [&](Frames& all) { all[index].duration_ms = duration; });
        const auto move_button = [&](std::string_view glyph, std::string_view name, std::size_t other) {
            const Disabled scope(other >= frames.size());
            if (icon_button(glyph, name))
                change_frames("Move frame", [&](Frames& all) { std::swap(all[index], all[other]); });
            ImGui::SameLine(0, 0);
        };
        ImGui::SameLine(0, px(4));
        move_button(icon::chevron_up, "Earlier", index - 1);
        move_button(icon::chevron_down, "Later", index + 1);
        if (icon_button(icon::trash, "Remove frame"))
            change_frames("Remove frame",
                          [&](Frames& all) { all.erase(all.begin() + static_cast<std::ptrdiff_t>(index)); });
    }

    void use_sheet(const Tileset&, const SheetView& sheet) override {
        if (const auto place = sheet.place_of(tile_)) sheet.outline(unit_rect(*place), colour::accent);
        if (!sheet.hovered) return;
        sheet.outline(unit_rect(floored(*sheet.pointer)), colour::text, 1);
        if (sheet.pressed && sheet.held == ImGuiMouseButton_Left)
            change_frames("Add frame", [&](Frames& all) { all.push_back({*sheet.hovered, duration_ms_}); });
    }

    TileId tile_;
    std::vector<TileId> picked_;
    int duration_ms_ = 100;
};

} // namespace

void add_animation_dialog(Workbench& workbench) {
    workbench.editor.add_action(
        {.id = "tileset.animation",
         .title = "Tile animation...",
         .menu = "Tileset",
         .order = 120,
         .icon = icon::film,
         .run =
             [&workbench](Document* document) {
                 workbench.open_dialog(std::make_unique<AnimationDialog>(workbench, *document));
             },
         .enabled = [](Document* document) { return has_tileset(document) && !document->picked.tiles.empty(); }});
}

} // namespace gulch::ui
