#include "editor/ui/properties/form.hpp"

#include <algorithm>
#include <array>

namespace gulch::ui {
namespace {

using app::Focus;

struct Page {
    Focus focus = Focus::map;
    std::string_view title;
    void (*draw)(Workbench&, Document&, const Map&) = nullptr;
};
constexpr std::array all_pages{Page{Focus::map, "Map", draw_map_form}, Page{Focus::layer, "Layer", draw_layer_form},
                               Page{Focus::objects, "Object", draw_object_form},
                               Page{Focus::tileset, "Tileset", draw_tileset_form},
                               Page{Focus::tiles, "Tile", draw_tile_form}};

// A tileset that is opened alone has no map, layers or objects.
std::span<const Page> pages_of(const Document& document) {
    return std::span(all_pages).last(document.is_tileset() ? 2 : all_pages.size());
}

// The page follows what was last picked. These buttons go back to any other.
void draw_page_buttons(std::span<const Page> pages, Focus& focus) {
    const float gap = px(2);
    float spare = ImGui::GetContentRegionAvail().x + gap;
    for (const Page& page : pages)
        spare -= text_size(page.title).x + gap;
    for (const Page& page : pages) {
        if (&page != pages.data()) ImGui::SameLine(0, gap);
        const float width =
            text_size(page.title).x + std::clamp(spare / static_cast<float>(pages.size()), 1.0F, px(40));
        if (button(page.title, {}, page.focus == focus ? Emphasis::lit : Emphasis::flat, {width, 0}))
            focus = page.focus;
        mark(formatted("{} properties", page.title));
    }
}

void draw_panel(Workbench& workbench, Document& document) {
    const std::span<const Page> pages = pages_of(document);
    if (!std::ranges::contains(pages, document.picked.focus, &Page::focus)) document.picked.focus = pages.front().focus;
    draw_page_buttons(pages, document.picked.focus);
    const Page& page = *std::ranges::find(pages, document.picked.focus, &Page::focus);
    const Map map = document.map();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(6, 4));
    if (ImGui::BeginChild(static_cast<ImGuiID>(ImGui::GetID(&page)), {}, ImGuiChildFlags_NavFlattened))
        page.draw(workbench, document, map);
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

} // namespace

void add_properties_panel(Workbench& workbench) {
    workbench.panels.push_back({.name = "Properties",
                                .dock = Dock::side_bottom,
                                .order = 10,
                                .draw = [&workbench](Document& document) { draw_panel(workbench, document); },
                                .icon = icon::sliders});
    const auto add = [&](std::string id, std::string title, std::string menu, Focus focus) {
        workbench.editor.add_action({.id = std::move(id),
                                     .title = std::move(title),
                                     .menu = std::move(menu),
                                     .order = 900,
                                     .icon = icon::sliders,
                                     .run = [&workbench, focus](Document* document) {
                                         document->picked.focus = focus;
                                         workbench.show_panel("Properties");
                                     }});
    };
    add("map.properties", "Map properties", "Map", Focus::map);
    add("layer.properties", "Layer properties", "Layer", Focus::layer);
    add("object.properties", "Object properties", "", Focus::objects);
    add("tileset.properties", "Tileset properties", "Tileset", Focus::tileset);
    add("tile.properties", "Tile properties", "Tileset", Focus::tiles);
}

} // namespace gulch::ui
