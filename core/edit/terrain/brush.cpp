#include "core/edit/terrain/brush.hpp"

#include "core/edit/terrain/solver.hpp"

#include <algorithm>
#include <set>

namespace gulch::terrain {
namespace {

std::vector<Point> squares_in(Rect area) {
    std::vector<Point> squares;
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            squares.push_back({x, y});
    return squares;
}

Gid pick(const Palette::Pattern& pattern, double luck) {
    double left = luck * pattern.weight;
    for (const Palette::Variant& variant : pattern.variants) {
        left -= variant.weight;
        if (left < 0) return variant.gid;
    }
    return pattern.variants.back().gid;
}

class Painter {
public:
    Painter(const Map& map, const CellGrid& cells, const Palette& palette, const Stroke& stroke)
        : bounds_(map.infinite ? Rect{}.grown(max_coordinate - 1) : Rect::at({}, map.size)), before_(cells),
          palette_(palette), stroke_(stroke), lone_tile_(palette.lone_tile(stroke.colour)) {
        for (const Node node : stroke.nodes)
            if (const Point square = squares_at(node).origin(); type_of(node) == NodeType::centre && read(square))
                whole_.insert(square);
    }

    bool paint(CellGrid& cells) const {
        if (stroke_.erases && !palette_.background()) {
            clear(cells);
            return true;
        }
        const auto choices = solve(palette_, wish(), [&](Point square) { return read(square); });
        if (!choices) return false;
        for (const Choice& choice : *choices)
            cells.set(cell_of(palette_.geometry(), choice.square), tile_for(choice));
        return true;
    }

private:
    std::optional<Gid> read(Point square) const {
        const Point cell = cell_of(palette_.geometry(), square);
        return bounds_.contains(cell) ? std::optional(before_.at(cell)) : std::nullopt;
    }

    // For a terrain with a lone tile: whether a square is of that terrain once the stroke is done.
    bool is_member(Point square) const {
        if (whole_.contains(square)) return !stroke_.erases;
        const std::optional<Gid> gid = read(square);
        // Ground goes on past the map's edge, but a road does not turn off there.
        if (!gid) return palette_.type() == WangType::mixed;
        const std::optional<WangId> colours = palette_.colours_of(*gid);
        return *gid == lone_tile_ || (colours && std::ranges::contains(*colours, stroke_.colour));
    }

    Wish wish() const {
        Wish wish{.colour = stroke_.erases ? *palette_.background() : stroke_.colour, .seed = stroke_.seed};
        for (const Node node : stroke_.nodes) {
            const int slot = type_of(node) == NodeType::corner ? 1 : 0;
            if (type_of(node) != NodeType::centre && uses_slot(palette_.type(), slot))
                wish.nodes.emplace_back(node, wish.colour);
        }
        for (const Point square : whole_)
            for (int slot = 0; slot < 8; ++slot) {
                if (!uses_slot(palette_.type(), slot)) continue;
                const Node node = node_of(square, slot);
                const bool joins = lone_tile_.empty() || std::ranges::all_of(squares_in(squares_at(node)),
                                                                             [&](Point p) { return is_member(p); });
                wish.nodes.emplace_back(node, joins ? wish.colour : 0);
            }
        return wish;
    }

    Gid tile_for(const Choice& choice) const {
        const Gid old = *read(choice.square);
        const std::optional<WangId> old_colours = palette_.colours_of(old);
        const bool whole = whole_.contains(choice.square);
        const Gid fresh = pick(*choice.pattern, luck_at(choice.square, stroke_.seed));
        if (fresh.empty() && !lone_tile_.empty() && is_member(choice.square)) return lone_tile_;
        if (fresh.empty() && !old_colours) return old;
        // A tile that still fits stays, so that the brush does not shuffle the variations beside it.
        return old_colours == choice.pattern->colours && !whole ? old : fresh;
    }

    // With no transitions to nothing, erasing can only take whole tiles away.
    void clear(CellGrid& cells) const {
        for (const Node node : stroke_.nodes)
            for (const Point square : squares_in(squares_at(node)))
                if (const std::optional<Gid> gid = read(square); gid && palette_.colours_of(*gid))
                    cells.set(cell_of(palette_.geometry(), square), {});
    }

    Rect bounds_;
    CellGrid before_;
    const Palette& palette_;
    const Stroke& stroke_;
    Gid lone_tile_;
    std::set<Point> whole_; // The squares whose centre is in the stroke.
};

} // namespace

bool paint(Map& map, LayerKey layer, const Palette& palette, const Stroke& stroke) {
    Layer* found = find_layer(map, layer);
    if (!found || !found->tiles() || !palette.has_colour(stroke.colour)) return false;
    CellGrid& cells = found->tiles()->cells;
    return Painter(map, cells, palette, stroke).paint(cells);
}

} // namespace gulch::terrain
