#include "editor/tools/insert_tool.hpp"

// The tools that place an object with one click.
namespace gulch::tools {
namespace {

class InsertPointTool : public InsertTool {
    Result<Object> make(const Document& document, PointF, const Pointer& pointer, Snap snap) const override {
        return Object{.position = snapped_position(document.map(), pointer.pixel, snap), .shape = Shape::point};
    }
};

// Without a background of its own, a map is shown on a dark one.
Colour legible_colour(const Map& map) {
    const Colour ground = map.background.value_or(Colour{});
    return rgb(ground.red + 2 * ground.green + ground.blue > 512 ? 0x000000 : 0xFFFFFF);
}

class InsertTextTool : public InsertTool {
    Result<Object> make(const Document& document, PointF, const Pointer& pointer, Snap snap) const override {
        return Object{.position = snapped_position(document.map(), pointer.pixel, snap),
                      .size = {96, 20},
                      .shape = Shape::text,
                      .text = Text{.content = "Text", .colour = legible_colour(document.map()), .wrap = true}};
    }
};

// The tile selected in the tileset panel, flipped as the stamp is.
Result<Gid> picked_tile(const Document& document) {
    const app::Picked& picked = document.picked;
    if (picked.tiles.empty()) return fail("pick a tile in the tileset first");
    Gid gid = document.map().tilesets[picked.tileset].gid_of(picked.tiles.front());
    if (picked.stamp.size == Size{1, 1})
        gid.bits |= picked.stamp.layers.front().cells.at({}).bits & (Gid::flip_horizontal | Gid::flip_vertical);
    return gid;
}

class InsertTileTool : public InsertTool {
    Result<Object> make(const Document& document, PointF, const Pointer& pointer, Snap snap) const override {
        GULCH_LET(gid, picked_tile(document));
        Object object = tile_object(document.map(), gid, pointer.pixel);
        object.position = snapped(document.map(), object.position, snap);
        return object;
    }
};

} // namespace

std::shared_ptr<Tool> make_insert_point_tool() {
    return std::make_shared<InsertPointTool>();
}

std::shared_ptr<Tool> make_insert_text_tool() {
    return std::make_shared<InsertTextTool>();
}

std::shared_ptr<Tool> make_insert_tile_tool() {
    return std::make_shared<InsertTileTool>();
}

} // namespace gulch::tools
