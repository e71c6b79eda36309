#pragma once

#include "core/map/cell_grid.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace gulch::engines {

// A value for each distinct gid, made on first use, and quick enough to be asked once per cell.
template <class T>
class GidTable {
public:
    GidTable() = default;
    GidTable(const GidTable&) = delete;
    GidTable& operator=(const GidTable&) = delete;

    template <class Make>
    T& get(Gid gid, const Make& make) {
        auto& [known, value] = recent_[(gid.bits ^ gid.bits >> 20) % recent_.size()];
        if (value && known == gid) [[likely]]
            return *value;
        auto found = values_.find(gid);
        if (found == values_.end()) found = values_.emplace(gid, make()).first;
        known = gid;
        value = &found->second;
        return *value;
    }
    const std::map<Gid, T>& all() const { return values_; }

private:
    std::array<std::pair<Gid, T*>, 4096> recent_{};
    std::map<Gid, T> values_;
};

// The cells of a layer that hold one gid.
struct TileUse {
    Gid gid;
    Point first;
    std::int64_t count = 0;
};
// In order of gid.
std::vector<TileUse> tile_uses(const CellGrid& cells);

} // namespace gulch::engines
