#include "editor/tools/tools.hpp"

#include "editor/app/icons.hpp"
#include "editor/tools/automapping.hpp"

namespace gulch::tools {

void add_editing(Editor& editor) {
    constexpr Needs tiles = Needs::tile_layer, objects = Needs::object_layer;
    const std::initializer_list<app::ToolEntry> entries{
        {"stamp", "Stamp brush", "B", icon::stamp, tiles, 10, make_stamp_tool()},
        {"bucket", "Bucket fill", "F", icon::fill_drip, tiles, 30, make_bucket_tool()},
        {"shape", "Shape fill", "P", icon::shapes, tiles, 40, make_shape_tool()},
        {"eraser", "Eraser", "E", icon::eraser, tiles, 50, make_eraser_tool()},
        {"select", "Rectangle select", "R", icon::vector_square, tiles, 60, make_rectangle_select_tool()},
        {"wand", "Magic wand", "W", icon::wand_magic_sparkles, tiles, 70, make_wand_tool()},
        {"same_tile", "Select same tile", "S", icon::table_cells, tiles, 80, make_same_tile_tool()},
        {"objects", "Select objects", "S", icon::arrow_pointer, objects, 100, make_object_tool()},
        {"points", "Edit points", "O", icon::pen, objects, 110, make_points_tool()},
        {"rectangle", "Insert rectangle", "R", icon::square, objects, 120, make_insert_box_tool(Shape::rectangle)},
        {"point", "Insert point", "I", icon::location_dot, objects, 130, make_insert_point_tool()},
        {"ellipse", "Insert ellipse", "C", icon::circle, objects, 140, make_insert_box_tool(Shape::ellipse)},
        {"capsule", "Insert capsule", "Shift+C", icon::capsules, objects, 150, make_insert_box_tool(Shape::capsule)},
        {"polygon", "Insert polygon", "P", icon::draw_polygon, objects, 160, make_insert_path_tool(Shape::polygon)},
        {"polyline", "Insert polyline", "L", icon::wave_square, objects, 170, make_insert_path_tool(Shape::polyline)},
        {"tile", "Insert tile", "T", icon::image, objects, 180, make_insert_tile_tool()},
        {"text", "Insert text", "E", icon::font, objects, 190, make_insert_text_tool()}};
    for (const app::ToolEntry& entry : entries)
        editor.add_tool(entry);

    add_clipboard_actions(editor);
    add_selection_actions(editor);
    add_stamp_actions(editor);
    add_object_actions(editor);
    add_layer_actions(editor);
    add_map_actions(editor);
    add_automapping_actions(editor);
}

} // namespace gulch::tools
