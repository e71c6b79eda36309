#include "core/level/linked/cures/cures.hpp"

#include "core/base/text.hpp"
#include "core/level/linked/wording.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace gulch::cures {
namespace {

constexpr std::size_t most_targets_tried = 6;

// The letters to add, drop, change or swap.
std::size_t slips_between(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older, above, row(b.size() + 1);
    std::ranges::iota(row, 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older = std::exchange(above, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

// The one name that it is a slip of. "room2" is none of "room3", nor "cave-b" of "cave-a": those are other places.
std::optional<std::string> name_meant(std::string_view written, const std::set<std::string>& names) {
    constexpr std::size_t longest_name = 256;
    const auto numbering = [](std::string_view name) {
        const auto is_letter = [&](std::size_t at) { return at < name.size() && name[at] >= 'a' && name[at] <= 'z'; };
        std::string signs;
        for (std::size_t at = 0; at < name.size(); ++at)
            if ((name[at] >= '0' && name[at] <= '9') || (is_letter(at) && !is_letter(at - 1) && !is_letter(at + 1)))
                signs += name[at];
        return signs;
    };
    const std::string plain = lowered(written);
    std::map<std::size_t, std::vector<std::string>> by_slips;
    for (const std::string& name : names)
        if (plain.size() <= longest_name && numbering(lowered(name)) == numbering(plain))
            by_slips[slips_between(plain, lowered(name))].push_back(name);
    if (by_slips.empty()) return std::nullopt;
    const auto& [slips, nearest] = *by_slips.begin();
    const std::size_t allowed = plain.size() < 4 ? 0 : 1;
    return slips <= allowed && nearest.size() == 1 ? std::optional(nearest.front()) : std::nullopt;
}

// Its extension may be wrong or lacking as well.
std::optional<FileRef> map_meant(const FileRef& written) {
    std::map<std::string, Path> maps;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(written.path.parent_path(), error), end; !error && entry != end;
         entry.increment(error)) {
        const Path name = entry->path().filename();
        const std::string extension = extension_of(name);
        if (extension == extension_of(written.path))
            maps[to_utf8(name.stem())] = name;
        else if (extension == ".tmx" || extension == ".tmj")
            maps.try_emplace(to_utf8(name.stem()), name);
    }
    const auto stem = name_meant(to_utf8(written.path.stem()), {std::from_range, std::views::keys(maps)});
    if (!stem) return std::nullopt;
    const std::string folder = written.written.substr(0, written.written.find_last_of("/\\") + 1);
    return FileRef{written.path.parent_path() / maps[*stem], folder + to_utf8(maps[*stem])};
}

// What each `{name}` must be for the pattern to give the text. Nothing if it cannot.
std::optional<std::map<std::string, std::string>> parts_for(std::string_view pattern, std::string_view text) {
    std::map<std::string, std::string> parts;
    while (true) {
        const std::size_t open = pattern.find('{'), close = pattern.find('}', open);
        if (close == std::string_view::npos) return pattern == text ? std::optional(parts) : std::nullopt;
        if (!text.starts_with(pattern.substr(0, open))) return std::nullopt;
        const std::string name = lowered(trimmed(pattern.substr(open + 1, close - open - 1)));
        text.remove_prefix(open);
        pattern.remove_prefix(close + 1);
        const std::size_t end = pattern.empty() ? text.size() : text.find(pattern.substr(0, pattern.find('{')));
        if (end == 0 || end == std::string_view::npos || !parts.try_emplace(name, text.substr(0, end)).second)
            return std::nullopt;
        text.remove_prefix(end);
    }
}

class WarpMender {
public:
    WarpMender(const Case& what, const Thing& warp) : what_(what), warp_(warp) {}

    std::vector<Fix> run() const {
        Place place = warp_.to;
        Result<SharedLevelMap> found = nullptr;
        if (!place.map.empty() && !what_.is_here(place.map.path)) {
            found = what_.others.find(place.map.path);
            if (const auto meant = found && !*found ? map_meant(place.map) : std::nullopt)
                found = what_.others.find((place.map = *meant).path);
            if (!found || !*found || (*found)->mode != what_.map.mode) return {};
        }
        const LevelMap& target = *found ? **found : what_.map;
        if (const auto* name = std::get_if<std::string>(&place.at); name && !target.find(place))
            place.at = name_meant(*name, {std::from_range, std::views::keys(target.cells_by_name)}).value_or(*name);
        const std::optional<Point> cell = target.find(place);
        const Result<FloorPlan> plan = FloorPlan::of(target);
        if (!cell || !plan) return {};

        std::vector<Fix> fixes;
        if (warp_.object && place != warp_.to) fixes.push_back(leading_to(place));
        const auto is_open = [&](Point at) { return plan->is_open(at); };
        const auto is_free = [&](Point at) { return plan->is_free(at); };
        std::vector<Point> cells = plan->one_of_each_part(plan->nearest(*cell, is_free));
        // A player who falls need not arrive on the ground.
        for (const Point nearest : plan->nearest(*cell, is_open) | std::views::take(1))
            if (!std::ranges::contains(cells, nearest))
                cells.insert(plan->has_gravity() ? cells.begin() : cells.end(), nearest);
        for (const Point open : cells | std::views::take(warp_.object ? most_targets_tried : 0))
            fixes.push_back(leading_to({place.map, open}));
        if (&target == &what_.map && place == warp_.to && plan->at(*cell).has(Kind::solid))
            if (const std::optional<CellChange> opening = what_.plan.opening(*cell)) fixes.push_back({{*opening}});
        return fixes;
    }

private:
    Fix leading_to(const Place& place) const {
        const auto* cell = std::get_if<Point>(&place.at);
        const auto* name = std::get_if<std::string>(&place.at);
        const std::string text = place.map.written + (cell   ? formatted("@{},{}", cell->x, cell->y)
                                                      : name ? "#" + *name
                                                             : std::string());
        const Properties known =
            merged(merged(what_.map.map.properties, find_layer(what_.map.map, warp_.layer)->properties),
                   effective_properties(what_.map.map, *find_object(what_.map.map, warp_.object)));
        const Property* own = find_property(known, to_property);
        if (!own || trimmed(own->value).empty()) own = find_property(what_.map.map.properties, to_property);
        const std::string pattern = own && own->value.contains('{') ? own->value : "";

        Properties changed = pattern.empty() ? Properties() : parts_to_set(trimmed(pattern), text, known);
        const Point at = warp_.cells.front();
        CellChange change{.cell = at, .kind = Kind::warp};
        if (changed.empty() && !pattern.empty())
            change.caution = formatted("The game may read the properties in \"{}\": change them to match.", pattern);
        if (changed.empty()) changed = {{.name = std::string(to_property), .value = text}};
        std::string settings;
        for (const Property& property : changed) {
            change.set_properties.emplace_back(warp_.object, property);
            settings += formatted("{}{} to {}", settings.empty() ? "" : " and ", property.name, property.value);
        }
        change.description = formatted("[{}, {}]: for {}, set {}", at.x, at.y,
                                       trimmed(warp_.name).empty() ? "the warp" : title_of(warp_), settings);
        return {{change}};
    }

    // The game reads these too. None if they cannot say it.
    static Properties parts_to_set(std::string_view pattern, std::string_view text, const Properties& known) {
        Properties changed;
        for (const auto& [name, value] : parts_for(pattern, text).value_or(std::map<std::string, std::string>())) {
            const auto part = std::ranges::find(known, name, [](const Property& one) { return lowered(one.name); });
            if (part == known.end()) return {};
            const bool is_file = part->type == PropertyType::file;
            const std::string before = is_file ? to_utf8(part->file->path) : std::string(trimmed(part->value));
            if (before == value || (parse_real(value) && parse_real(before) == parse_real(value))) continue;
            const bool is_number = part->type == PropertyType::integer || part->type == PropertyType::real;
            if (is_number ? !parse_integer(value) : part->type != PropertyType::string) return {};
            changed.push_back({.name = part->name, .type = part->type, .value = value});
        }
        return changed;
    }

    const Case& what_;
    const Thing& warp_;
};

} // namespace

std::vector<Fix> mend_warps(const Case& what) {
    const Finding& finding = what.finding;
    std::vector<Fix> fixes;
    for (const Thing& warp : what.map.things) {
        const bool is_meant =
            finding.kind == FindingKind::broken_warp
                ? what.is_here(finding.map) && finding.cells == warp.cells
                : fixes.size() < 2 * most_targets_tried && what.has_finding(FindingKind::broken_warp, warp);
        if (warp.kind == Kind::warp && is_meant) fixes.append_range(WarpMender(what, warp).run());
    }
    return fixes;
}

} // namespace gulch::cures
