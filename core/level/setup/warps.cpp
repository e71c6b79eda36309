#include "core/level/setup/warps.hpp"

#include "core/base/letter_case.hpp"
#include "core/base/text.hpp"
#include "core/level/classes.hpp"
#include "core/level/linked/other_maps.hpp"
#include "core/level/things.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>

namespace gulch::setup {
namespace {

// An object that may be a warp.
struct Carrier {
    const Map* map = nullptr;
    Properties properties;
};

// One whose property names a map that exists.
struct Lead {
    const Carrier* carrier = nullptr;
    Path file;
};

std::vector<Carrier> carriers_in(std::span<const Map> maps) {
    std::vector<Carrier> carriers;
    for (const Map& map : maps)
        for (const PlacedLayer& placed : placed_layers(map)) {
            if (!placed.layer->objects() || map.home.file.empty()) continue;
            for (const Shared<Object>& object : *placed.layer->objects()->objects) {
                Properties properties = effective_properties(map, *object);
                if (find_property(properties, to_property)) continue;
                std::erase_if(properties, is_setting);
                if (!properties.empty()) carriers.push_back({&map, std::move(properties)});
            }
        }
    return carriers;
}

class WarpGuesser {
public:
    explicit WarpGuesser(std::span<const Map> maps) : maps_(maps), carriers_(carriers_in(maps)) {}

    WarpGuess run() {
        std::set<std::string> names;
        for (const Carrier& carrier : carriers_)
            names.insert_range(carrier.properties | std::views::transform(&Property::name));
        for (const std::string& name : names)
            try_property(name);
        return best_;
    }

private:
    // Games leave out the extension, and count from a folder above the map's own.
    void try_property(const std::string& name) {
        std::string target;
        std::vector<Lead> most;
        std::set<const Carrier*> found_anyhow;
        for (const std::string_view before : {"", "../", "../../", "../../../"})
            for (const std::string_view after : {"", ".tmx", ".tmj", ".json"}) {
                std::vector<Lead> leads = leads_of(name, before, after);
                found_anyhow.insert_range(leads | std::views::transform(&Lead::carrier));
                if (leads.size() <= most.size()) continue;
                most = std::move(leads);
                target = formatted("{}{{{}}}{}", before, name, after);
            }
        // With maps at several depths no one path suits all, and sound warps would be called broken.
        if (most.size() <= most_leads_ || most.size() < found_anyhow.size()) return;
        const std::optional<std::string> rest = spot_of(most, name);
        if (!rest) return;
        most_leads_ = most.size();
        const std::set<Path> files(std::from_range, most | std::views::transform(&Lead::file));
        best_ = {target + *rest, {std::from_range, files}};
    }

    std::vector<Lead> leads_of(const std::string& name, std::string_view before, std::string_view after) {
        std::vector<Lead> leads;
        for (const Carrier& carrier : carriers_) {
            const Property* property = find_property(carrier.properties, name);
            if (!property || !is_set(*property)) continue;
            const std::string value = property->type == PropertyType::file ? to_utf8(property->file->path)
                                                                           : std::string(trimmed(property->value));
            const std::string text = formatted("{}{}{}", before, value, after);
            const Path folder = carrier.map->home.file.parent_path();
            const Path file = parse_place(text, folder).value_or(Place{FileRef::parse(text, folder)}).map.path;
            if (const Map* map = map_at(file)) leads.push_back({&carrier, map->home.file});
        }
        return leads;
    }

    // What follows the map in the place.
    std::optional<std::string> spot_of(std::span<const Lead> leads, const std::string& map_property) {
        const auto fits_most = [&](const auto& fits) {
            return 2 * std::ranges::count_if(leads, fits) > std::ssize(leads);
        };
        const auto text_of = [](const Lead& lead, std::string_view name) {
            const Property* property = find_property(lead.carrier->properties, name);
            return property ? trimmed(property->value) : std::string_view();
        };
        if (fits_most([&](const Lead& lead) { return parse_place(text_of(lead, map_property), {}).has_value(); }))
            return "";
        std::set<std::string> names;
        for (const Lead& lead : leads)
            names.insert_range(lead.carrier->properties | std::views::transform(&Property::name));
        names.erase(map_property);
        for (const std::string& name : names)
            if (fits_most([&](const Lead& lead) { return has_object(*map_at(lead.file), text_of(lead, name)); }))
                return formatted("#{{{}}}", name);
        for (const auto& [x, y] : std::views::cartesian_product(names, names)) {
            const auto is_inside = [&](const Lead& lead) {
                const Result<Place> place = parse_place(formatted("@{},{}", text_of(lead, x), text_of(lead, y)), {});
                return place && std::holds_alternative<Point>(place->at) &&
                       cell_bounds(*map_at(lead.file)).contains(std::get<Point>(place->at));
            };
            if (are_x_and_y(x, y) && fits_most(is_inside)) return formatted("@{{{}}},{{{}}}", x, y);
        }
        return std::nullopt;
    }

