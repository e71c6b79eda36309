#include "core/modes/canyon/proof/message.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::canyon {
namespace {

constexpr std::size_t most_regions_named = 6;

// "region 4", "region 1, 4 or 7", "regions 1, 2, 3, 4, 5 and 9 others"
std::string listed(const std::set<int>& regions, std::string_view conjunction) {
    std::string text = regions.size() > 1 && conjunction == "and" ? "regions" : "region";
    std::size_t index = 0;
    for (const int region : regions) {
        const std::size_t left = regions.size() - index;
        if (left > 1 && index + 1 == most_regions_named) return formatted("{} {} {} others", text, conjunction, left);
        if (index++ > 0) text += left == 1 ? formatted(" {}", conjunction) : ",";
        text += formatted(" {}", region);
    }
    return text;
}

std::string listed(const Neighbours& side, const Shapes& shapes, bool sampled) {
    if (side.regions.empty()) return "the wall";
    std::string regions = listed(side.regions, "or");
    if (side.regions.size() == shapes.in_use().size())
        regions = "any region";
    else if (sampled)
        regions = formatted("a neighbour such as region {}", *side.regions.begin());
    return side.wall ? "the wall or " + regions : regions;
}

std::string place_of(const Pool& pool, const Shapes& shapes, const Pocket& pocket) {
    const Lanes lanes = shapes.lanes_of(pocket.span);
    const std::set<int> regions(pocket.band.begin() + lanes.first, pocket.band.begin() + lanes.last + 1);
    std::string place = regions.size() == 1 ? region_title(pool, *regions.begin()) : listed(regions, "and");
    place.front() = 'R';
    if (pocket.y == start_row) return place + ", bottom row";
    return place + (pocket.key.seam ? ", top row" : formatted(", row {}", shapes.height() - 1 - pocket.y));
}

std::string_view fault_of(const Pocket& pocket) {
    const bool trap = pocket.key.kind == FindingKind::trap;
    if (pocket.y == start_row)
        return trap ? "the player cannot leave the start row"
                    : "the player cannot leave the start row without a bullet";
    return trap ? "a dead end with no way forward" : "a player who is out of bullets is stuck behind a breakable tile";
}

std::string cause_of(const Shapes& shapes, const Pocket& pocket, const Causes& causes) {
    if (pocket.y == start_row) return "It happens when the first band has no other region.";
    const Lanes lanes = shapes.lanes_of(pocket.span);
    const std::array touches{(shapes.in_lane(pocket.span, lanes.first) & 1) != 0,
                             (shapes.in_lane(pocket.span, lanes.last) & bit(shapes.width() - 1)) != 0};
    const bool needs_way_in = (standing_below(shapes, pocket.band, lanes, pocket.y) & pocket.entry) == 0;
    std::vector<std::string> needs;
    if (lanes.last > lanes.first) {
        std::string order;
        for (int lane = lanes.first; lane <= lanes.last; ++lane)
            order += formatted("{}{}", order.empty() ? "" : " | ", pocket.band[lane]);
        needs.push_back(formatted("regions {} side by side", order));
    }
    for (const int side : {0, 1}) {
        const Neighbours& neighbours = causes.sides[side];
        const bool anything =
            neighbours.wall && (causes.sampled || neighbours.regions.size() == shapes.in_use().size());
        if (touches[side] || (needs_way_in && !anything))
            needs.push_back(
                formatted("{} on its {}", listed(neighbours, shapes, causes.sampled), side ? "right" : "left"));
    }
    if (!causes.above.empty()) needs.push_back(listed(causes.above, "or") + " above it");
    if (needs.empty())
        return needs_way_in ? "The way in is through a neighbour." : "It happens whatever lies beside it.";
    std::string text = "It happens with " + needs.front();
    for (std::size_t index = 1; index < needs.size(); ++index)
        text += ", and " + needs[index];
    return text + ".";
}

std::string likelihood_of(const Pocket& pocket, double chance) {
    const std::string_view band = pocket.y == start_row ? "run" : "band";
    if (chance > 0.995) return formatted("{} {} has it.", chance > 1 - 1e-9 ? "Every" : "Nearly every", band);
    if (chance > 0.2) return formatted("About {:.0f}% of {}s have it.", chance * 100, band);
    if (chance < 1e-12) return formatted("Fewer than 1 {} in a trillion has it.", band);
    const double unit = std::max(1.0, std::pow(10, std::floor(std::log10(1 / chance)) - 1));
    return formatted("About 1 {} in {} has it.", band,
                     with_commas(static_cast<std::uint64_t>(std::round(1 / chance / unit) * unit)));
}

} // namespace

std::string message_for(const Pool& pool, const Shapes& shapes, const Pocket& pocket, const Causes& causes) {
    return formatted("{}: {}. {} {}", place_of(pool, shapes, pocket), fault_of(pocket),
                     cause_of(shapes, pocket, causes), likelihood_of(pocket, causes.chance));
}

} // namespace gulch::canyon
