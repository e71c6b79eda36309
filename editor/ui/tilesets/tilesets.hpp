#pragma once

// The parts of the Tileset panel, and its dialogs. Each works on the tileset that the document has picked.

#include "editor/ui/tilesets/sheet_view.hpp"

#include <map>
#include <memory>

namespace gulch::ui {

enum class TilesetPage { tiles, kinds, terrain };

// For each document.
struct TilesetPanelState {
    TilesetPage page = TilesetPage::tiles;
    std::map<std::size_t, SheetState> sheets; // By tileset.
    std::string search;                       // In the list of all tilesets.
    int kinds_shown_in_frame = -2;
};
inline TilesetPanelState& panel_state(Document& document) {
    return document.attachments.get<TilesetPanelState>();
}

// The map must have a tileset.
inline const MapTileset& picked_tileset(const Document& document) {
    return document.map().tilesets[document.picked.tileset];
}
// With the kinds that its tiles inherit.
inline const Tileset& resolved_tileset(const Document& document) {
    return *document.level().tilesets[document.picked.tileset].tileset;
}
// Whether there is a picked tileset that can be edited.
inline bool has_tileset(const Document* document) {
    return !document->map().tilesets.empty() && !picked_tileset(*document).missing;
}
// Shows a tileset in the panel, with none of its tiles picked.
void choose_tileset(Document& document, std::size_t index);
// The smallest block of a sheet that holds the picked tiles.
Rect picked_block(const Document& document);
// One step for as long as the mouse is held, and none if nothing changes.
void stage_tileset(Editor& editor, Document& document, std::string label, const std::function<void(Tileset&)>& change);

// Draws the sheet in the rest of the panel, lets `use` draw on it and follow the mouse, and shows what it returns
// under it.
void panel_sheet(Editor& editor, Document& document, const std::function<std::string(const SheetView&)>& use);
void draw_tiles_page(Workbench& workbench, Document& document);
void draw_kinds_page(Workbench& workbench, Document& document);
void draw_terrain_page(Workbench& workbench, Document& document);
// In a tab of collision shapes, the tileset that they belong to. False in any other tab.
bool draw_sheet_for_shapes(Workbench& workbench, Document& document);

// Reads the image in the background, then opens the New tileset dialog.
void new_tileset_from(Workbench& workbench, const Path& image);
// Reads a tileset in the background, then adds and shows it.
void add_tileset_file(Workbench& workbench, Document& document, const Path& file);
// Adds a tileset as one undo step, and shows it.
void add_and_show(Workbench& workbench, Document& document, const MapTileset& tileset);

// A square that opens a colour picker.
bool colour_swatch(const char* name, Colour& value);
// A terrain's marks on a tile. Each terrain also has its number, where there is room.
void draw_terrain_marks(const WangSet& set, const WangId& marks, RectF screen);

// A dialog whose edits go straight into the document, each an undo step of its own.
class TilesetDialog : public Dialog {
public:
    TilesetDialog(Workbench& workbench, Document& document);
    ImVec2 size() const override { return {960, 640}; }
    bool draw() final;

protected:
    // `tileset` stays as it is for the whole frame, whatever is changed.
    virtual void draw_side(const Tileset& tileset) = 0;
    virtual void use_sheet(const Tileset& tileset, const SheetView& sheet) = 0;
    virtual std::string_view hint() const = 0;

    void change(std::string label, const std::function<void(Tileset&)>& edit) const;
    Workbench& workbench() const { return workbench_; }
    Document& document() const { return *document_; }

private:
    void undo_buttons();

    Workbench& workbench_;
    std::shared_ptr<Document> document_;
    // Undo and redo keep to the steps made here, so the tileset stays.
    std::size_t first_step_;
    std::size_t last_step_ = 0;
    SheetState sheet_;
};

} // namespace gulch::ui
