#pragma once

#include "core/base/error.hpp"
#include "core/map/map.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

// A Tiled rule map, read into rules. Cells count from the top left corner of a rule's input, and gids are the rule
// map's.
namespace gulch::automap {

// What a cell of one input layer may hold.
struct Pattern {
    std::size_t layer = 0;                 // In RuleMap::input_layers.
    Gid gid;                               // Empty for an empty cell.
    std::uint32_t mask = Gid::number_mask; // The bits that must agree.

    bool fits(Gid cell) const { return ((cell.bits ^ gid.bits) & mask) == 0; }
    friend auto operator<=>(const Pattern&, const Pattern&) = default;
};

// The cell fits one of the patterns, or with `excludes` none of them.
struct Condition {
    Point cell;
    bool excludes = false;
    std::vector<std::size_t> patterns; // In RuleMap::patterns. At least one, and all of one layer.
};
// It matches where all its conditions hold.
using Input = std::vector<Condition>;

// What one output layer of the rule map holds for a rule.
struct Piece {
    struct Cell {
        Point at;
        std::size_t tile = 0; // In RuleMap::tiles.
    };
    std::size_t layer = 0; // In RuleMap::output_layers.
    std::vector<Cell> cells;
    std::vector<Object> objects;
    std::vector<Point> covered; // By its objects and tiles, special ones included.
    Properties properties;      // For the layer that it lands on.
};

struct Choice {
    std::vector<Piece> pieces;
    double weight = 1;
};

struct RuleOptions {
    double probability = 1;
    Point period{1, 1};
    Point phase;
    bool no_overlap = false;
    bool disabled = false;
    bool ignores_lock = false;
};

struct Rule {
    Rect area;                 // Around its input, in the rule map.
    std::vector<Input> inputs; // Any one will do.
    std::vector<Piece> always;
    std::vector<Choice> choices; // One is drawn for each match.
    std::vector<Rect> output_runs;
    RuleOptions options;
};

// What a rule sees past the edges of a finite map.
enum class Border { closed, empty, repeated, wrapped };

struct OutputLayer {
    std::string name;
    bool holds_objects = false;

    friend bool operator==(const OutputLayer&, const OutputLayer&) = default;
};

struct RuleMap {
    std::vector<Rule> rules; // In the order in which they apply.
    std::vector<std::string> input_layers;
    std::vector<OutputLayer> output_layers;
    std::vector<Pattern> patterns;
    std::vector<Gid> tiles; // An empty one erases.
    std::vector<MapTileset> tilesets;
    Border border = Border::closed;
    int radius = 0;
    bool in_order = false; // Each match sees the output of those before it.
    bool deletes = false;
    bool ignores_lock = false;
    Warnings warnings;
};

// Errors and warnings have lines, but no file.
Result<RuleMap> read_rules(const Map& map);

// What a tile means in a rule. The first five are the tiles of Tiled's built-in tileset, by id.
enum class Match { negate, ignore, non_empty, empty, other, tile, nothing };

// The cells that AutoMapping counts an object to: none for a point on a grid line.
Rect cells_of_object(const Map& map, const Object& object);

} // namespace gulch::automap
