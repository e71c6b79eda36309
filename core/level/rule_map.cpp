#include "core/level/rule_map.hpp"

#include "core/base/text.hpp"

namespace gulch {

bool is_rule_map(const Map& map) {
    bool has_input = false, has_output = false;
    for (const PlacedLayer& placed : placed_layers(map)) {
        if (placed.layer->group() || !placed.layer->name.contains('_')) continue;
        const std::string name = lowered(placed.layer->name);
        has_input = has_input || (placed.layer->tiles() && name.starts_with("input"));
        has_output = has_output || name.starts_with("output");
    }
    return has_input && has_output;
}

} // namespace gulch
