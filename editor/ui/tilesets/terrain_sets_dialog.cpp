#include "core/edit/terrain/sets.hpp"
#include "editor/tools/terrain_tool.hpp"
#include "editor/ui/tilesets/tilesets.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>

namespace gulch::ui {
namespace {

// The part of a tile that a place of a WangId stands for, in a set of that type.
RectF slot_box(WangType type, int slot, RectF tile) {
    const double share = type == WangType::corner ? 0.5 : 1.0 / 3;
    const PointF place = (to_real(terrain::slot_offsets[slot]) + PointF{1, 1}) * ((1 - share) / 2);
    return {tile.x + place.x * tile.width, tile.y + place.y * tile.height, tile.width * share, tile.height * share};
}

class TerrainSetsDialog : public TilesetDialog {
public:
    using TilesetDialog::TilesetDialog;
    std::string title() const override { return "Terrain sets"; }

private:
    std::string_view hint() const override { return "Drag to mark · Ctrl marks whole tiles · The right button clears"; }

    tools::TerrainBrush& brush() const { return tools::terrain_brush(document()); }

    void change_set(std::string label, const std::function<void(WangSet&)>& edit) const {
        change(std::move(label), [&](Tileset& tileset) { edit(tileset.wang_sets[brush().set]); });
    }

    void draw_side(const Tileset& tileset) override {
        draw_set_choice(tileset);
        // A copy, since each field below may replace the tileset.
        const WangSet* current = tools::terrain_set(document());
        if (!current) return;
        WangSet set = *current;
        field_label("Name", px(70));
        if (text_field("Set name", set.name))
            change_set("Rename terrain set", [&](WangSet& stored) { stored.name = set.name; });
        field_label("Match", px(70));
        constexpr std::array<std::string_view, 3> types{"Corners", "Edges", "Corners and edges"};
        if (enum_choice("Set type", set.type, types))
            change_set("Change terrain set type", [&](WangSet& stored) { stored.type = set.type; });
        draw_colours(set);
        draw_transformations(tileset.transformations);
    }

    void draw_set_choice(const Tileset& tileset) {
        const auto add_set = [&] {
            change("Add terrain set",
                   [](Tileset& changed) { changed.wang_sets.push_back(terrain::new_set("Ground", WangType::corner)); });
            brush() = {.set = tileset.wang_sets.size()};
        };
        if (tileset.wang_sets.empty()) {
            if (button("Add a terrain set", icon::file_circle_plus, Emphasis::primary)) add_set();
            return;
        }
        std::vector<std::string_view> names;
        names.reserve(tileset.wang_sets.size());
        for (const WangSet& set : tileset.wang_sets)
            names.emplace_back(set.name);
        ImGui::SetNextItemWidth(-2 * ImGui::GetFrameHeight() - px(4));
        enum_choice("Terrain set", brush().set, names);
        ImGui::SameLine(0, px(4));
        if (icon_button(icon::file_circle_plus, "Add a terrain set")) add_set();
        ImGui::SameLine(0, 0);
        if (icon_button(icon::trash, "Remove this set"))
            change("Remove terrain set", [&](Tileset& changed) {
                changed.wang_sets.erase(changed.wang_sets.begin() + static_cast<std::ptrdiff_t>(brush().set));
            });
    }

    void draw_colours(const WangSet& set) {
        ImGui::Spacing();
        heading("Terrains");
        for (std::size_t number = 1; number <= std::min(set.colours.size(), terrain::max_colours); ++number) {
            ImGui::PushID(static_cast<int>(number));
            draw_colour(static_cast<terrain::ColourId>(number), set.colours[number - 1]);
            ImGui::PopID();
        }
        const Disabled scope(set.colours.size() >= terrain::max_colours);
        if (!button("Add terrain")) return;
        change_set("Add terrain", [](WangSet& stored) {
            terrain::add_colour(stored, formatted("Terrain {}", stored.colours.size() + 1));
        });
        brush().colour = static_cast<terrain::ColourId>(set.colours.size() + 1);
    }

