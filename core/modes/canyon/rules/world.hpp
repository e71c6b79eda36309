#pragma once

#include "core/modes/canyon/rules/replay.hpp"

#include <optional>
#include <vector>

namespace gulch::canyon {

// A place in a world is a Point. x counts columns from the left wall. y grows downward as on a map: the start row
// is 0, and with regions 16 tall the first band has the rows -1 to -16.
inline constexpr Point ahead{0, -1};

// Bands stacked above the start row, and the player. It holds its own cells, so it outlives its pool.
class World {
public:
    World() = default;
    explicit World(const Pool& pool, const std::vector<Band>& bands = {});

    Point player;

    void add_band(const Pool& pool, const Band& band);
    // Forgets the lowest band. The others keep their places and numbers.
    void drop_band();

    Size band_size() const { return band_size_; }
    // The live bands, lowest first; bands()[0] has the number first_band().
    const std::vector<Band>& bands() const { return bands_; }
    int first_band() const { return first_band_; }
    // The number of the band that holds a place; -1 for the start row.
    int band_at(Point place) const { return floor_div(-place.y - 1, band_size_.height); }
    Rect band_area(int number) const { return Rect::at({0, -(number + 1) * band_size_.height}, band_size_); }
    bool in_live_band(Point place) const;

    // The start row is empty. The walls, and all else outside the live bands, are solid.
    KindSet at(Point place) const;
    bool is_open(Point place) const { return !at(place).has(Kind::solid) && !at(place).has(Kind::breakable); }
    // `place` must lie in a live band.
    void set(Point place, KindSet kinds) { cells_[index_of(place)] = kinds; }
    // The map cell that a place is a copy of. Nothing outside the live bands.
    std::optional<Point> map_cell(const Pool& pool, Point place) const;

    friend bool operator==(const World&, const World&) = default;

private:
    std::size_t index_of(Point place) const;

    Size band_size_;
    int first_band_ = 0;
    std::vector<Band> bands_;
    std::vector<KindSet> cells_; // Row by row from the bottom.
};

struct Step {
    bool moved = false;
    std::optional<Point> broken; // The `breakable` that a shot removed.
};

// The rules of a move, for play, replays and the proof alike. A shot flies over `range` cells at most and stops at
// the first that is not open. The caller counts bullets, and shortens the range when a creature is in the way.
Step step(World& world, Move move, int range = 1);

// The world at the end of a replay. An error if it names a region that is not there or a move does nothing.
Result<World> run_replay(const Pool& pool, const Replay& replay);

} // namespace gulch::canyon
