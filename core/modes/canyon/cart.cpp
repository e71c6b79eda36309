#include "core/modes/canyon/cart.hpp"

#include "core/base/text.hpp"
#include "core/modes/canyon/rules/workshop.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace gulch::embedded {
std::string_view pico8_canyon_lua();
} // namespace gulch::embedded

namespace gulch::canyon {
namespace {

using namespace carts;

constexpr int largest_number = 30'000; // PICO-8's numbers end at 32,767.

// Whole numbers, in proportion, whose sum PICO-8 can hold. A region in use stays in use.
std::string weights_line(const Pool& pool) {
    double total = 0;
    bool are_whole = true;
    for (const Region& region : pool.regions) {
        total += region.weight;
        are_whole &= region.weight == std::floor(region.weight);
    }
    const double room = largest_number - static_cast<double>(pool.regions.size());
    std::string list;
    for (const Region& region : pool.regions) {
        const double weight = are_whole && total <= room ? region.weight : region.weight / total * room;
        list += formatted("{}{}", list.empty() ? "" : ",", region.in_use() ? std::max(1L, std::lround(weight)) : 0);
    }
    return formatted("weights={{{}}}", list);
}

std::string rules_line(const Pool& pool) {
    return formatted("lanes,gun={},{}", pool.lanes, std::min(pool.ammo, largest_number));
}

std::vector<std::string> settings_of(const Cut& cut, const Pool& pool) {
    return {weights_line(pool), formatted("floor_slot={}", cut.floor ? std::to_string(*cut.floor) : "nil"),
            rules_line(pool),
            formatted("region_w,region_h,group={},{},{}", pool.region_size.width, pool.region_size.height, cut.group)};
}

bool has_line(std::string_view code, std::string_view line) {
    return code.contains(formatted("\n{}\n", line)) || code.contains(formatted("\n{}\r", line));
}

std::vector<std::string> lines_to_set(std::string_view code, const std::vector<std::string>& lines,
                                      std::string_view place) {
    std::vector<std::string> changes;
    for (const std::string& line : lines)
        if (!has_line(code, line))
            changes.push_back(
                formatted("this needs a change in the cart's code: set the line at its {} to {}", place, line));
    return changes;
}

// The numbers on the line that begins with `start`. None if one of them is not a number.
std::vector<int> numbers_after(std::string_view code, std::string_view start) {
    const std::size_t found = code.find(formatted("\n{}", start));
    if (found == std::string_view::npos) return {};
    const std::string_view rest = code.substr(found + 1 + start.size());
    std::vector<int> numbers;
    for (const auto part :
         std::views::split(rest.substr(0, std::min(rest.find_first_of("}\r\n"), rest.find("--"))), ',')) {
        const auto number = parse_integer(std::string_view(part));
        if (!number || *number < endless_ammo || *number > largest_number) return {};
        numbers.push_back(static_cast<int>(*number));
    }
    return numbers;
}

KindRules our_flags() {
    KindRules rules;
    for (const Kind kind : cell_kinds(Mode::canyon))
        rules.flags[std::to_underlying(kind)] = kind;
    return rules;
}

auto restoring(const std::vector<int>& rules, const std::vector<int>& weights) {
    return [rules, weights](Map& map, std::size_t regions) -> Result<> {
        set_property(map.properties, lanes_property, std::to_string(rules[0]), PropertyType::integer);
        set_property(map.properties, ammo_property, std::to_string(rules[1]), PropertyType::integer);
        for (int number = 0; std::cmp_less(number, std::min(weights.size(), regions)); ++number)
            GULCH_TRY(weigh_region(map, number, weights[number]));
        return {};
    };
}

std::optional<OwnCode> tic_canyon_in(std::string_view code) {
    const std::vector<int> weights = numbers_after(code, "weights={"), rules = numbers_after(code, "lanes,gun="),
                           size = numbers_after(code, "region_w,region_h="),
                           corners = numbers_after(code, "region_corners={"),
                           floor = numbers_after(code, "floor_area={");
    if (!code.contains("-- Made with Gulch") || weights.empty() || std::ranges::min(weights) < 0 || rules.size() != 2 ||
        size.size() != 2 || corners.size() != 2 * weights.size())
        return std::nullopt;
    OwnCode own{{.kinds = our_flags(), .is_tic = true}, restoring(rules, weights)};
    for (std::size_t index = 0; index < corners.size(); index += 2)
        own.regions.push_back({corners[index], corners[index + 1], size[0], size[1]});
    if (floor.size() == 4) own.floor = Rect{floor[0], floor[1], floor[2], floor[3]};
    return own;
}

std::vector<std::string> tic_settings(const Pool& pool, Point origin) {
    std::string corners, floor;
    for (const Region& region : pool.regions)
        corners +=
            formatted("{}{},{}", corners.empty() ? "" : ", ", region.cells.x - origin.x, region.cells.y - origin.y);
    if (const auto area = pool.floor)
        floor = formatted("{},{},{},{}", area->x - origin.x, area->y - origin.y, area->width, area->height);
    return {weights_line(pool), rules_line(pool),
            formatted("region_w,region_h={},{}", pool.region_size.width, pool.region_size.height),
            formatted("region_corners={{{}}}", corners), formatted("floor_area={{{}}}", floor)};
}

std::optional<OwnCode> canyon_in(std::string_view code) {
    const std::vector<int> weights = numbers_after(code, "weights={"), floor = numbers_after(code, "floor_slot="),
                           rules = numbers_after(code, "lanes,gun="),
                           sizes = numbers_after(code, "region_w,region_h,group=");
    if (!is_our_code(code) || weights.empty() || rules.size() != 2 || sizes.size() != 3) return std::nullopt;
    Cut cut{.group = sizes[2], .region = {sizes[0], sizes[1]}, .region_count = static_cast<int>(weights.size())};
    if (!floor.empty()) cut.floor = floor.front();
    cut.kinds = our_flags();
    if (!validate(cut) || std::ranges::min(weights) < 0) return std::nullopt;
    return OwnCode{cut, restoring(rules, weights)};
}

std::vector<std::string> code_changes(std::string_view code, const Cut& cut, const Pool& pool) {
    if (is_our_code(code)) return lines_to_set(code, settings_of(cut, pool), "top");
    std::vector<std::string> changes;
    const auto usual = [&](const Region& region) {
        return region.in_use() ? std::ranges::count(pool.regions, region.weight, &Region::weight) : 0;
    };
    const double usual_weight = std::ranges::max_element(pool.regions, {}, usual)->weight;
    for (int number = 0; number < std::ssize(pool.regions); ++number) {
        const double weight = pool.regions[number].weight;
        if (weight == usual_weight) continue;
        changes.push_back(formatted("{} {}, which needs a change in the cart's code: its map holds only tiles",
                                    region_title(pool, number),
                                    weight == 0 ? "is switched off" : formatted("has the weight {}", weight)));
    }
    return changes;
}

std::string joined(const std::vector<std::string>& lines) {
    return std::ranges::fold_left(lines, std::string(),
                                  [](const auto& text, const auto& line) { return text + line + '\n'; });
}

} // namespace

std::optional<Stitching> cart_stitching(const Map& map) {
    const Result<Pool> read = read_pool(map);
    if (!read) return std::nullopt;
    const Pool& pool = *read;
    return Stitching{
        .regions = {std::from_range, pool.regions | std::views::transform(&Region::cells)},
        .floor = pool.floor,
        .code =
            [pool](const Cut& cut) {
                return formatted("{}\n{}", joined(settings_of(cut, pool)), embedded::pico8_canyon_lua());
            },
        .code_changes = [pool](std::string_view code, const Cut& cut) { return code_changes(code, cut, pool); },
        .tic_code =
            [pool](Point origin) {
                return "\n-- The canyon, in cells of the map.\n" + joined(tic_settings(pool, origin));
            },
        .tic_code_changes =
            [pool](std::string_view code, Point origin) {
                return tic_canyon_in(code) ? lines_to_set(code, tic_settings(pool, origin), "end")
                                           : std::vector<std::string>();
            }};
}

std::optional<OwnCode> read_cart_code(std::string_view code, bool is_tic) {
    return is_tic ? tic_canyon_in(code) : canyon_in(code);
}

} // namespace gulch::canyon
