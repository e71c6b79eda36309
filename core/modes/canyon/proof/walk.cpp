#include "core/modes/canyon/proof/walk.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace gulch::canyon {
namespace {

int start_column(const Shapes& shapes) {
    return shapes.lanes() * shapes.width() / 2;
}

int nearest(Bits columns, int x) {
    int best = std::countr_zero(columns);
    for (; columns != 0; columns &= columns - 1)
        if (const int column = std::countr_zero(columns); std::abs(column - x) < std::abs(best - x)) best = column;
    return best;
}

// The column in which the player steps into each row, found from the pocket downward.
std::vector<int> steps_into(const Shapes& shapes, const Pocket& pocket) {
    std::vector<int> columns(pocket.y + 1);
    Bits entries = pocket.entry;
    int x = start_column(shapes);
    for (int y = pocket.y; y >= 0; --y) {
        x = columns[y] = nearest(entries & standing_below(shapes, pocket.band, shapes.all_lanes(), y), x);
        if (y == 0) break;
        const Row row = shapes.row(pocket.band, shapes.all_lanes(), y - 1);
        const Bits run = row.open & bit(x) ? spread(bit(x), row.open) : 0;
        // To walk around a breakable is more like play than to shoot it.
        const bool can_walk = (run & standing_below(shapes, pocket.band, shapes.all_lanes(), y - 1)) != 0;
        entries = can_walk ? run : (bit(x) | run << 1 | run >> 1) & row.breakable;
    }
    return columns;
}

} // namespace

Replay replay_into(const Shapes& shapes, const Pocket& pocket) {
    Replay replay{{pocket.band}};
    if (!pocket.above.empty()) replay.bands.push_back(pocket.above);
    const auto add = [&](Move move, int times) { replay.moves.append(times, static_cast<char>(move)); };
    int x = start_column(shapes), y = 0;
    for (const int column : steps_into(shapes, pocket)) {
        add(column < x ? Move::left : Move::right, std::abs(column - x));
        if (shapes.row(pocket.band, shapes.all_lanes(), y++).breakable & bit(column)) add(Move::shoot, 1);
        add(Move::forward, 1);
        x = column;
    }
    return replay;
}

std::vector<Bits> way_into(const Shapes& shapes, const Pocket& pocket) {
    const std::vector<int> columns = steps_into(shapes, pocket);
    std::vector<Bits> way;
    for (std::size_t y = 0; y < columns.size(); ++y) {
        const auto [from, to] = std::minmax(columns[y], columns[std::min(y + 1, columns.size() - 1)]);
        way.push_back(low_bits(to + 1) & ~low_bits(from));
    }
    return way;
}

} // namespace gulch::canyon
