#include "core/edit/tilesets.hpp"
#include "core/map/limits.hpp"
#include "editor/ui/properties/form.hpp"

#include <array>
#include <cfloat>

namespace gulch::ui {
namespace {

using Title = std::string_view;
constexpr auto alignments = std::to_array<Title>(
    {"Automatic", "Top left", "Top", "Top right", "Left", "Centre", "Right", "Bottom left", "Bottom", "Bottom right"});
constexpr auto render_sizes = std::to_array<Title>({"Its own", "The map's grid"});
constexpr auto fill_modes = std::to_array<Title>({"Stretch", "Keep proportions"});

// Null, with a message, if there is none to edit.
const MapTileset* editable_tileset(const Document& document, const Map& map) {
    const MapTileset* entry = map.tilesets.empty() ? nullptr : &map.tilesets[document.picked.tileset];
    if (entry && !entry->missing) return entry;
    empty_state(entry ? "This tileset's file is missing." : "The map has no tileset yet.");
    return nullptr;
}

SheetGrid grid_of(const Tileset& sheet) {
    return {sheet.tile_size, sheet.margin, sheet.spacing};
}

// Cells keep their tile numbers, as in Tiled.
Result<> cut_anew(Map& map, std::size_t index, const ImageRef& image, SheetGrid grid) {
    if (index >= map.tilesets.size()) return fail("the tileset is gone");
    GULCH_LET(cut, sheet_tileset({}, image, grid));
    Tileset sheet = *map.tilesets[index].tileset;
    sheet.image = cut.image;
    sheet.tile_size = cut.tile_size;
    sheet.margin = cut.margin;
    sheet.spacing = cut.spacing;
    sheet.declared_columns = cut.declared_columns;
    sheet.declared_tile_count = cut.declared_tile_count;
    return replace_tileset(map, index, std::move(sheet));
}

// A new grid can renumber other tilesets, so it is applied once and not with each digit typed.
void grid_popup(Editor& editor, Document& document, const Tileset& sheet) {
    auto& grid = editor.attachments.get<SheetGrid>();
    if (ImGui::IsWindowAppearing()) grid = grid_of(sheet);
    const auto row = [](std::string_view label, int& value, int low) {
        field_label(label, px(90));
        ImGui::SetNextItemWidth(px(110));
        int_field(label, value, low, limits::tile_side);
    };
    row("Tile width", grid.tile_size.width, 1);
    row("Tile height", grid.tile_size.height, 1);
    row("Margin", grid.margin, 0);
    row("Spacing", grid.spacing, 0);
    const Answer answer = dialog_buttons("Apply");
    if (answer == Answer::accept)
        editor.edit(document, "Change grid",
                    [&](Map& map) { return cut_anew(map, document.picked.tileset, sheet.image, grid); });
    if (answer != Answer::none) ImGui::CloseCurrentPopup();
}

void sheet_rows(const Form<Tileset>& form) {
    const Tileset& sheet = form.first();
    if (fields::image_row(sheet.image))
        choose_image(*form.workbench, *form.document, sheet.image,
                     [index = form.document->picked.tileset, grid = grid_of(sheet)](Map& map, const ImageRef& image) {
                         return cut_anew(map, index, image, grid);
                     });
    form.row("Clear colour", &Tileset::image, transparent_colour_field);
    fields::row_label("Grid");
    if (button(formatted("{} × {} pixels", sheet.tile_size.width, sheet.tile_size.height), icon::table_cells,
               Emphasis::normal, {-FLT_MIN, 0}))
        ImGui::OpenPopup("grid");
    mark("Grid");
    tooltip("Change the tile size, margin and spacing");
    if (!ImGui::BeginPopup("grid")) return;
    grid_popup(form.workbench->editor, *form.document, sheet);
    ImGui::EndPopup();
}

void transformation_rows(const Form<Tileset>& form) {
    using Allowed = Transformations;
    fields::section("The terrain brush may");
    for (const auto& [label, flag] : {std::pair{"Flip across", &Allowed::flip_horizontal},
                                      {"Flip down", &Allowed::flip_vertical},
                                      {"Rotate", &Allowed::rotate},
                                      {"Prefer unturned", &Allowed::prefer_untransformed}})
        form.row(label, [&flag](auto& tileset) -> auto& { return tileset.transformations.*flag; }, fields::flag);
}

} // namespace

void draw_tileset_form(Workbench& workbench, Document& document, const Map& map) {
    const MapTileset* entry = editable_tileset(document, map);
    if (!entry) return;
    const std::size_t index = document.picked.tileset;
    const Form<Tileset> form{
        &workbench, document.shared_from_this(), {&*entry->tileset}, [index](Map& changed, const auto& change) {
            if (index < changed.tilesets.size()) change(changed.tilesets[index].tileset.edit());
        }};
    ImGui::PushID(static_cast<int>(index));
    fields::fact("File", entry->file.empty() ? "Embedded in the map" : to_utf8(entry->file.path.filename()));
    form.row("Name", &Tileset::name, fields::line);
    form.class_row("tileset");
    if (!entry->tileset->is_collection()) sheet_rows(form);
    form.pair("Drawing offset", &Tileset::tile_offset, fields::whole(-limits::tile_side, limits::tile_side));
    form.row("Object anchor", &Tileset::object_alignment, fields::one_of(alignments));
    form.row("Drawn size", &Tileset::render_at_grid_size, fields::one_of(render_sizes));
    form.row("When resized", &Tileset::preserve_aspect, fields::one_of(fill_modes));
    if (!entry->tileset->wang_sets.empty()) transformation_rows(form);
    form.custom_properties(inherited_by(map, form.first()));
    ImGui::PopID();
}

void draw_tile_form(Workbench& workbench, Document& document, const Map& map) {
    const MapTileset* entry = editable_tileset(document, map);
    if (!entry) return;
    const std::vector<TileId> ids = document.picked.tiles;
    if (ids.empty()) return empty_state("Pick a tile in the Tileset panel.");
    const std::size_t index = document.picked.tileset;
    Form<Tile> form{&workbench, document.shared_from_this(), {}, [index, ids](Map& changed, const auto& change) {
                        for (const TileId id : ids)
                            if (index < changed.tilesets.size() && changed.tilesets[index].tileset->has_tile(id))
                                change(changed.tilesets[index].tileset.edit().edit_tile(id));
                    }};
    const Tile plain;
    for (const TileId id : ids)
        form.subjects.push_back(entry->tileset->find_tile(id) ? entry->tileset->find_tile(id) : &plain);

    ImGui::PushID(static_cast<int>(entry->gid_of(ids.front()).bits));
    if (ids.size() > 1)
        fields::fact("Picked", count_of(ids.size(), "tile"));
    else
        fields::fact("Id", formatted("{} in {}", ids.front(), entry->tileset->name));
    form.class_row("tile");
    form.row("Probability", &Tile::probability, fields::real_between(0, max_coordinate));
    if (ids.size() == 1 && entry->tileset->is_collection() && fields::image_row(form.first().image))
        choose_image(workbench, document, form.first().image,
                     [all = form.for_each](Map& changed, const ImageRef& image) {
                         all(changed, [&](Tile& tile) {
                             if (tile.image.size() != image.size()) tile.image_part.reset();
                             tile.image = image;
                         });
                         return Result<>();
                     });
    form.custom_properties(inherited_by(map, document.level(), entry->gid_of(ids.front())));
    ImGui::PopID();
}

} // namespace gulch::ui
