#include "core/edit/automap/rule_layers.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <optional>
#include <set>

namespace gulch::automap {
namespace {

constexpr int largest_radius = 1024;

// Takes options by their names in lower case. Old rule maps store them all as text.
class OptionReader {
public:
    explicit OptionReader(const Properties& properties) : left_(properties) {}

    void read(std::string_view name, bool& value) {
        take(name, [&](const std::string& text) {
            value = !text.empty() && text != "0" && text != "false";
            return true;
        });
    }
    void read(std::string_view name, double& value) {
        take(name, [&](const std::string& text) {
            value = parse_real(text).value_or(value);
            return parse_real(text).has_value();
        });
    }
    void read(std::string_view name, int& value, int lowest, int highest = max_coordinate) {
        double number = value;
        read(name, number);
        value = std::clamp(floor_to_int(number), lowest, highest);
    }
    bool flag(std::string_view name, bool value = false) {
        read(name, value);
        return value;
    }
    void read(RuleOptions& options) {
        read("probability", options.probability);
        read("modx", options.period.x, 1);
        read("mody", options.period.y, 1);
        read("offsetx", options.phase.x, -max_coordinate);
        read("offsety", options.phase.y, -max_coordinate);
        read("nooverlappingoutput", options.no_overlap);
        read("disabled", options.disabled);
        read("ignorelock", options.ignores_lock);
    }

    const Properties& left() const { return left_; }
    void warn_of_rest(Warnings& warnings) const {
        for (const Property& property : left_)
            warnings.push_back(
                {formatted(R"(AutoMapping ignores the property "{}" = "{}")", property.name, property.value),
                 {},
                 property.origin.line});
    }

private:
    template <class Use>
    void take(std::string_view name, Use use) {
        std::erase_if(left_, [&](const Property& property) {
            return lowered(property.name) == name && use(lowered(trimmed(property.value)));
        });
    }

    Properties left_;
};

template <class T>
std::size_t index_in(std::vector<T>& list, const T& value) {
    const auto index = static_cast<std::size_t>(std::ranges::find(list, value) - list.begin());
    if (index == list.size()) list.push_back(value);
    return index;
}

class Sorter {
public:
    Sorter(const Map& map, RuleMap& rules) : map_(map), rules_(rules) {}

    Result<RuleLayers> run() {
        for (const PlacedLayer& placed : placed_layers(map_))
            GULCH_TRY(add(*placed.layer));
        if (layers_.inputs.empty()) return fail("this is not a rule map: no layer is named input_NAME");
        if (layers_.outputs.empty()) return fail("this is not a rule map: no layer is named output_NAME");
        read_map_options();
        return layers_;
    }

private:
    static std::unexpected<Error> refuse(const Layer& layer, std::string_view cause) {
        return fail(formatted("the layer \"{}\" {}", layer.name, cause), {}, layer.origin.line);
    }

    Result<> add(const Layer& layer) {
        const std::string name = lowered(layer.name);
        if (layer.group() || layer.image() || name.starts_with("//")) return {};
        if (name == "rule_options") return add_options(layer);
        if (name.starts_with("regions")) {
            const bool input = name == "regions" || name.ends_with("input");
            const bool output = name == "regions" || name.ends_with("output");
            if (input || output) return add_regions(layer, input, output);
        } else if (const std::size_t cut = name.find('_'); cut == std::string::npos) {
            return refuse(layer, "is not named as in a rule map: input_NAME, output_NAME, or //NAME to leave it out");
        } else if (name.starts_with("input")) {
            return add_input(layer, cut, name.starts_with("inputnot"));
        } else if (name.starts_with("output")) {
            add_output(layer, cut);
            return {};
        }
        rules_.warnings.push_back(
            {formatted("AutoMapping ignores the layer \"{}\"", layer.name), {}, layer.origin.line});
        return {};
    }

