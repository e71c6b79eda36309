#pragma once

#include "core/base/error.hpp"
#include "core/formats/carts/rom.hpp"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gulch::carts {

// Bytes are merged in units, such as a tile or a sprite. A unit is named by its first address.
struct Merge {
    Bytes bytes;              // Where both changed a unit, ours.
    std::vector<int> written; // The units that only we changed,
    std::vector<int> kept;    // those that only they changed,
    std::vector<int> clashes; // and those that both changed, differently.
};
// `last` is what both sides last agreed on.
Merge merge(const Bytes& last, const Bytes& ours, const Bytes& theirs, const std::function<int(int)>& unit_of);

// "3 cells: [1, 2], [4, 2], [9, 0]", cut short if there are many.
std::string list_of(const std::vector<Point>& cells);

// An export leaves the map's own file alone, so what it put into a cart is noted in the user's state folder. Without
// that, a cell that the designer changes twice would look like an artist's edit.
class Journal {
public:
    // `base` is what the map itself remembers of the cart.
    Journal(const Path& cart, std::string_view map_id, Bytes base);

    // What the map and the cart last agreed on, given the cart as it is now. Nothing before the first export.
    std::optional<Bytes> last(const Bytes& theirs) const;
    // Called before the cart is written. If that then fails, or is undone, the entry is found not to apply.
    void record(const Bytes& last, const Bytes& ours, const Bytes& theirs, Warnings& warnings) const;

private:
    Path file_;
    Bytes base_;
};

} // namespace gulch::carts