    static bool are_x_and_y(std::string_view first, std::string_view second) {
        std::string x = lowered(first);
        const std::string y = lowered(second);
        const auto [at, other] = std::ranges::mismatch(x, y);
        if (at == x.end() || *at != 'x') return false;
        *at = 'y';
        return x == y;
    }

    static bool has_object(const Map& map, std::string_view name) {
        const auto is_named = [&](const Shared<Object>& object) { return trimmed(object->name) == name; };
        return !name.empty() && std::ranges::any_of(placed_layers(map), [&](const PlacedLayer& placed) {
            return placed.layer->objects() && std::ranges::any_of(*placed.layer->objects()->objects, is_named);
        });
    }

    // Null unless it is a map that can be read.
    const Map* map_at(const Path& written) {
        constexpr std::array<std::string_view, 3> extensions{".tmx", ".tmj", ".json"};
        if (!std::ranges::contains(extensions, extension_of(written))) return nullptr;
        const auto [known, is_new] = found_.try_emplace(written);
        if (is_new) {
            const Path file = with_real_case(written);
            const auto given = std::ranges::find(maps_, file, [](const Map& map) { return map.home.file; });
            known->second = given != maps_.end() ? *given : disk_.load(file).value_or(std::nullopt);
        }
        return known->second ? &*known->second : nullptr;
    }

    std::span<const Map> maps_;
    std::vector<Carrier> carriers_;
    OtherMaps::Source disk_ = maps_on_disk();
    std::map<Path, std::optional<Map>> found_;
    WarpGuess best_;
    std::size_t most_leads_ = 0;
};

} // namespace

std::optional<Path> WarpGuess::first_outside(const Path& folder) const {
    for (const Path& file : maps)
        if (std::ranges::contains(file.lexically_relative(folder), Path(".."))) return file;
    return std::nullopt;
}

std::optional<Path> WarpGuess::first_besides(std::span<const Map> set_up) const {
    for (const Path& file : maps)
        if (std::ranges::none_of(set_up, [&](const Map& map) { return map.home.file == file; })) return file;
    return std::nullopt;
}

WarpGuess guess_warps(std::span<const Map> maps) {
    return WarpGuesser(maps).run();
}

std::string default_target(const Map& map) {
    const Property* property = find_property(map.properties, to_property);
    return property ? std::string(trimmed(property->value)) : std::string();
}

std::vector<std::string> names_in(std::string_view target) {
    std::vector<std::string> names;
    for (const auto part : target | std::views::split('{') | std::views::drop(1))
        if (const std::string_view rest(part); rest.contains('}'))
            names.emplace_back(trimmed(rest.substr(0, rest.find('}'))));
    return names;
}

Result<> check_target(std::string_view target) {
    const Result<Place> place = parse_place(target, {});
    if (place || !names_in(target).empty()) return {};
    return fail(formatted("{} is {}", to_property, place.error().cause));
}

Adjustment with_setting(Adjustment first, std::string_view name, std::string value) {
    return [first = std::move(first), name = std::string(name), value = std::move(value)](Map& map) -> Result<> {
        if (first) GULCH_TRY(first(map));
        set_property(map.properties, name, value);
        return {};
    };
}

bool would_lead_somewhere(const Map& map, const Clue& clue, Mode mode) {
    Map trial = map;
    if (!apply_setup(trial, {mode, {{clue, Kind::warp}}})) return false;
    return read_things(trial, mode).has_value();
}

} // namespace gulch::setup
