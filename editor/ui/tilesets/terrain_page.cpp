#include "editor/tools/state.hpp"
#include "editor/tools/terrain_tool.hpp"
#include "editor/ui/tilesets/tilesets.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <utility>

namespace gulch::ui {
namespace {

using tools::TerrainBrush;

// A tile that shows the terrain: its own image, or else the tile that has most of it.
TileId image_of(const WangSet& set, terrain::ColourId colour) {
    if (set.colours[colour - 1].tile >= 0 || set.tiles.empty()) return set.colours[colour - 1].tile;
    return std::ranges::max_element(set.tiles, {},
                                    [&](const auto& entry) { return std::ranges::count(entry.second, colour); })
        ->first;
}

bool terrain_row(Editor& editor, const Tileset& tileset, const WangSet& set, terrain::ColourId colour, bool selected) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float side = px(32);
    const bool clicked = ImGui::Selectable("##terrain", selected, 0, {0, side});
    const WangColour& terrain = set.colours[colour - 1];
    const std::string name = terrain.name.empty() ? formatted("Terrain {}", colour) : terrain.name;
    mark(name);
    if (!ImGui::IsItemVisible()) return clicked;
    if (const TileId id = image_of(set, colour); tileset.has_tile(id))
        draw_tile_picture(editor, tileset, id, {start.x, start.y, side, side});
    draw_text({start.x + side + px(10), start.y + (side - ImGui::GetTextLineHeight()) / 2}, name);
    return clicked;
}

void draw_sets(Editor& editor, Document& document, const Tileset& tileset) {
    TerrainBrush& brush = tools::terrain_brush(document);
    for (std::size_t index = 0; index < tileset.wang_sets.size(); ++index) {
        const WangSet& set = tileset.wang_sets[index];
        ImGui::PushID(static_cast<int>(index));
        if (tileset.wang_sets.size() > 1) clipped(set.name, colour::quiet);
        for (std::size_t number = 1; number <= std::min<std::size_t>(set.colours.size(), 255); ++number) {
            const auto colour = static_cast<terrain::ColourId>(number);
            ImGui::PushID(colour);
            if (terrain_row(editor, tileset, set, colour, index == brush.set && colour == brush.colour)) {
                brush = {index, colour, false, brush.size};
                editor.choose_tool("terrain");
            }
            ImGui::PopID();
        }
        ImGui::PopID();
    }
}

struct LastTool {
    bool was_terrain = false;
};

// The panel shows what the tool paints with.
void follow_tool(Workbench& workbench, Document& document, bool is_terrain) {
    if (std::exchange(document.attachments.get<LastTool>().was_terrain, is_terrain) == is_terrain) return;
    TilesetPage& page = panel_state(document).page;
    if (!is_terrain) {
        if (page == TilesetPage::terrain) page = TilesetPage::tiles;
        return;
    }
    const std::vector<MapTileset>& tilesets = document.map().tilesets;
    const auto with_terrain =
        std::ranges::find_if(tilesets, [](const MapTileset& entry) { return !entry.tileset->wang_sets.empty(); });
    if (!tools::terrain_set(document) && with_terrain != tilesets.end())
        choose_tileset(document, with_terrain - tilesets.begin());
    page = TilesetPage::terrain;
    workbench.show_panel("Tileset");
}

void draw_options(Workbench& workbench, Document& document) {
    const bool is_terrain = tools::is_current_tool(workbench.editor, "terrain");
    follow_tool(workbench, document, is_terrain);
    if (!is_terrain) return;
    TerrainBrush& brush = tools::terrain_brush(document);
    if (icon_button(icon::eraser, "Erase terrain", brush.erases, "Alt")) brush.erases = !brush.erases;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(130));
    ImGui::SliderInt("##size", &brush.size, 1, tools::max_terrain_brush, "Size %d",
                     ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_Logarithmic);
    mark("Brush size");
}

} // namespace

void add_terrain_page(Workbench& workbench) {
    workbench.editor.add_tool(
        {"terrain", "Terrain brush", "T", icon::mountain, Needs::tile_layer, 20, tools::make_terrain_tool()});
    workbench.strip_items.emplace_back([&workbench](Document& document) { draw_options(workbench, document); });
}

void draw_terrain_page(Workbench& workbench, Document& document) {
    const Shared<Tileset> tileset = picked_tileset(document).tileset;
    ImGui::BeginChild("terrains", {0, -ImGui::GetFrameHeightWithSpacing()});
    if (tileset->wang_sets.empty())
        empty_state("With a terrain set, the terrain brush picks edges and corners for you. Make one from a standard "
                    "layout, or mark the tiles by hand.");
    draw_sets(workbench.editor, document, *tileset);
    ImGui::EndChild();
    const ImVec2 half{(ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2, 0};
    {
        const Disabled scope(tileset->is_collection());
        if (button("From layout...", {}, tileset->wang_sets.empty() ? Emphasis::primary : Emphasis::normal, half))
            workbench.run_later("tileset.terrain_layout");
    }
    ImGui::SameLine();
    if (button("Edit sets...", {}, Emphasis::normal, half)) workbench.run_later("tileset.terrain_sets");
}

} // namespace gulch::ui