    Result<> add_regions(const Layer& layer, bool input, bool output) {
        if (!layer.tiles()) return refuse(layer, "must be a tile layer");
        if (!regions_seen_.emplace(input, output).second) return refuse(layer, "must not occur twice");
        if (input) layers_.input_regions.push_back(&layer.tiles()->cells);
        if (output) layers_.output_regions.push_back(&layer.tiles()->cells);
        return {};
    }

    Result<> add_options(const Layer& layer) {
        if (!layer.objects()) return refuse(layer, "must be an object layer");
        for (const Shared<Object>& object : *layer.objects()->objects) {
            if (object->shape != Shape::rectangle || !object->gid.empty() || object->rotation != 0) {
                rules_.warnings.push_back({"only upright rectangles hold rule options", {}, object->origin.line});
                continue;
            }
            OptionReader reader(object->properties);
            RuleOptions unused;
            reader.read(unused);
            reader.warn_of_rest(rules_.warnings);
            layers_.option_areas.emplace_back(cells_of_object(map_, *object), &*object);
        }
        return {};
    }

    Result<> add_input(const Layer& layer, std::size_t cut, bool negated) {
        if (!layer.tiles()) return refuse(layer, "must be a tile layer");
        InputLayer input{&layer.tiles()->cells, negated};
        OptionReader reader(layer.properties);
        reader.read("autoempty", input.blank_is_empty);
        reader.read("strictempty", input.blank_is_empty);
        if (reader.flag("ignorehorizontalflip")) input.mask &= ~Gid::flip_horizontal;
        if (reader.flag("ignoreverticalflip")) input.mask &= ~Gid::flip_vertical;
        if (reader.flag("ignorediagonalflip")) input.mask &= ~Gid::flip_diagonal;
        if (reader.flag("ignorehexrotate120")) input.mask &= ~Gid::turn_120;
        reader.warn_of_rest(rules_.warnings);
        InputSet& set = layers_.inputs[index_of(layer, negated ? "inputnot" : "input", cut)];
        set[index_in(rules_.input_layers, layer.name.substr(cut + 1))].push_back(input);
        return {};
    }

    void add_output(const Layer& layer, std::size_t cut) {
        OutputSet& set = layers_.outputs[index_of(layer, "output", cut)];
        OptionReader reader(layer.properties);
        reader.read("probability", set.weight);
        const OutputLayer target{layer.name.substr(cut + 1), layer.objects() != nullptr};
        set.members.push_back({&layer, index_in(rules_.output_layers, target), reader.left()});
    }

    static std::string index_of(const Layer& layer, std::string_view prefix, std::size_t cut) {
        return layer.name.substr(prefix.size(), cut - prefix.size());
    }

    void read_map_options() {
        OptionReader reader(map_.properties);
        reader.read("deletetiles", rules_.deletes);
        reader.read("automappingradius", rules_.radius, 0, largest_radius);
        rules_.in_order = reader.flag("matchinorder", layers_.is_old());
        if (reader.flag("matchoutsidemap")) rules_.border = Border::empty;
        if (reader.flag("overflowborder")) rules_.border = Border::repeated;
        if (reader.flag("wrapborder")) rules_.border = Border::wrapped;
        reader.read("nooverlappingrules", layers_.options.no_overlap);
        reader.read(layers_.options);
        rules_.ignores_lock = layers_.options.ignores_lock;
        reader.warn_of_rest(rules_.warnings);
    }

    const Map& map_;
    RuleMap& rules_;
    RuleLayers layers_;
    std::set<std::pair<bool, bool>> regions_seen_;
};

} // namespace

RuleOptions RuleLayers::options_at(Rect area) const {
    RuleOptions result = options;
    for (const auto& [cells, object] : option_areas)
        if (cells.contains(area)) OptionReader(object->properties).read(result);
    return result;
}

Result<RuleLayers> sort_layers(const Map& map, RuleMap& rules) {
    return Sorter(map, rules).run();
}

} // namespace gulch::automap
