#pragma once

#include "editor/app/editor.hpp"

#include <memory>

namespace gulch::tools {

using app::Button;
using app::Document;
using app::Editor;
using app::Marks;
using app::Needs;
using app::Pointer;
using app::Tool;

// The painting and object tools, and the actions of the Edit, Layer and Map menus that ask nothing first.
void add_editing(Editor& editor);

std::shared_ptr<Tool> make_stamp_tool();
std::shared_ptr<Tool> make_bucket_tool();
std::shared_ptr<Tool> make_shape_tool();
std::shared_ptr<Tool> make_eraser_tool();
std::shared_ptr<Tool> make_rectangle_select_tool();
std::shared_ptr<Tool> make_wand_tool();
std::shared_ptr<Tool> make_same_tile_tool();
std::shared_ptr<Tool> make_object_tool();
std::shared_ptr<Tool> make_points_tool();
// For a rectangle, an ellipse or a capsule.
std::shared_ptr<Tool> make_insert_box_tool(Shape shape);
// For a polygon or a polyline.
std::shared_ptr<Tool> make_insert_path_tool(Shape shape);
std::shared_ptr<Tool> make_insert_point_tool();
std::shared_ptr<Tool> make_insert_text_tool();
std::shared_ptr<Tool> make_insert_tile_tool();

void add_clipboard_actions(Editor& editor);
void add_selection_actions(Editor& editor);
void add_stamp_actions(Editor& editor);
void add_object_actions(Editor& editor);
void add_layer_actions(Editor& editor);
void add_map_actions(Editor& editor);

} // namespace gulch::tools
