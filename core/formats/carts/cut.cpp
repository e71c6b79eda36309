#include "core/formats/carts/cut.hpp"

#include "core/base/text.hpp"

#include <ranges>

namespace gulch::carts {
namespace {

std::optional<int> number_below(std::string_view text, int limit) {
    const auto number = parse_integer(text);
    return number && *number >= 0 && *number < limit ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

Result<> add_rule(KindRules& rules, std::string_view rule) {
    const std::size_t equals = rule.find('=');
    if (equals == std::string_view::npos)
        return fail(formatted("{:?} is no rule for kinds: write it like 32=solid or flag0=solid", rule));
    const auto kind = parse_kind(rule.substr(equals + 1));
    if (!kind || kind == Kind::region || kind == Kind::floor)
        return fail(formatted("{:?} names no kind of tile: choose solid, breakable, platform, hazard, start, exit, "
                              "cow, ammo or none",
                              rule));
    std::string_view numbers = rule.substr(0, equals);
    const bool is_flag = numbers.starts_with("flag");
    if (is_flag) numbers.remove_prefix(4);
    const int limit = is_flag ? 8 : sprite_count;
    const std::size_t dash = numbers.find('-');
    const auto first = number_below(numbers.substr(0, dash), limit);
    const auto last = dash == std::string_view::npos ? first : number_below(numbers.substr(dash + 1), limit);
    if (!first || !last || *last < *first)
        return fail(formatted("{:?} names no {} from 0 to {}", rule, is_flag ? "flag" : "sprite", limit - 1));
    for (int number = *first; number <= *last; ++number)
        (is_flag ? rules.flags : rules.sprites)[number] = *kind;
    return {};
}

} // namespace

std::optional<Kind> KindRules::of(int sprite, const Rom& rom) const {
    if (const auto found = sprites.find(sprite); found != sprites.end()) return found->second;
    for (const auto& [flag, kind] : flags)
        if (sprite != 0 && (rom.flags(sprite) >> flag & 1) != 0) return kind;
    return std::nullopt;
}

Result<KindRules> parse_kind_rules(std::string_view text) {
    KindRules rules;
    const std::string lower = lowered(text);
    for (const auto part : std::views::split(lower, ','))
        if (const std::string_view rule = trimmed(std::string_view(part)); !rule.empty())
            GULCH_TRY(add_rule(rules, rule));
    return rules;
}

std::string to_text(const KindRules& rules) {
    std::string text;
    for (const auto& [sprite, kind] : rules.sprites)
        text += formatted("{}{}={}", text.empty() ? "" : ",", sprite, name_of(kind));
    for (const auto& [flag, kind] : rules.flags)
        text += formatted("{}flag{}={}", text.empty() ? "" : ",", flag, name_of(kind));
    return text;
}

Size Cut::map_size() const {
    const Size cells = is_tic ? tic_map : lower_half ? whole_map : upper_map;
    return {cells.width / group, cells.height / group};
}

int Cut::slot_count() const {
    return region.empty() ? 0 : map_size().width / region.width * (map_size().height / region.height);
}

Rect Cut::slot(int number) const {
    const int columns = map_size().width / region.width;
    return Rect::at({number % columns * region.width, number / columns * region.height}, region);
}

std::vector<Rect> Cut::region_slots() const {
    std::vector<Rect> slots;
    for (int number = 0; number < slot_count() && std::ssize(slots) != region_count; ++number)
        if (number != floor) slots.push_back(slot(number));
    return slots;
}

Result<> validate(const Cut& cut) {
    if (cut.group != 1 && cut.group != 2 && cut.group != 4)
        return fail("a tile can be a group of 1 x 1, 2 x 2 or 4 x 4 cells");
    if (cut.is_tic && (cut.group != 1 || cut.lower_half))
        return fail("grouped cells and the lower half are for PICO-8 carts");
    if (cut.region.empty()) {
        if (cut.floor || cut.region_count) return fail("a floor or a number of regions needs the size of a region");
        return {};
    }
    const int slots = cut.slot_count();
    if (slots == 0)
        return fail(formatted("no region of {} x {} tiles fits in the cart's {} x {}", cut.region.width,
                              cut.region.height, cut.map_size().width, cut.map_size().height));
    if (cut.floor && (*cut.floor < 0 || *cut.floor >= slots))
        return fail(formatted("the floor cannot be slot {}: the slots are 0 to {}", *cut.floor, slots - 1));
    const int room = slots - (cut.floor ? 1 : 0), wanted = cut.region_count.value_or(room);
    if (wanted < 1 || wanted > room)
        return fail(formatted("there must be at least 1 region, and the cart has room for {}", room));
    return {};
}

Result<Size> parse_size(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    const auto width = number_below(text.substr(0, cross), 1000);
    const auto height = cross == std::string_view::npos ? width : number_below(text.substr(cross + 1), 1000);
    if (!width || !height || *width == 0 || *height == 0)
        return fail(formatted("{:?} is not a size such as 4x16", text));
    return Size{*width, *height};
}

} // namespace gulch::carts
