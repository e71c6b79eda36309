#include "editor/ui/shell/shell.hpp"
#include "editor/ui/tilesets/tilesets.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gulch::ui {
namespace {

void draw_empty(Workbench& workbench) {
    empty_state("This map has no tiles to paint with yet. Drop an image on the window, or:");
    ImGui::Spacing();
    const ImVec2 wide{ImGui::GetContentRegionAvail().x, 0};
    if (button("New tileset from an image...", icon::image, Emphasis::primary, wide))
        workbench.run_later("tileset.new");
    if (button("Add a tileset file...", icon::folder_open, Emphasis::normal, wide))
        workbench.run_later("tileset.add_file");
}

void draw_tabs(Document& document) {
    const std::vector<MapTileset>& tilesets = document.map().tilesets;
    const float side = ImGui::GetFrameHeight();
    const auto title_of = [&](std::size_t index) {
        const std::string& name = tilesets[index].tileset->name;
        return with_icon(tilesets[index].missing ? icon::triangle_exclamation : "", name.empty() ? "Unnamed" : name);
    };
    begin_tabs(side);
    for (std::size_t index = 0; index < tilesets.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        if (tab(title_of(index), index == document.picked.tileset)) {
            choose_tileset(document, index);
            document.picked.focus = app::Focus::tileset;
        }
        ImGui::PopID();
    }
    end_tabs();
    ImGui::SameLine(0, 0);
    if (icon_button(icon::chevron_down, "All tilesets")) ImGui::OpenPopup("all");
    if (!ImGui::BeginPopup("all")) return;
    for (std::size_t index = 0; index < tilesets.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        if (menu_item(title_of(index), {}, {}, index == document.picked.tileset)) choose_tileset(document, index);
        ImGui::PopID();
    }
    ImGui::EndPopup();
}

void draw_page_buttons(Workbench& workbench, TilesetPage& page) {
    constexpr std::array<std::string_view, 3> titles{"Tiles", "Kinds", "Terrain"};
    for (std::size_t index = 0; index < titles.size(); ++index) {
        const auto other = static_cast<TilesetPage>(index);
        if (button(titles[index], {}, page == other ? Emphasis::lit : Emphasis::flat)) page = other;
        ImGui::SameLine(0, px(2));
    }
    align_right(ImGui::GetFrameHeight());
    if (icon_button(icon::ellipsis, "Tileset actions")) ImGui::OpenPopup("actions");
    if (!ImGui::BeginPopup("actions")) return;
    for (const app::Action* action : sorted_actions(workbench.editor))
        if (action->menu == "Tileset") workbench.action_item(action->id);
    ImGui::EndPopup();
}

// False if there are no tiles to show.
bool draw_trouble(Workbench& workbench, const Document& document) {
    const MapTileset& entry = picked_tileset(document);
    const Tileset& tileset = *entry.tileset;
    if (entry.missing || (!tileset.is_collection() && !tileset.image.picture)) {
        const FileRef& file = entry.missing ? entry.file : tileset.image.file;
        wrapped(formatted("{} is missing. Its cells are kept.",
                          file.path.empty() ? file.written : to_utf8(file.path.filename())),
                colour::caution);
        return !entry.missing;
    }
    if (tileset.is_collection() && tileset.tiles.empty() && button("Add images...", icon::images, Emphasis::primary))
        workbench.run_later("tileset.add_images");
    return true;
}

void draw_panel(Workbench& workbench, Document& document) {
    if (document.map().tilesets.empty()) return draw_empty(workbench);
    if (document.map().tilesets.size() > 1) draw_tabs(document);
    TilesetPage& page = panel_state(document).page;
    draw_page_buttons(workbench, page);
    if (!draw_trouble(workbench, document)) return;
    switch (page) {
    case TilesetPage::tiles: return draw_tiles_page(workbench, document);
    case TilesetPage::kinds: return draw_kinds_page(workbench, document);
    case TilesetPage::terrain: return draw_terrain_page(workbench, document);
    }
}

} // namespace

void add_tilesets_panel(Workbench& workbench) {
    workbench.panels.push_back(
        {.name = "Tileset", .dock = Dock::side_bottom, .order = 0, .draw = [&workbench](Document& document) {
             draw_panel(workbench, document);
         }});
}

void choose_tileset(Document& document, std::size_t index) {
    if (std::exchange(document.picked.tileset, index) != index) document.picked.tiles.clear();
}

Rect picked_block(const Document& document) {
    const int columns = std::max(1, picked_tileset(document).tileset->columns());
    Rect block;
    for (const TileId id : document.picked.tiles)
        block = block.united(unit_rect({id % columns, id / columns}));
    return block;
}

void stage_tileset(Editor& editor, Document& document, std::string label, const std::function<void(Tileset&)>& change) {
    Shared<Tileset> changed = picked_tileset(document).tileset;
    change(changed.edit());
    if (changed == picked_tileset(document).tileset) return;
    editor.stage(document, std::move(label),
                 [&](Map& map) { map.tilesets[document.picked.tileset].tileset = changed; });
}

void panel_sheet(Editor& editor, Document& document, const std::function<std::string(const SheetView&)>& use) {
    const Shared<Tileset> tileset = picked_tileset(document).tileset;
    SheetState& state = panel_state(document).sheets[document.picked.tileset];
    ImGui::PushID(static_cast<int>(document.picked.tileset));
    const std::string status =
        use(SheetView(editor, *tileset, state, "tiles", {0, -ImGui::GetFrameHeightWithSpacing()}));
    ImGui::PopID();
    ImGui::AlignTextToFramePadding();
    clipped(status, colour::quiet,
            ImGui::GetContentRegionAvail().x - 3 * ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
    ImGui::SameLine();
    zoom_buttons(state);
}

} // namespace gulch::ui
