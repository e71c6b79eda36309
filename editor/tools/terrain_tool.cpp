#include "editor/tools/terrain_tool.hpp"

#include "core/edit/layers.hpp"
#include "core/edit/terrain/brush.hpp"
#include "core/render/placement.hpp"
#include "editor/tools/automapping.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace gulch::tools {
namespace {

using terrain::Node;
using terrain::NodeType;

// Between map pixels and the terrain's plane.
class PlaneView {
public:
    explicit PlaneView(const Map& map) {
        const Placement placement(map);
        const auto centre = [&](Point square) {
            return placement.cell_centre(terrain::cell_of(GridGeometry::of(map), square));
        };
        across_ = centre({1, 0}) - centre({0, 0});
        down_ = centre({0, 1}) - centre({0, 0});
        origin_ = centre({0, 0}) - (across_ + down_) * 0.5;
    }
    PointF to_pixels(PointF point) const { return origin_ + across_ * point.x + down_ * point.y; }
    PointF to_plane(PointF pixel) const {
        const auto cross = [](PointF a, PointF b) { return a.x * b.y - a.y * b.x; };
        return PointF{cross(pixel - origin_, down_), cross(across_, pixel - origin_)} * (1 / cross(across_, down_));
    }

private:
    PointF origin_;
    PointF across_;
    PointF down_;
};

// In squares, from the node under the pointer.
Rect brush_area(int size) {
    return {-(size - 1) / 2, -(size - 1) / 2, size, size};
}

// The path has no gaps, so after its first node only the brush's rim reaches anything new.
std::vector<Node> widened(const std::vector<Node>& path, int size) {
    const Rect area = brush_area(size);
    std::set<Node> all;
    for (const Node node : path)
        for (int y = area.y; y < area.bottom(); ++y) {
            const bool whole_row = node == path.front() || y == area.y || y == area.bottom() - 1;
            for (int x = area.x; x < area.right(); x += whole_row ? 1 : size - 1)
                all.insert(node + Point{x, y} * 2);
        }
    return {all.begin(), all.end()};
}

void keep_outside(const CellSelection& selection, const CellGrid& before, CellGrid& after) {
    for (const Rect area : after.differences(before))
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x)
                if (!selection.contains({x, y})) after.set({x, y}, before.at({x, y}));
}

class TerrainTool : public Tool {
public:
    void hover(Editor&, Document& document, const Pointer& pointer) override {
        if (!prepare(document)) return;
        Map map = document.map();
        fits_ = paint(map, document, pointer, first_nodes(document, pointer));
        if (fits_) document.preview = std::move(map);
    }

    void press(Editor& editor, Document& document, const Pointer& pointer) override {
        if (pointer.button == Button::right) return pick_up(document, pointer);
        if (const Result<> ready = prepare(document); !ready)
            return editor.notify(ready.error().cause, app::Notice::Kind::warning);
        dragging_ = terrain::type_of(node_at(document, pointer));
        stage(editor, document, pointer, first_nodes(document, pointer));
    }

    void drag(Editor& editor, Document& document, const Pointer& pointer) override {
        if (!dragging_ || !prepare(document)) return;
        std::vector<Node> nodes = terrain::nodes_along(*last_, point_of(document, pointer), *dragging_);
        if (*dragging_ != NodeType::edge) nodes.erase(nodes.begin());
        if (!nodes.empty()) stage(editor, document, pointer, nodes);
    }

    void release(Editor&, Document&, const Pointer&) override {
        dragging_.reset();
        ++seed_;
    }

    void cancel() override {
        dragging_.reset();
        last_.reset();
    }

    Marks marks(Editor&, Document& document, const Pointer* pointer) override {
        if (const Result<> ready = prepare(document); !ready) return {.hint = ready.error().cause};
        Marks marks{.hint = "Drag to paint · Alt erases · Ctrl paints whole tiles · Shift+click draws a line · "
                            "Right-click picks a terrain"};
        if (!pointer) return marks;
        if (!fits_) marks.hint = "The terrain set has no tiles that join up here";
        const PlaneView plane(document.map());
        const RectF box = to_real(brush_area(terrain_brush(document).size))
                              .moved(to_real(node_at(document, *pointer)) * 0.5 - PointF{0.5, 0.5});
        marks.lines.push_back({{plane.to_pixels(box.origin()), plane.to_pixels({box.right(), box.y}),
                                plane.to_pixels({box.right(), box.bottom()}), plane.to_pixels({box.x, box.bottom()})},
                               true,
                               fits_ ? Marks::usual : Marks::danger});
        return marks;
    }

private:
    Result<> prepare(Document& document) {
        const WangSet* set = terrain_set(document);
        if (!set || set->colours.empty())
            return fail("This tileset has no terrain yet: make some in the Tileset panel");
        GULCH_TRY(require_editable(document.map(), document.picked.layer, LayerType::tiles));
        const MapTileset& entry = document.map().tilesets[document.picked.tileset];
        const GridGeometry geometry = GridGeometry::of(document.map());
        if (!palette_ || set != set_ || entry.first_gid != tileset_.first_gid || geometry != palette_->geometry()) {
            palette_.emplace(entry, *set, geometry);
            tileset_ = entry;
            set_ = set;
        }
        return {};
    }

