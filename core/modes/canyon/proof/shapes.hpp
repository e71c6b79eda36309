#pragma once

#include "core/modes/canyon/rules/pool.hpp"

#include <cstdint>
#include <vector>

namespace gulch::canyon {

// One bit for each column, the leftmost lowest; or one for each row, the bottom lowest.
using Bits = std::uint64_t;

constexpr Bits bit(int index) {
    return Bits{1} << index;
}
constexpr Bits low_bits(int count) {
    return count >= 64 ? ~Bits{0} : bit(count) - 1;
}

// `from`, and the open cells joined to it on its left and right.
constexpr Bits spread(Bits from, Bits open) {
    const Bits seeds = (from << 1) & open;
    const Bits rightward = (((open + seeds) ^ open) & open) | seeds;
    for (int distance = 1; distance < 64; distance *= 2) {
        from |= open & (from >> distance);
        open &= open >> distance;
    }
    return from | rightward;
}

enum class Terrain : std::uint8_t { solid, breakable, open };

struct Row {
    Bits open = 0;
    Bits breakable = 0;

    // What a player with a bullet can step forward into.
    Bits passable() const { return open | breakable; }
    Terrain at(int x) const {
        return open & bit(x) ? Terrain::open : breakable & bit(x) ? Terrain::breakable : Terrain::solid;
    }
    friend auto operator<=>(Row, Row) = default;
};

// Some lanes of a band that lie side by side, both ends included.
struct Lanes {
    int first = 0;
    int last = 0;
};

// A pool as the proof sees it. Here rows count upward from a region's bottom.
class Shapes {
public:
    explicit Shapes(const Pool& pool);

    int width() const { return size_.width; }
    int height() const { return size_.height; }
    int lanes() const { return lanes_; }
    Lanes all_lanes() const { return {0, lanes_ - 1}; }
    int ammo() const { return ammo_; }
    const std::vector<int>& in_use() const { return in_use_; }

    Row row(int region, int y) const { return rows_[static_cast<std::size_t>(region) * height() + y]; }
    Row row(const Band& band, Lanes lanes, int y) const;

    // Between a band's columns and those of the region in one lane.
    Bits in_band(Bits columns, int lane) const { return columns << (lane * width()); }
    Bits in_lane(Bits columns, int lane) const { return (columns >> (lane * width())) & low_bits(width()); }
    Lanes lanes_of(Bits columns) const;

    Point map_cell(int region, int x, int y) const { return origins_[region] + Point{x, height() - 1 - y}; }
    // Sorted, and each once.
    std::vector<Point> map_cells(const Band& band, Bits columns, int y) const;
    // Changes every region that holds this cell of the map.
    void set(Point cell, Terrain terrain);
    void set(int region, int x, int y, Terrain terrain);

    friend bool operator==(const Shapes&, const Shapes&) = default;

private:
    Size size_;
    int lanes_;
    int ammo_;
    std::vector<int> in_use_;
    std::vector<Point> origins_;
    std::vector<Row> rows_;
};

} // namespace gulch::canyon
