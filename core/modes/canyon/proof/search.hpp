#pragma once

#include "core/level/report.hpp"
#include "core/modes/canyon/proof/reach.hpp"

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace gulch::canyon {

inline constexpr int start_row = -1;

// What makes two pockets one finding.
struct PocketKey {
    std::vector<Point> cells;
    FindingKind kind = FindingKind::trap;
    bool seam = false;

    friend auto operator<=>(const PocketKey&, const PocketKey&) = default;
};

// A pocket, with one world that holds it.
struct Pocket {
    PocketKey key;
    Band band;  // For the start row, the band that closes it.
    Band above; // Only for a pocket in a top row.
    int y = start_row;
    Bits span = 0;
    Bits entry = 0; // The cell that was shot, or else the whole span.
};

struct PocketVisitor {
    // Asked before the work of finding a way in. The same key may come up many times.
    std::function<bool(const PocketKey&)> wants;
    // False ends the search.
    std::function<bool(Pocket)> found;
    // Whether to leave out the pockets that are entered in a region.
    std::function<bool(int region)> skips = [](int) { return false; };
    // Optional: the same pool before some edits. Most pockets that it has too are left out, at little cost.
    const Reach* before = nullptr;
};

// The kinds of pocket that are findings.
std::span<const FindingKind> pocket_kinds(const Shapes& shapes);

// Visits the pockets of one kind in one row, over all worlds. It grows each closed span outward from the cell where
// it is entered, then asks `reach` for a way in. False if the visitor or the effort ended it early.
bool search_row(const Reach& reach, int y, FindingKind kind, const PocketVisitor& visitor, Effort& effort);
// The same for the pockets whose cells all lie in the regions `among`.
bool search_row_among(const Reach& reach, int y, FindingKind kind, std::span<const int> among,
                      const PocketVisitor& visitor, Effort& effort);
// The same for every row and kind.
bool search_pool(const Reach& reach, const PocketVisitor& visitor, Effort& effort);

// A world that holds this pocket, if there is one and the effort lasts.
std::optional<Pocket> find_pocket(const Reach& reach, const PocketKey& key, Effort& effort);

// What lies above some cells at best: `open` if any is open, `solid` if all are solid.
inline Terrain best_of(Row above, Bits cells) {
    return above.open & cells ? Terrain::open : above.breakable & cells ? Terrain::breakable : Terrain::solid;
}

} // namespace gulch::canyon
