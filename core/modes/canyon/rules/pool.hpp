#pragma once

#include "core/base/random.hpp"
#include "core/level/kinds.hpp"

#include <optional>
#include <string>
#include <vector>

namespace gulch::canyon {

inline constexpr std::string_view lanes_property = "gulch.lanes";
inline constexpr std::string_view ammo_property = "gulch.ammo";
inline constexpr std::string_view weight_property = "gulch.weight";
inline constexpr Size default_region_size{4, 16};
inline constexpr int max_band_side = 64;
inline constexpr int endless_ammo = -1;
inline constexpr int max_ammo = 1'000'000;
inline constexpr double max_weight = 1e15;

struct Region {
    ObjectKey object;
    std::string name;
    double weight = 1;          // 0 leaves it out.
    Rect cells;                 // Where it lies on the map.
    std::vector<KindSet> kinds; // Row by row from the top, as on the map. With no gun, `breakable` is `solid` here.
    int line = 0;

    bool in_use() const { return weight > 0; }
    // `cell` is on the map, inside `cells`.
    KindSet at(Point cell) const { return kinds[(cell.y - cells.y) * cells.width + cell.x - cells.x]; }
    friend bool operator==(const Region&, const Region&) = default;
};

// The numbers of a band's regions, left to right.
using Band = std::vector<int>;

// All that a canyon is stitched from.
struct Pool {
    std::vector<Region> regions; // By number, those left out included. At least one is in use.
    Size region_size = default_region_size;
    std::optional<Rect> floor; // In map cells. It repeats under a region that is larger.
    int lanes = 3;
    int ammo = 6; // 0 for no gun, or endless_ammo.

    Size band_size() const { return {region_size.width * lanes, region_size.height}; }
    std::vector<int> numbers_in_use() const;
    friend bool operator==(const Pool&, const Pool&) = default;
};

// The regions as they are, whether or not they keep the rules, and without their kinds.
Result<std::vector<Region>> list_regions(const Map& map);
// An error names the object or property that breaks the rules.
Result<Pool> read_pool(const Map& map);

// It has a name that says more than its number.
bool is_named(const Region& region, int number);
// `region 3 "Boot Hill"`
std::string region_title(const Pool& pool, int number);

// Picks regions by weight.
class RegionDraw {
public:
    explicit RegionDraw(const Pool& pool);

    // Takes one fraction from `random`.
    int next(Random& random) const;
    double chance_of(int number) const;

private:
    std::vector<double> totals_; // Of the weights up to and including each region.
};

// Each lane on its own, by weight.
Band draw_band(const Pool& pool, Random& random);

} // namespace gulch::canyon
