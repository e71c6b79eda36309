#pragma once

#include "core/edit/automap/rule_map.hpp"
#include "core/edit/chunks.hpp"

#include <map>
#include <span>
#include <vector>

// Finding where rules match: for 32 cells at once.
namespace gulch::automap {

// A layer's cells while rules change them. Setting a cell costs far less than in a CellGrid.
class Draft {
public:
    explicit Draft(CellGrid cells = {}) : base_(std::move(cells)) {}
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    const chunks::Cells& chunk(Point index) const;
    Gid at(Point cell) const { return chunk(chunks::index_of(cell))[place_of(cell)]; }
    // True if that changed it.
    bool set(Point cell, Gid gid) {
        if (const Point index = chunks::index_of(cell); !last_ || index != last_index_) open(index);
        return std::exchange((*last_)[place_of(cell)], gid) != gid;
    }
    // With all that was set.
    CellGrid& cells();

private:
    static int place_of(Point cell) {
        return (cell.y & (chunks::side - 1)) * chunks::side + (cell.x & (chunks::side - 1));
    }
    void open(Point index);

    CellGrid base_;
    std::map<Point, chunks::Cells> edited_;
    Point last_index_;
    chunks::Cells* last_ = nullptr;
};

// A map as one rule map sees it.
struct Scene {
    std::vector<const Draft*> layers; // For each of RuleMap::input_layers.
    std::vector<Pattern> patterns;    // With the map's gids.
    Size size;
    Border border = Border::empty; // An infinite map's is always this.

    Gid at(std::size_t layer, Point cell) const;
    bool holds(const Condition& condition, Point place) const;
    bool matches(const Rule& rule, Point place) const;
};

// Places for the top left corner of a rule's input.
struct Search {
    const Rule* rule = nullptr;
    const CellSelection* places = nullptr;
};
// For each search, those of its places where the rule matches. It keeps to the rule's period.
std::vector<CellSelection> find_matches(const Scene& scene, std::span<const Search> searches);

inline bool is_in_step(const RuleOptions& options, Point place) {
    return floor_mod(place.x - options.phase.x, options.period.x) == 0 &&
           floor_mod(place.y - options.phase.y, options.period.y) == 0;
}

} // namespace gulch::automap
