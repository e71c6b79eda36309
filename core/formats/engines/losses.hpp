#pragma once

#include "core/base/error.hpp"
#include "core/formats/engines/gid_table.hpp"
#include "core/map/map.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gulch::engines {

// `layer "Walls", cell [3, 4]: cause`, at the cell's line.
Error cell_error(const Layer& layer, Point cell, std::string_view cause);

// What a target cannot hold. Cells or objects of one layer that share a cause make one warning, which names the first.
class Losses {
public:
    void add(const Error& warning);
    void add(const Layer& layer, std::string_view cause);
    void add(const Layer& layer, const TileUse& cells, std::string_view cause);
    void add(const Layer& layer, const Object& object, std::string_view cause);

    Warnings warnings() const;

private:
    struct Entry {
        Error problem;
        std::string place;
        std::int64_t count = 0;
    };
    void count(LayerKey layer, Entry entry);

    std::vector<Entry> entries_;
    std::map<std::pair<LayerKey, std::string>, std::size_t> index_;
};

} // namespace gulch::engines
