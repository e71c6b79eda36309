#pragma once

#include "core/base/files.hpp"
#include "core/formats/carts/rom.hpp"

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gulch::carts {

// Bytes are merged in units, such as a tile or a sprite. A unit is named by its first address.
using UnitOf = std::function<int(int)>;

// What the bytes that one export changed held before it, by address.
using Replaced = std::map<int, std::uint8_t>;

// What a map and its cart last agreed on, and the exports that led there.
struct History {
    Bytes last;
    std::vector<Replaced> exports;

    // The units that the cart holds as they were before one of the exports: an older copy may have been saved over it.
    std::set<int> undone(const Bytes& theirs, const UnitOf& unit_of) const;
};

struct Merge {
    Bytes bytes;              // Where the sides are at odds, ours.
    std::vector<int> written; // The units that only we changed,
    std::vector<int> kept;    // those that only they changed,
    std::vector<int> clashes; // those that both changed, differently,
    std::vector<int> undone;  // and those where they have lost a change of ours.
};
Merge merge(const History& history, const Bytes& ours, const Bytes& theirs, const UnitOf& unit_of);

// The two ways of being at odds, in words. `what` is "1 cell: [2, 3]" or "sprite 5".
std::string clash_in(std::string_view what);
std::string undone_in(std::string_view what);

// "3 cells: [1, 2], [4, 2], [9, 0]", cut short if there are many.
std::string list_of(const std::vector<Point>& cells);

// An export leaves the map's own file alone, so what it put into a cart is noted in the user's state folder. Without
// that, a cell that the designer changes twice would look like an artist's edit.
class Journal {
public:
    // `base` is what the map itself remembers of the cart.
    Journal(const Path& cart, std::string_view map_id, Bytes base);

    // Given the cart as it is now. Nothing before the first export.
    std::optional<History> read(const Bytes& theirs) const;
    // The journal's file after this export, to be written once the cart has been.
    OutputFile after(const History& history, const Bytes& ours, const Bytes& theirs) const;

private:
    Path file_;
    Bytes base_;
    bool is_imported_;
};

} // namespace gulch::carts
