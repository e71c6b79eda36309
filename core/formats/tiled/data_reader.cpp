#include "core/base/text.hpp"
#include "core/formats/tiled/cell_text.hpp"
#include "core/formats/tiled/elements.hpp"
#include "core/formats/tiled/threads.hpp"
#include "core/map/limits.hpp"

#include <algorithm>
#include <atomic>

namespace gulch::tiled {
namespace {

// One <data> or <chunk>.
struct Block {
    Node* node = nullptr;
    Rect area;
};

struct LayerPlan {
    Layer* layer = nullptr;
    std::vector<Block> blocks;
    Result<> outcome;
    bool spills = false; // Past the edge of a finite map.
};

// What a block takes up in a CellGrid.
std::int64_t stored_cells(Size size) {
    constexpr int side = CellGrid::chunk_side;
    return area({ceil_div(size.width, side) * side, ceil_div(size.height, side) * side});
}

Rect read_area(Reading& reading, Node& node, Size usual, Stated stated) {
    NodeReader in(reading, node);
    Rect area;
    in.field("x", area.x);
    in.field("y", area.y);
    in.field("width", area.width, usual.width, stated);
    in.field("height", area.height, usual.height, stated);
    return area;
}

// Before anything is allocated for it.
Block checked_block(Reading& reading, Node& sized, Node& content, Rect area) {
    NodeReader in(reading, sized);
    in.limit("width", area.width, 0, limits::map_side);
    in.limit("height", area.height, 0, limits::map_side);
    in.limit("x", area.x, -max_coordinate, max_coordinate - area.width);
    in.limit("y", area.y, -max_coordinate, max_coordinate - area.height);
    if (gulch::area(area.size()) > limits::layer_cells)
        reading.refuse(sized.line, formatted("the {} is {} x {} cells, and the limit is {} in all", sized.name,
                                             area.width, area.height, with_commas(limits::layer_cells)));
    return {&content, area};
}

Encoding read_encoding(const Reading& reading, const Node& data) {
    const std::string_view encoding = data.value("encoding"), compression = data.value("compression");
    if (encoding.empty()) return Encoding::xml;
    if (encoding == "csv") return Encoding::csv;
    if (encoding != "base64")
        reading.refuse(data.line, formatted("the encoding {} is neither csv nor base64", excerpt(encoding)));
    if (compression.empty()) return Encoding::base64;
    const Encoding packing = from_tiled_name<Encoding>(compression).value_or(Encoding::base64);
    if (packing <= Encoding::base64)
        reading.refuse(data.line, formatted("the compression {} is none of zlib, gzip, zstd", excerpt(compression)));
    return packing;
}

// <tile> elements that stand among comments, as the text that they would have been.
void gather_tile_elements(Node& node) {
    for (Node& child : node.children) {
        if (child.name != "tile") continue;
        child.understood = true;
        node.text += formatted("<tile gid=\"{}\"/>", child.value("gid"));
    }
}

LayerPlan plan_layer(Reading& reading, const Map& map, Layer& layer, Node& node) {
    LayerPlan plan{&layer};
    const Rect area = read_area(reading, node, map.size, Stated::usually);
    Node* data = node.child("data");
    if (!data) return plan;
    TileLayer& tiles = *layer.tiles();
    tiles.data_origin = NodeReader(reading, *data).origin();
    tiles.encoding = read_encoding(reading, *data);
    data->cells =
        std::make_shared<const CellBlock>(CellBlock{.area = area, .encoding = tiles.encoding, .map_size = map.size});
    for (Node& chunk : data->children) {
        if (chunk.name != "chunk") continue;
        gather_tile_elements(chunk);
        plan.blocks.push_back(checked_block(reading, chunk, chunk, read_area(reading, chunk, {}, Stated::always)));
    }
    gather_tile_elements(*data);
    const bool blank = trimmed(data->content()).empty() && (map.infinite || tiles.encoding == Encoding::xml);
    if (plan.blocks.empty() && !blank) plan.blocks.push_back(checked_block(reading, node, *data, area));
    return plan;
}

// Notes what saving needs in order to give the same text again.
void remember(const Block& block, const Map& map, TileLayer& tiles) {
    Node& node = *block.node;
    const std::string_view text = node.content();
    CellBlock kept{.area = block.area,
                   .encoding = tiles.encoding,
                   .style = style_of(text, tiles.encoding, block.area.width),
                   .map_size = map.size};
    kept.was_clear = node.name == "chunk" && is_clear(tiles.cells, block.area);
    if (tiles.encoding > Encoding::base64) {
        std::string& packed = kept.packed.edit() = trimmed(text);
        if (packed.contains('\n')) std::erase_if(packed, [](unsigned char letter) { return letter <= ' '; });
    }
    const bool line_per_row = kept.style->between_rows.contains('\n') && !kept.style->between_cells.contains('\n');
    tiles.lines.runs.edit().push_back({block.area, node.bulk_line + count_line_ends(kept.style->before), line_per_row});
    node.cells = std::make_shared<const CellBlock>(std::move(kept));
    node.text.clear();
}

// The model has no cells beyond a finite map's edge. The <data> keeps them for the next save.
bool set_aside_outer_cells(const Map& map, const LayerPlan& plan, Node& data) {
    const Rect inside = Rect::at({}, map.size);
    if (map.infinite ||
        std::ranges::all_of(plan.blocks, [&](const Block& block) { return inside.contains(block.area); }))
        return false;
    CellGrid& cells = plan.layer->tiles()->cells;
    CellBlock kept = *data.cells;
    CellGrid inner;
    cells.for_each_cell([&](Point cell, Gid gid) { (inside.contains(cell) ? inner : kept.cells).set(cell, gid); });
    cells = inner;
    data.cells = std::make_shared<const CellBlock>(std::move(kept));
    return !data.cells->cells.bounds().empty();
}

Result<> decode_layer(const Map& map, const LayerPlan& plan, const Task& task) {
    TileLayer& tiles = *plan.layer->tiles();
    for (const Block& block : plan.blocks) {
        if (task.should_stop()) return fail("opening was cancelled");
        if (const auto decoded = decode_cells(block.node->content(), tiles.encoding, block.area, tiles.cells); !decoded)
            return fail(formatted("layer {}: {}", excerpt(plan.layer->name), decoded.error().cause), {},
                        block.node->bulk_line + decoded.error().line);
        remember(block, map, tiles);
    }
    return {};
}

} // namespace

void read_cells(Reading& reading, Map& map) {
    std::vector<LayerPlan> plans;
    std::int64_t total = 0;
    for (Layer* layer : all_layers(map)) {
        if (!layer->tiles() || reading.load.error) continue;
        for (const Block& block :
             plans.emplace_back(plan_layer(reading, map, *layer, *reading.tile_layers[plans.size()])).blocks)
            if (total += stored_cells(block.area.size()); total > limits::map_cells)
                return reading.refuse(block.node->line, "the layers together have more cells than the limit of " +
                                                            with_commas(limits::map_cells));
    }
    if (reading.load.error) return;

    std::atomic<std::size_t> done = 0;
    const auto decode = [&](std::size_t index) {
        LayerPlan& plan = plans[index];
        plan.outcome = decode_layer(map, plan, reading.load.task);
        if (plan.outcome && !plan.blocks.empty())
            plan.spills = set_aside_outer_cells(map, plan, *reading.tile_layers[index]->child("data"));
        reading.load.task.report(static_cast<double>(++done) / static_cast<double>(plans.size()));
    };
    for_each_job(total, plans.size(), decode);
    for (const LayerPlan& plan : plans) {
        if (!plan.outcome) reading.refuse(plan.outcome.error().line, plan.outcome.error().cause);
        if (plan.spills)
            reading.warn(
                plan.layer->origin.line,
                formatted("layer {} has cells beyond the map's edge; they are not shown", excerpt(plan.layer->name)));
    }
}

} // namespace gulch::tiled
