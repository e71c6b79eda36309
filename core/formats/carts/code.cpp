#include "core/formats/carts/code.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::embedded {
std::string_view pico8_canyon_lua();
std::string_view pico8_viewer_lua();
} // namespace gulch::embedded

namespace gulch::carts {
namespace {

constexpr std::string_view signature = "-- made with gulch";
constexpr int largest_number = 30'000; // PICO-8's numbers end at 32,767.

// Whole numbers, in proportion, whose sum PICO-8 can hold. A region in use stays in use.
std::string weights_of(const canyon::Pool& pool) {
    double total = 0;
    bool are_whole = true;
    for (const canyon::Region& region : pool.regions) {
        total += region.weight;
        are_whole &= region.weight == std::floor(region.weight);
    }
    const double room = largest_number - static_cast<double>(pool.regions.size());
    std::string list;
    for (const canyon::Region& region : pool.regions) {
        const double weight = are_whole && total <= room ? region.weight : region.weight / total * room;
        list += formatted("{}{}", list.empty() ? "" : ",", region.in_use() ? std::max(1L, std::lround(weight)) : 0);
    }
    return list;
}

std::vector<std::string> settings_of(const Plan& plan, const canyon::Pool& pool) {
    return {
        formatted("weights={{{}}}", weights_of(pool)),
        formatted("floor_slot={}", plan.cut.floor ? std::to_string(*plan.cut.floor) : "nil"),
        formatted("lanes,gun={},{}", pool.lanes, std::min(pool.ammo, largest_number)),
        formatted("region_w,region_h,group={},{},{}", pool.region_size.width, pool.region_size.height, plan.cut.group)};
}

bool has_line(std::string_view code, std::string_view line) {
    return code.contains(formatted("\n{}\n", line)) || code.contains(formatted("\n{}\r", line));
}

} // namespace

std::string code_for(const Plan& plan, const std::optional<canyon::Pool>& pool) {
    std::string code = formatted("{}\n\n", signature);
    if (!pool)
        return formatted("{}map_w,map_h={},{}\n\n{}", code, plan.size.width * plan.cut.group,
                         plan.size.height * plan.cut.group, embedded::pico8_viewer_lua());
    for (const std::string& line : settings_of(plan, *pool))
        code += line + '\n';
    return formatted("{}\n{}", code, embedded::pico8_canyon_lua());
}

bool is_our_code(std::string_view code) {
    return code.contains(signature);
}

std::vector<std::string> code_changes(std::string_view code, const Plan& plan, const canyon::Pool& pool) {
    std::vector<std::string> changes;
    if (is_our_code(code)) {
        for (const std::string& line : settings_of(plan, pool))
            if (!has_line(code, line))
                changes.push_back("this needs a change in the cart's code: set the line at its top to " + line);
        return changes;
    }
    const auto usual = [&](const canyon::Region& region) {
        return region.in_use() ? std::ranges::count(pool.regions, region.weight, &canyon::Region::weight) : 0;
    };
    const double usual_weight = std::ranges::max_element(pool.regions, {}, usual)->weight;
    for (int number = 0; number < std::ssize(pool.regions); ++number) {
        const double weight = pool.regions[number].weight;
        if (weight == usual_weight) continue;
        changes.push_back(formatted("{} {}, which needs a change in the cart's code: its map holds only tiles",
                                    canyon::region_title(pool, number),
                                    weight == 0 ? "is switched off" : formatted("has the weight {}", weight)));
    }
    return changes;
}

} // namespace gulch::carts