    void draw_colour(terrain::ColourId number, WangColour colour) {
        const float side = ImGui::GetFrameHeight();
        if (button(formatted("{}", number), {}, brush().colour == number ? Emphasis::primary : Emphasis::normal,
                   {side, side}))
            brush().colour = number;
        tooltip("Mark tiles with this terrain");
        ImGui::SameLine(0, px(4));
        bool changed = colour_swatch("Terrain colour", colour.colour);
        ImGui::SameLine(0, px(4));
        ImGui::SetNextItemWidth(-side - px(52));
        changed |= text_field("Terrain name", colour.name);
        if (ImGui::IsItemActivated()) brush().colour = number;
        ImGui::SameLine(0, px(4));
        ImGui::SetNextItemWidth(px(46));
        changed |= real_field("Probability", colour.probability, 0, 1e6);
        tooltip("Probability: how often it is chosen where several terrains fit");
        if (changed) change_set("Change terrain", [&](WangSet& stored) { stored.colours[number - 1] = colour; });
        ImGui::SameLine(0, px(2));
        if (icon_button(icon::trash, "Remove this terrain"))
            change_set("Remove terrain", [&](WangSet& stored) { terrain::remove_colour(stored, number); });
    }

    void draw_transformations(Transformations allowed) const {
        ImGui::Spacing();
        heading("To fill gaps, the brush may");
        bool changed = checkbox("Flip left and right", allowed.flip_horizontal);
        changed |= checkbox("Flip up and down", allowed.flip_vertical);
        changed |= checkbox("Rotate", allowed.rotate);
        changed |= checkbox("Only if no tile fits as it is", allowed.prefer_untransformed);
        if (changed) change("Change transformations", [&](Tileset& tileset) { tileset.transformations = allowed; });
    }

    void mark_trail(const SheetView& sheet, WangSet& set) const {
        const terrain::ColourId colour = sheet.held == ImGuiMouseButton_Left ? brush().colour : 0;
        for (const PointF point : sheet.trail()) {
            const std::optional<TileId> id = sheet.tile_at(floored(point));
            const int nearest = terrain::nearest_slot(point - to_real(floored(point)), set.type);
            for (int slot = 0; id && slot < 8; ++slot)
                if (slot == nearest || (ImGui::GetIO().KeyCtrl && terrain::uses_slot(set.type, slot)))
                    terrain::mark(set, *id, slot, colour);
        }
    }

    void use_sheet(const Tileset&, const SheetView& sheet) override {
        if (const WangSet* set = tools::terrain_set(document()); !set || set->colours.empty()) return;
        if (sheet.held) change_set("Mark terrain", [&](WangSet& set) { mark_trail(sheet, set); });
        const WangSet& set = *tools::terrain_set(document());
        sheet.for_each_visible([&](TileId id, RectF box) {
            ImGui::GetWindowDrawList()->AddRect(top_left(box), bottom_right(box), packed(colour::backdrop, 0.5F));
            if (const auto marks = set.tiles.find(id); marks != set.tiles.end())
                draw_terrain_marks(set, marks->second, box);
        });
        if (!sheet.hovered) return;
        const Point place = floored(*sheet.pointer);
        RectF box = sheet.box_of(unit_rect(place));
        if (!ImGui::GetIO().KeyCtrl)
            box = slot_box(set.type, terrain::nearest_slot(*sheet.pointer - to_real(place), set.type), box);
        ImGui::GetWindowDrawList()->AddRect(top_left(box), bottom_right(box), packed(colour::text), 0, 0, px(2));
    }
};

} // namespace

void add_terrain_sets_dialog(Workbench& workbench) {
    workbench.editor.add_action({.id = "tileset.terrain_sets",
                                 .title = "Terrain sets...",
                                 .menu = "Tileset",
                                 .order = 110,
                                 .icon = icon::mountain,
                                 .run =
                                     [&workbench](Document* document) {
                                         workbench.open_dialog(
                                             std::make_unique<TerrainSetsDialog>(workbench, *document));
                                     },
                                 .enabled = has_tileset});
}

void draw_terrain_marks(const WangSet& set, const WangId& marks, RectF screen) {
    for (int slot = 0; slot < 8; ++slot) {
        if (marks[slot] == 0 || marks[slot] > set.colours.size() || !terrain::uses_slot(set.type, slot)) continue;
        const RectF box = slot_box(set.type, slot, screen).grown(-1);
        ImGui::GetWindowDrawList()->AddRectFilled(top_left(box), bottom_right(box),
                                                  packed(set.colours[marks[slot] - 1].colour, 0.55F), px(2));
        const std::string number = formatted("{}", marks[slot]);
        if (const ImVec2 extent = text_size(number); set.colours.size() > 1 && extent.y <= box.height + 2)
            draw_text(top_left(RectF::at(box.centre() - PointF{extent.x, extent.y} * 0.5, {})), number,
                      colour::backdrop);
    }
}

} // namespace gulch::ui
