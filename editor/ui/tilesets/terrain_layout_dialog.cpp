#include "core/edit/terrain/layouts.hpp"
#include "editor/tools/terrain_tool.hpp"
#include "editor/ui/tilesets/tilesets.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>

namespace gulch::ui {
namespace {

using terrain::Layout;

class TerrainLayoutDialog : public Dialog {
public:
    TerrainLayoutDialog(Workbench& workbench, Document& document)
        : workbench_(workbench), document_(document.shared_from_this()), sheet_(picked_tileset(document).tileset) {
        choose_block(document.picked.tiles.empty() ? Rect{0, 0, 1, 1} : picked_block(document));
    }

    std::string title() const override { return "Terrain from a layout"; }
    ImVec2 size() const override { return {780, 620}; }

    bool draw() override {
        field_label("Name", px(70));
        text_field("Terrain name", name_);
        draw_layout_choice();
        ImGui::AlignTextToFramePadding();
        if (!set_)
            clipped(set_.error().cause, colour::bad, px(620));
        else
            clipped(by_opacity()
                        ? "Drag over the terrain's tiles, or choose their layout above."
                        : "Click the layout's top left tile. The marks should cover the terrain, and nothing else.",
                    colour::quiet, px(620));
        ImGui::SameLine();
        zoom_buttons(view_);
        draw_sheet();
        const Answer answer = dialog_buttons("Create", has_transitions());
        if (answer == Answer::accept) create();
        return answer == Answer::none;
    }

private:
    bool by_opacity() const { return layout_ == std::ssize(terrain::standard_layouts()); }

    bool has_transitions() const {
        return set_ && std::ranges::any_of(
                           set_->tiles, [&](const auto& tile) { return tile.second != set_->tiles.begin()->second; });
    }

    void rebuild() {
        const Layout layout =
            by_opacity() ? terrain::layout_from_opacity(*sheet_, block_) : terrain::standard_layouts()[layout_];
        shown_ = Rect::at(block_.origin(), layout.size);
        set_ = terrain::set_from_layout(*sheet_, layout, block_.origin(), name_);
    }

    void choose_block(Rect block) {
        block_ = block;
        const Layout* found = terrain::detect_layout(*sheet_, block.origin());
        if (found && area(block.size()) > 1 && found->size != block.size()) found = nullptr;
        detected_ = found ? static_cast<int>(found - terrain::standard_layouts().data()) : -1;
        // Failing that, the first layout of the block's size, or else none.
        const auto same_size = std::ranges::find(terrain::standard_layouts(), block.size(), &Layout::size);
        if (!layout_chosen_)
            layout_ = found ? detected_ : static_cast<int>(same_size - terrain::standard_layouts().begin());
        rebuild();
    }

    void draw_layout_choice() {
        std::vector<std::string> names;
        for (const Layout& layout : terrain::standard_layouts())
            names.push_back(
                formatted("{}{}", layout.name, std::ssize(names) == detected_ ? " · matches the pixels" : ""));
        names.emplace_back(terrain::opacity_layout_name);
        field_label("Layout", px(70));
        if (!choice("Layout choice", layout_, std::vector<std::string_view>(names.begin(), names.end()))) return;
        layout_chosen_ = true;
        rebuild();
    }

    void draw_sheet() {
        const SheetView view(workbench_.editor, *sheet_, view_, "dialog tiles", {0, -footer_height()}, true);
        if (view.held && !view.dragged().empty() && view.dragged() != block_) choose_block(view.dragged());
        view.for_each_visible([&](TileId id, RectF box) {
            if (set_ && set_->tiles.contains(id)) draw_terrain_marks(*set_, set_->tiles.at(id), box);
        });
        view.outline(shown_, set_ ? colour::accent : colour::bad);
    }

    void create() {
        rebuild();
        if (!has_tileset(document_.get())) return;
        stage_tileset(workbench_.editor, *document_, "Add terrain set",
                      [&](Tileset& tileset) { tileset.wang_sets.push_back(*set_); });
        document_->commit();
        tools::terrain_brush(*document_) = {.set = picked_tileset(*document_).tileset->wang_sets.size() - 1};
        panel_state(*document_).page = TilesetPage::terrain;
        workbench_.editor.choose_tool("terrain");
    }

    Workbench& workbench_;
    std::shared_ptr<Document> document_;
    Shared<Tileset> sheet_;
    SheetState view_;
    std::string name_ = "Ground";
    Rect block_;
    int layout_ = 0; // One past the standard layouts goes by opacity.
    int detected_ = -1;
    bool layout_chosen_ = false;
    Rect shown_;
    Result<WangSet> set_;
};

} // namespace

void add_terrain_layout_dialog(Workbench& workbench) {
    workbench.editor.add_action(
        {.id = "tileset.terrain_layout",
         .title = "Terrain from a layout...",
         .menu = "Tileset",
         .order = 100,
         .icon = icon::table_cells_large,
         .run =
             [&workbench](Document* document) {
                 workbench.open_dialog(std::make_unique<TerrainLayoutDialog>(workbench, *document));
             },
         .enabled =
             [](Document* document) {
                 return has_tileset(document) && picked_tileset(*document).tileset->image.picture;
             }});
}

} // namespace gulch::ui
