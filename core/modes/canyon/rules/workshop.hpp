#pragma once

#include "core/modes/canyon/rules/pool.hpp"

#include <string>
#include <vector>

// Edits of a canyon's regions, by number. They work on a pool that breaks the rules too, and reach hidden and locked
// layers: a region's art and collisions belong together. A function that fails leaves the map as it was.
namespace gulch::canyon {

// Each puts the new region in a free place, growing the map if there is none, and returns its number: the last.
Result<int> add_region(Map& map);
Result<int> duplicate_region(Map& map, int number);

// Left for right, with its tiles' pictures and its objects.
Result<> mirror_region(Map& map, int number);
Result<> rename_region(Map& map, int number, std::string name);
// Gives it another number. Nothing moves on the map.
Result<> reorder_region(Map& map, int number, int new_number);
Result<> weigh_region(Map& map, int number, double weight);
// Switched on again, it has the weight that it had.
Result<> switch_region(Map& map, int number, bool on);
// With its tiles and objects, but for those that another region or the floor holds too.
Result<> delete_region(Map& map, int number);

struct RegionGrid {
    Point origin;
    Size region_size = default_region_size;
    Size gap;
    bool skip_empty = true;
};
// The grid's rectangles that lie on the map and overlap no region or floor, row by row.
Result<std::vector<Rect>> grid_rectangles(const Map& map, const RegionGrid& grid);
// Makes each of them a region, and the map a canyon. Returns how many there were.
Result<int> add_regions_from_grid(Map& map, const RegionGrid& grid);

} // namespace gulch::canyon
