#include "core/edit/flood.hpp"
#include "editor/tools/region_cache.hpp"
#include "editor/tools/selecting_tool.hpp"

namespace gulch::tools {
namespace {

// Selects what `find` gives for the cell that was pressed.
class RegionSelectTool : public SelectingTool {
public:
    using Find = CellSelection (*)(const Map&, LayerKey, Point);
    explicit RegionSelectTool(Find find) : find_(find) {}

private:
    CellSelection cells_for(const Document& document, Point start, Point) override {
        return cache_.at(document, start, {}, [&] { return find_(document.map(), document.picked.layer, start); });
    }

    Find find_;
    RegionCache cache_;
};

} // namespace

std::shared_ptr<Tool> make_wand_tool() {
    return std::make_shared<RegionSelectTool>(
        [](const Map& map, LayerKey layer, Point cell) { return connected_cells(map, layer, cell); });
}

std::shared_ptr<Tool> make_same_tile_tool() {
    return std::make_shared<RegionSelectTool>(matching_cells);
}

} // namespace gulch::tools
