#include "core/modes/canyon/proof/reach.hpp"

#include <algorithm>

namespace gulch::canyon {
namespace {

Bits climb(Bits below, Row row, int y, SideEntries sides, Bits left_edge, Bits right_edge) {
    const Bits walked_in = (sides.left & bit(y) ? left_edge : 0) | (sides.right & bit(y) ? right_edge : 0);
    return spread((below & row.passable()) | (walked_in & row.open), row.open);
}

// The rows in which a player can stand at each edge of some region.
SideEntries edges_reached(const Shapes& shapes, SideEntries sides) {
    const Bits left_edge = 1, right_edge = bit(shapes.width() - 1);
    SideEntries edges;
    for (const int region : shapes.in_use()) {
        Bits standing = ~Bits{0};
        for (int y = 0; y < shapes.height(); ++y) {
            const Row row = shapes.row(region, y);
            // To leave on the side that one came in by, in the same row, gains nothing.
            if (climb(standing, row, y, {.right = sides.right}, left_edge, right_edge) & left_edge)
                edges.left |= bit(y);
            if (climb(standing, row, y, {.left = sides.left}, left_edge, right_edge) & right_edge)
                edges.right |= bit(y);
            standing = climb(standing, row, y, sides, left_edge, right_edge);
        }
    }
    return edges;
}

} // namespace

Bits standing_below(const Shapes& shapes, const Band& band, Lanes lanes, int y, SideEntries sides) {
    const Bits left_edge = shapes.in_band(1, lanes.first);
    const Bits right_edge = shapes.in_band(bit(shapes.width() - 1), lanes.last);
    Bits standing = ~Bits{0};
    for (int row = 0; row < y; ++row)
        standing = climb(standing, shapes.row(band, lanes, row), row, sides, left_edge, right_edge);
    return standing;
}

Reach::Reach(const Shapes& shapes) : shapes_(&shapes), sides_(shapes.lanes()) {
    std::vector<bool> stale(sides_.size(), true);
    const auto widen = [&](int lane, Bits SideEntries::* side, Bits rows) {
        if (lane < 0 || lane >= shapes.lanes() || (rows & ~(sides_[lane].*side)) == 0) return;
        sides_[lane].*side |= rows;
        stale[lane] = true;
    };
    while (std::ranges::contains(stale, true))
        for (int lane = 0; lane < shapes.lanes(); ++lane) {
            if (!stale[lane]) continue;
            stale[lane] = false;
            const SideEntries edges = edges_reached(shapes, sides_[lane]);
            widen(lane - 1, &SideEntries::right, edges.left);
            widen(lane + 1, &SideEntries::left, edges.right);
        }
}

bool Reach::reaches(const Band& band, Lanes chosen, const Goal& goal, SideEntries sides) const {
    return (standing_below(*shapes_, band, chosen, goal.y, sides) & goal.entry) != 0;
}

bool Reach::is_possible(const Band& band, Lanes chosen, const Goal& goal) const {
    return reaches(band, chosen, goal, sides_of(chosen));
}

bool Reach::fits(int region, int lane, const Goal& goal) const {
    return (shapes_->in_band(shapes_->row(region, goal.y).open, lane) & goal.shut) == 0;
}

bool Reach::fill_rest(Band& band, Lanes chosen, const Goal& goal) const {
    for (int lane = 0; lane < shapes_->lanes(); ++lane) {
        if (lane >= chosen.first && lane <= chosen.last) continue;
        const auto found =
            std::ranges::find_if(shapes_->in_use(), [&](int region) { return fits(region, lane, goal); });
        if (found == shapes_->in_use().end()) return false;
        band[lane] = *found;
    }
    return true;
}

bool Reach::complete(Band& band, Lanes chosen, const Goal& goal, Effort& effort) const {
    if (!effort.spend() || !is_possible(band, chosen, goal)) return false;
    if (is_certain(band, chosen, goal)) return fill_rest(band, chosen, goal);

    // Choose next on a side whose help is enough alone, or on either in turn if it takes both.
    const SideEntries sides = sides_of(chosen);
    const bool leftward =
        reaches(band, chosen, goal, {.left = sides.left}) ||
        (!reaches(band, chosen, goal, {.right = sides.right}) && (chosen.last - chosen.first) % 2 == 0);
    const int lane = leftward ? --chosen.first : ++chosen.last;
    for (const int region : shapes_->in_use()) {
        if (!fits(region, lane, goal)) continue;
        band[lane] = region;
        if (complete(band, chosen, goal, effort)) return true;
        if (effort.exhausted()) break;
    }
    return false;
}

} // namespace gulch::canyon