    static PointF point_of(const Document& document, const Pointer& pointer) {
        return PlaneView(document.map()).to_plane(pointer.pixel);
    }

    Node node_at(Document& document, const Pointer& pointer) const {
        const TerrainBrush& brush = terrain_brush(document);
        const PointF point = point_of(document, pointer);
        const bool by_cell =
            !palette_->lone_tile(brush.colour).empty() || (brush.size > 1 && palette_->type() != WangType::corner);
        return pointer.ctrl || by_cell ? terrain::centre_of(floored(point))
                                       : terrain::nearest_node(point, palette_->type());
    }

    std::vector<Node> first_nodes(Document& document, const Pointer& pointer) const {
        const Node node = node_at(document, pointer);
        if (!pointer.shift || !last_) return {node};
        return terrain::nodes_along(*last_, point_of(document, pointer), terrain::type_of(node));
    }

    bool paint(Map& map, Document& document, const Pointer& pointer, const std::vector<Node>& nodes) const {
        const TerrainBrush& brush = terrain_brush(document);
        const CellGrid before = document.current_layer()->tiles()->cells;
        const terrain::Stroke stroke{brush.colour, brush.erases != pointer.alt, widened(nodes, brush.size), seed_};
        if (!terrain::paint(map, document.picked.layer, *palette_, stroke)) return false;
        if (!document.picked.cells.empty())
            keep_outside(document.picked.cells, before, find_layer(map, document.picked.layer)->tiles()->cells);
        return true;
    }

    void stage(Editor& editor, Document& document, const Pointer& pointer, const std::vector<Node>& nodes) {
        editor.stage(document, "Paint terrain",
                     with_rules(editor, document, [&](Map& map) { fits_ = paint(map, document, pointer, nodes); }));
        last_ = point_of(document, pointer);
    }

    static void pick_up(Document& document, const Pointer& pointer) {
        const Gid gid = document.current_layer()->tiles()->cells.at(pointer.cell);
        const MapTileset* owner = resolve(document.map(), gid).owner;
        if (!owner) return;
        const PointF point = point_of(document, pointer);
        for (std::size_t index = 0; index < owner->tileset->wang_sets.size(); ++index) {
            const WangSet& set = owner->tileset->wang_sets[index];
            const WangId colours =
                terrain::Palette(*owner, set, GridGeometry::of(document.map())).colours_of(gid).value_or(WangId{});
            const terrain::ColourId nearest = colours[terrain::nearest_slot(point - to_real(floored(point)), set.type)];
            if (colours == WangId{}) continue;
            document.picked.tileset = owner - document.map().tilesets.data();
            document.picked.tiles.clear();
            TerrainBrush& brush = terrain_brush(document);
            brush = {index, nearest != 0 ? nearest : std::ranges::max(colours), false, brush.size};
            return;
        }
    }

    std::optional<terrain::Palette> palette_;
    MapTileset tileset_; // Keeps `set_` alive, so that an equal pointer means the same set.
    const WangSet* set_ = nullptr;
    std::optional<NodeType> dragging_;
    std::optional<PointF> last_; // Where it last painted, on the plane.
    std::uint64_t seed_ = 0;
    bool fits_ = true;
};

} // namespace

TerrainBrush& terrain_brush(Document& document) {
    TerrainBrush& brush = document.attachments.get<TerrainBrush>();
    if (document.map().tilesets.empty()) return brush;
    const std::vector<WangSet>& sets = document.map().tilesets[document.picked.tileset].tileset->wang_sets;
    if (brush.set >= sets.size()) brush.set = 0;
    if (!sets.empty() && brush.colour > sets[brush.set].colours.size()) brush.colour = 1;
    return brush;
}

const WangSet* terrain_set(Document& document) {
    if (document.map().tilesets.empty()) return nullptr;
    const std::vector<WangSet>& sets = document.map().tilesets[document.picked.tileset].tileset->wang_sets;
    return sets.empty() ? nullptr : &sets[terrain_brush(document).set];
}

std::shared_ptr<Tool> make_terrain_tool() {
    return std::make_shared<TerrainTool>();
}

} // namespace gulch::tools
