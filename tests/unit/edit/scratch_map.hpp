#pragma once

#include "core/edit/new_map.hpp"
#include "core/edit/selection.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"

#include <array>
#include <map>
#include <set>
#include <string>

namespace gulch::test {

// A sheet of 4x4 tiles whose image is never opened.
inline MapTileset unopened_sheet(const std::string& name, std::uint32_t first_gid = 1) {
    const ImageRef image{.file = FileRef::to(name + ".png"), .declared_size = {64, 64}};
    return {.first_gid = first_gid, .tileset = Tileset{.name = name, .tile_size = {16, 16}, .image = image}};
}

// A map with one tileset, a tile layer and an object layer.
struct ScratchMap {
    Map map;
    LayerKey ground;
    LayerKey things;

    explicit ScratchMap(Orientation orientation = Orientation::orthogonal, Size size = {8, 8}, bool infinite = false)
        : map(new_map(orientation, size, {32, 16}, infinite)), ground(add_layer(map, LayerType::tiles, "Ground")),
          things(add_layer(map, LayerType::objects, "Things")) {
        map.tilesets.push_back(unopened_sheet("desert"));
    }

    static ScratchMap any(Random& random, Size size) {
        ScratchMap scratch(static_cast<Orientation>(random.below(5)), size);
        scratch.map.stagger_axis = static_cast<StaggerAxis>(random.below(2));
        scratch.map.stagger_index = static_cast<StaggerIndex>(random.below(2));
        if (scratch.map.orientation == Orientation::oblique) scratch.map.skew = {8, 0};
        return scratch;
    }

    CellGrid& cells(LayerKey layer = {}) { return find_layer(map, layer ? layer : ground)->tiles()->cells; }

    void scatter(Random& random, Rect area, int percent, int tiles = 16) {
        CellGrid& grid = cells();
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x)
                if (random.chance(percent)) grid.set({x, y}, Gid{static_cast<std::uint32_t>(random.between(1, tiles))});
    }

    // A row of digits for each row of cells, with dots for empty ones.
    void draw(const std::vector<std::string>& rows, LayerKey layer = {}) {
        for (int y = 0; y < std::ssize(rows); ++y)
            for (int x = 0; x < std::ssize(rows[y]); ++x)
                cells(layer).set({x, y}, Gid{rows[y][x] == '.' ? 0U : rows[y][x] - '0'});
    }

    std::vector<std::string> rows(LayerKey layer = {}) {
        std::vector<std::string> text(map.size.height, std::string(map.size.width, '.'));
        cells(layer).for_each_cell([&](Point cell, Gid gid) { text.at(cell.y).at(cell.x) = '0' + gid.number(); });
        return text;
    }
};

using Rows = std::vector<std::string>;

inline std::set<Point> cells_of(const CellSelection& selection) {
    std::set<Point> cells;
    selection.for_each_run([&](Rect run) {
        for (int x = run.x; x < run.right(); ++x)
            cells.insert({x, run.y});
    });
    return cells;
}

inline std::map<Point, Gid> cells_of(const CellGrid& grid) {
    std::map<Point, Gid> cells;
    grid.for_each_cell([&](Point cell, Gid gid) { cells[cell] = gid; });
    return cells;
}

} // namespace gulch::test
