#include "core/formats/tiled/cell_text.hpp"
#include "core/formats/tiled/elements.hpp"
#include "core/map/limits.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace gulch::tiled {
namespace {

const Node* old_data(const Writing& writing, const TileLayer& tiles) {
    const Node* old = writing.old(tiles.data_origin, "data");
    return old && old->cells ? old : nullptr;
}

Encoding encoding_of(const Writing& writing, const TileLayer& tiles) {
    const Encoding encoding = writing.encoding.value_or(tiles.encoding);
    return encoding == Encoding::xml && writing.syntax == Syntax::json ? Encoding::csv : encoding;
}

// A setting of Tiled's that only the map's own node holds.
int setting(const Node* node, std::string_view name, int fallback) {
    int value = fallback;
    if (node) parse(node->value(name), value);
    return value;
}

Size chunk_size_of(const Writing& writing) {
    const Node* map = writing.old(writing.map->origin, "map");
    const Node* settings = map ? map->child("editorsettings") : nullptr;
    const Node* size = settings ? settings->child("chunksize") : nullptr;
    return {std::clamp(setting(size, "width", 16), 4, 1024), std::clamp(setting(size, "height", 16), 4, 1024)};
}

// `old` lends its packed bytes, and `model` its white space.
CellBlock block_of(const Writing& writing, const TileLayer& tiles, Rect area, const Node* old, const Node* model) {
    CellBlock block{.area = area,
                    .encoding = encoding_of(writing, tiles),
                    .cells = tiles.cells,
                    .compression_level = setting(writing.old(writing.map->origin, "map"), "compressionlevel", -1)};
    if (model && model->cells->encoding == block.encoding && model->syntax == writing.syntax)
        block.style = model->cells->style;
    if (old && old->cells->encoding == block.encoding) block.packed = old->cells->packed;
    return block;
}

struct Chunk {
    Rect area;
    const Node* old = nullptr;
};

bool before_by_rows(Point a, Point b) {
    return std::tie(a.y, a.x) < std::tie(b.y, b.x);
}

// The chunks of a grid of `size` that hold any of `cells`, row by row.
std::vector<Chunk> cover(const CellGrid& cells, Size size) {
    std::set<Point, decltype(&before_by_rows)> corners(before_by_rows);
    cells.for_each_chunk([&](Rect stored, const CellGrid::Chunk&) {
        for (int y = stored.y - floor_mod(stored.y, size.height); y < stored.bottom(); y += size.height) {
            for (int x = stored.x - floor_mod(stored.x, size.width); x < stored.right(); x += size.width) {
                if (!is_clear(cells, stored.intersected(Rect::at({x, y}, size)))) corners.insert({x, y});
            }
        }
    });
    const Rect world = Rect::from_edges(-max_coordinate, -max_coordinate, max_coordinate, max_coordinate);
    std::vector<Chunk> chunks;
    chunks.reserve(corners.size());
    for (const Point corner : corners)
        chunks.push_back({Rect::at(corner, size).intersected(world)});
    return chunks;
}

// The old chunks, less those that an edit emptied, and new ones for the cells outside them.
std::vector<Chunk> plan_chunks(const Writing& writing, const TileLayer& tiles, const Node* data) {
    std::vector<Chunk> kept;
    CellGrid rest = tiles.cells;
    for (const Node& child : data ? std::span(data->children) : std::span<const Node>()) {
        if (child.name != "chunk") continue;
        const Rect area = child.cells->area;
        if (child.cells->was_clear || !is_clear(tiles.cells, area)) kept.push_back({area, &child});
        rest.fill(area, {});
    }
    const std::vector<Chunk> added = cover(rest, chunk_size_of(writing));
    std::vector<Chunk> chunks;
    auto next = added.begin();
    for (const Chunk& chunk : kept) {
        while (next != added.end() && before_by_rows(next->area.origin(), chunk.area.origin()))
            chunks.push_back(*next++);
        chunks.push_back(chunk);
    }
    chunks.insert(chunks.end(), next, added.end());
    return chunks;
}

void write_chunks(const Writing& writing, NodeWriter& data, const TileLayer& tiles) {
    const Node* first = data.old_child("chunk");
    for (const auto& [area, old] : plan_chunks(writing, tiles, data.old())) {
        NodeWriter out(writing, "chunk", old);
        out.field("x", area.x, 0, Stated::usually);
        out.field("y", area.y, 0, Stated::usually);
        out.field("width", area.width, 0, Stated::always);
        out.field("height", area.height, 0, Stated::always);
        out.set_cells(block_of(writing, tiles, area, old, old ? old : first));
        data.add(out.finish());
    }
}

// What the layer was read from, unless the map has been resized since.
const CellBlock* block_as_read(const Writing& writing, const TileLayer& tiles) {
    const Node* old = old_data(writing, tiles);
    return old && old->cells->map_size == writing.map->size ? old->cells.get() : nullptr;
}

} // namespace

Rect stored_area(const Writing& writing, const TileLayer& tiles) {
    const Rect whole = Rect::at({}, writing.map->size);
    const CellBlock* old = block_as_read(writing, tiles);
    if (!old) return whole;
    if (writing.map->infinite) return tiles.data_origin.verbatim->syntax == Syntax::xml ? old->area : whole;
    Rect own = old->style ? old->area : whole.united(old->cells.bounds());
    if (const Rect used = own.contains(whole) ? Rect{} : tiles.cells.bounds(); !used.empty() && !own.contains(used))
        own = own.united(whole);
    const bool fits = std::max(own.width, own.height) <= limits::map_side && area(own.size()) <= limits::layer_cells;
    return fits ? own : whole;
}

Node write_data(const Writing& writing, const TileLayer& tiles) {
    const Encoding encoding = encoding_of(writing, tiles);
    NodeWriter out(writing, "data", old_data(writing, tiles));
    out.field("encoding", std::string(encoding == Encoding::xml ? "" : encoding == Encoding::csv ? "csv" : "base64"));
    out.field("compression", encoding > Encoding::base64 ? spell(encoding) : "");
    if (writing.map->infinite) {
        write_chunks(writing, out, tiles);
        return out.finish();
    }
    CellBlock block = block_of(writing, tiles, stored_area(writing, tiles), out.old(), out.old());
    if (const CellBlock* old = block_as_read(writing, tiles))
        old->cells.for_each_cell([&](Point cell, Gid gid) { block.cells.set(cell, gid); });
    out.set_cells(std::move(block));
    return out.finish();
}

} // namespace gulch::tiled
