#include "editor/ui/play/details.hpp"
#include "editor/ui/play/display.hpp"
#include "editor/ui/widgets.hpp"

#include <map>

namespace gulch::ui {
namespace {

using Previews = std::map<play::Sprite, ScaledImage>;

Gid selected_tile(const Document& document) {
    const app::Picked& picked = document.picked;
    return picked.tiles.empty() ? Gid{} : document.map().tilesets[picked.tileset].gid_of(picked.tiles.front());
}

void draw_row(Editor& editor, Document& document, const play::SpriteInfo& info) {
    const float side = px(32), start = ImGui::GetCursorPosX();
    const Image& art = display_of(document).screen.painter().sprites.frame(info.sprite);
    document.attachments.get<Previews>()[info.sprite].draw(art.view(), display_of(document).version,
                                                           ScaledImage::fitted(art.size(), {side, side}));
    ImGui::SameLine(start + side + px(8));
    const float buttons = 2 * (side + ImGui::GetStyle().ItemSpacing.x);
    const bool own = play::assigned_sprite(document.level(), info.sprite).has_value();
    ImGui::BeginGroup();
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    text(info.name, own ? colour::accent : colour::text);
    clipped(info.purpose, colour::quiet, ImGui::GetContentRegionAvail().x - buttons);
    ImGui::PopStyleVar();
    ImGui::EndGroup();

    const auto assign_button = [&](std::string_view glyph, const std::string& name, bool enabled, Gid gid) {
        const Disabled scope(!enabled);
        if (icon_button(glyph, name, false, {}, side))
            editor.edit(document, "Assign sprite", [&](Map& map) { play::assign_sprite(map, info.sprite, gid); });
    };
    const Gid tile = selected_tile(document);
    ImGui::SameLine();
    align_right(2 * side);
    assign_button(icon::stamp, formatted("Use the selected tile as {}", info.name), !tile.empty(), tile);
    ImGui::SameLine(0, 0);
    assign_button(icon::xmark, formatted("Use the built-in {}", info.name), own, {});
}

} // namespace

void draw_sprite_list(Editor& editor, Document& document) {
    wrapped("Select a tile in the tileset, then give it a part. Its animation plays.", colour::quiet);
    for (const play::SpriteInfo& info : play::play_row(session_of(document).playable()->mode).sprites)
        draw_row(editor, document, info);
}

} // namespace gulch::ui
