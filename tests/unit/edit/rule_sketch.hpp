#pragma once

#include "core/edit/automap/apply.hpp"
#include "tests/unit/edit/scratch_map.hpp"

namespace gulch::test {

// A rule map drawn in text. Digits are the scratch map's tiles; N, I, F, E and O are Negate, Ignore, NonEmpty, Empty
// and Other.
struct RuleSketch {
    static constexpr std::uint32_t first_special = 100;

    Map map = new_map(Orientation::orthogonal, {64, 64}, {32, 16});

    explicit RuleSketch(const std::vector<std::pair<std::string, Rows>>& layers = {}) {
        map.tilesets = {unopened_sheet("desert"), unopened_sheet("special", first_special)};
        TileId id = 0;
        for (const char* match : {"Negate", "Ignore", "NonEmpty", "Empty", "Other"})
            set_property(map.tilesets[1].tileset.edit().edit_tile(id++).properties, "MatchType", match);
        for (const auto& [name, rows] : layers)
            add(name, rows);
    }

    Layer& add(const std::string& name, const Rows& rows) {
        constexpr std::string_view special = "NIFEO";
        Layer& layer = *find_layer(map, add_layer(map, LayerType::tiles, name));
        for (int y = 0; y < std::ssize(rows); ++y)
            for (int x = 0; x < std::ssize(rows[y]); ++x)
                if (const char letter = rows[y][x]; letter != '.')
                    layer.tiles()->cells.set(
                        {x, y}, {static_cast<std::uint32_t>(
                                    special.contains(letter) ? first_special + special.find(letter) : letter - '0')});
        return layer;
    }

    RuleSketch& with(std::string_view option, std::string value = "true") {
        set_property(map.properties, option, std::move(value));
        return *this;
    }

    std::vector<automap::RuleMap> rules() const { return {must(automap::read_rules(map))}; }
};

inline ScratchMap drawn_map(const Rows& rows) {
    ScratchMap scratch(Orientation::orthogonal, {static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
    scratch.draw(rows);
    return scratch;
}

} // namespace gulch::test
