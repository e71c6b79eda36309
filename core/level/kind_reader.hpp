#pragma once

#include "core/level/kinds.hpp"

#include <optional>
#include <vector>

namespace gulch {

// Reads the kinds of any parts of one map. It points into the map, which must outlive it.
class KindReader {
public:
    // Fails on an unknown kind anywhere in the map, used or not.
    static Result<KindReader> of(const Map& map);

    // Row by row, settled.
    Result<std::vector<KindSet>> read(Rect cells, Mode mode);

    const std::vector<KindLayer>& layers() const { return layers_; }
    const std::vector<Mark>& marks() const { return marks_; }
    KindSet declared() const { return declared_; }

private:
    Result<KindSet> claim_of(Gid gid);
    Result<> add_claims(const KindLayer& layer, Rect strip, KindSet* claims);

    const Map* map_ = nullptr;
    std::vector<KindLayer> layers_;
    std::vector<Mark> marks_;
    std::vector<Mark> cell_marks_; // Without the regions, of which there may be thousands.
    KindSet declared_;
    std::vector<std::optional<KindSet>> claims_by_gid_;
    std::vector<Gid> gids_;
};

// The names of all kinds, between commas.
std::string kind_choices();

// What one layer makes a cell of the map. A fault in its tile counts as no kind.
std::optional<Kind> kind_at(const Map& map, const KindLayer& layer, Point cell);
// The layer's cells that count in `cells` of the map, row by row.
void read_layer(const KindLayer& layer, Rect cells, std::vector<Gid>& gids);

} // namespace gulch
