#pragma once

#include "core/edit/automap/rule_map.hpp"

#include <map>
#include <string>
#include <vector>

// A rule map's layers and options, sorted by what their names say.
namespace gulch::automap {

struct InputLayer {
    const CellGrid* cells = nullptr;
    bool negated = false;
    bool blank_is_empty = false;
    std::uint32_t mask = ~std::uint32_t{0};
};
// The layers of one index, by the layer that they look at.
using InputSet = std::map<std::size_t, std::vector<InputLayer>>;

struct OutputSet {
    struct Member {
        const Layer* layer = nullptr;
        std::size_t target = 0;
        Properties properties;
    };
    std::vector<Member> members;
    double weight = 1;
};

// It points into the map.
struct RuleLayers {
    std::map<std::string, InputSet> inputs; // By index.
    std::map<std::string, OutputSet> outputs;
    std::vector<const CellGrid*> input_regions; // Only old rule maps have these.
    std::vector<const CellGrid*> output_regions;
    RuleOptions options;
    std::vector<std::pair<Rect, const Object*>> option_areas;

    bool is_old() const { return !input_regions.empty(); }
    // For the rule that lies in `area`.
    RuleOptions options_at(Rect area) const;
};

// Gives `rules` its layer names, its options and its warnings.
Result<RuleLayers> sort_layers(const Map& map, RuleMap& rules);

} // namespace gulch::automap
