#pragma once

#include "editor/tools/tools.hpp"

namespace gulch::tools {

// A region found from one cell, kept while the pointer stays in it and the map stays the same.
class RegionCache {
public:
    // `find()` gives the region, which may depend on the selection `within`.
    template <class Find>
    const CellSelection& at(const Document& document, Point cell, const CellSelection& within, Find&& find) {
        if (revision_ != document.revision() || layer_ != document.picked.layer || within_ != within ||
            !region_.contains(cell)) {
            revision_ = document.revision();
            layer_ = document.picked.layer;
            within_ = within;
            region_ = find();
            seed_ = cell;
        }
        return region_;
    }
    // The cell from which the region was found.
    Point seed() const { return seed_; }

private:
    std::uint64_t revision_ = 0;
    LayerKey layer_;
    CellSelection within_;
    CellSelection region_;
    Point seed_;
};

} // namespace gulch::tools
