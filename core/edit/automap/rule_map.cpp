#include "core/edit/automap/rule_map.hpp"

#include "core/base/text.hpp"
#include "core/edit/automap/rule_layers.hpp"
#include "core/edit/carry.hpp"
#include "core/edit/cells.hpp"
#include "core/edit/objects.hpp"
#include "core/map/project.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <tuple>

namespace gulch::automap {
namespace {

constexpr std::int64_t most_rule_cells = 1 << 20;

Match meaning_of(const Map& map, Gid gid) {
    if (gid.empty()) return Match::nothing;
    const Tile* tile = resolve(map, gid).tile();
    if (!tile) return Match::tile;
    const Property* type = find_property(tile->properties, "MatchType");
    if (const CustomType* custom = map.home.project ? map.home.project->find_type(tile->class_name) : nullptr;
        custom && !type)
        type = find_property(custom->members, "MatchType");
    constexpr std::array<std::string_view, 5> names{"Negate", "Ignore", "NonEmpty", "Empty", "Other"};
    return type ? static_cast<Match>(std::ranges::find(names, type->value) - names.begin()) : Match::tile;
}

std::vector<Point> points_of(const CellSelection& cells) {
    std::vector<Point> points;
    cells.for_each_run([&](Rect run) {
        for (int x = run.x; x < run.right(); ++x)
            points.push_back({x, run.y});
    });
    return points;
}

// The groups of cells that touch by an edge or a corner, by their top and then their left.
std::vector<CellSelection> islands_of(const CellSelection& cells) {
    const std::vector<Point> points = points_of(cells);
    std::set<Point> left(points.begin(), points.end());
    std::vector<CellSelection> islands;
    while (!left.empty()) {
        std::vector<Point> island{left.extract(left.begin()).value()};
        for (std::size_t next = 0; next < island.size(); ++next)
            for (int around = 0; around < 9; ++around)
                if (const Point cell = island[next] + Point{around % 3 - 1, around / 3 - 1}; left.erase(cell) != 0)
                    island.push_back(cell);
        islands.emplace_back(island);
    }
    std::ranges::stable_sort(islands, {}, [](const CellSelection& island) {
        const Rect bounds = island.bounds();
        return std::pair(bounds.y, bounds.x);
    });
    return islands;
}

class RuleReader {
public:
    RuleReader(const Map& map, const RuleLayers& layers, RuleMap& result)
        : map_(map), layers_(layers), result_(result), use_(map) {}

    Result<> run() {
        const CellSelection input = input_region();
        GULCH_LET(output, output_region());
        const CellSelection both = input.united(output);
        if (both.count() > most_rule_cells) return too_large();
        for (const CellSelection& island : islands_of(both))
            add_rule(island.intersected(input), island.intersected(output), layers_.options_at(island.bounds()));
        result_.tilesets = use_.tilesets();
        return {};
    }

private:
    using Patterns = std::set<Pattern>;

    static std::unexpected<Error> too_large() {
        return fail(formatted("the rules cover more cells than the limit of {}", with_commas(most_rule_cells)));
    }

    static CellSelection used_in(const std::vector<const CellGrid*>& grids) {
        CellSelection cells;
        for (const CellGrid* grid : grids)
            cells = cells.united(used_cells(*grid));
        return cells;
    }

    CellSelection input_region() const {
        if (layers_.is_old()) return used_in(layers_.input_regions);
        std::vector<const CellGrid*> grids;
        for (const auto& [index, set] : layers_.inputs)
            for (const auto& [target, inputs] : set)
                for (const InputLayer& input : inputs)
                    grids.push_back(input.cells);
        return used_in(grids);
    }

    Result<CellSelection> output_region() const {
        CellSelection cells;
        for (const auto& [index, set] : layers_.outputs)
            for (const OutputSet::Member& member : set.members) {
                if (const TileLayer* tiles = member.layer->tiles()) {
                    cells = cells.united(used_cells(tiles->cells));
                    continue;
                }
                for (const Shared<Object>& object : *member.layer->objects()->objects) {
                    const Rect covered = cells_of_object(map_, *object);
                    if (area(covered.size()) > most_rule_cells) return too_large();
                    cells.add(covered);
                }
            }
        return layers_.output_regions.empty() ? cells : used_in(layers_.output_regions);
    }

    void add_rule(const CellSelection& input, const CellSelection& output, const RuleOptions& options) {
        if (input.empty() || output.empty() || options.disabled) return;
        Rule rule{.area = input.bounds(), .options = options};
        const Point origin = rule.area.origin();
        for (const auto& [index, set] : layers_.inputs)
            if (std::optional<Input> read = read_input(set, points_of(input), origin))
                rule.inputs.push_back(*std::move(read));
        for (const auto& [index, set] : layers_.outputs) {
            std::vector<Piece> pieces = read_pieces(set, output, origin);
            if (index.empty() && !layers_.is_old())
                rule.always = std::move(pieces);
            else if (set.weight > 0 && (layers_.is_old() || !pieces.empty()))
                rule.choices.push_back({std::move(pieces), set.weight});
        }
        output.for_each_run([&](Rect run) { rule.output_runs.push_back(run.moved(-origin)); });
        if (!rule.inputs.empty() && (!rule.always.empty() || !rule.choices.empty()))
            result_.rules.push_back(std::move(rule));
    }

    // All that the rule asks for on one layer. "Other" is whatever is none of it.
    Patterns named_by(std::size_t target, const std::vector<InputLayer>& inputs,
                      const std::vector<Point>& cells) const {
        Patterns named;
        for (const InputLayer& input : inputs)
            for (const Point cell : cells) {
                const Gid gid = input.cells->at(cell);
                const Match meaning = input.negated ? Match::nothing : meaning_of(map_, gid);
                if (meaning == Match::tile) named.insert({target, gid, input.mask});
                if (meaning == Match::empty) named.insert({target});
            }
        return named;
    }

    struct Demand {
        Patterns wanted;
        Patterns refused;
        bool ignored = false;
    };

    Demand demand_at(Point cell, std::size_t target, const std::vector<InputLayer>& inputs,
                     const Patterns& named) const {
        Demand demand;
        bool negated = false;
        for (const InputLayer& input : inputs) {
            Patterns& same = input.negated ? demand.refused : demand.wanted;
            Patterns& opposite = input.negated ? demand.wanted : demand.refused;
            const Gid gid = input.cells->at(cell);
            switch (meaning_of(map_, gid)) {
            case Match::tile: same.insert({target, gid, input.mask}); break;
            case Match::empty: same.insert({target}); break;
            case Match::non_empty: opposite.insert({target}); break;
            case Match::other: opposite.insert(named.begin(), named.end()); break;
            case Match::negate: negated = true; break;
            case Match::ignore: demand.ignored = true; break;
            case Match::nothing:
                if (input.blank_is_empty) same.insert({target});
            }
        }
        // In an old rule map, a blank stands for any tile that the rule does not name.
        if (layers_.is_old() && demand.wanted.empty() && std::ranges::none_of(inputs, &InputLayer::negated)) {
            demand.refused.insert(named.begin(), named.end());
            demand.refused.insert({target});
        }
        if (negated) std::swap(demand.wanted, demand.refused);
        return demand;
    }

    // Nothing if it can never match, or was left blank.
    std::optional<Input> read_input(const InputSet& set, const std::vector<Point>& cells, Point origin) {
        Input input;
        bool ignores = false;
        for (const auto& [target, inputs] : set) {
            const Patterns named = named_by(target, inputs, cells);
            for (const Point cell : cells) {
                const Demand demand = demand_at(cell, target, inputs, named);
                ignores |= demand.ignored;
                Condition condition{cell - origin, demand.wanted.empty()};
                for (const Pattern& pattern : condition.excludes ? demand.refused : demand.wanted)
                    if (condition.excludes || !demand.refused.contains(pattern))
                        condition.patterns.push_back(number_of(pattern, pattern.gid, patterns_, result_.patterns));
                if (!condition.patterns.empty())
                    input.push_back(std::move(condition));
                else if (!condition.excludes)
                    return std::nullopt;
            }
        }
        if (input.empty() && !ignores) return std::nullopt;
        // Those that ask for a tile rule out the most places.
        std::ranges::stable_sort(input, {}, &Condition::excludes);
        return input;
    }

    std::vector<Piece> read_pieces(const OutputSet& set, const CellSelection& region, Point origin) {
        std::vector<Piece> pieces;
        for (const OutputSet::Member& member : set.members) {
            Piece piece{.layer = member.target, .properties = member.properties};
            if (const TileLayer* tiles = member.layer->tiles())
                read_cells(piece, tiles->cells, region, origin);
            else
                read_objects(piece, *member.layer->objects(), region, origin);
            if (!piece.covered.empty()) pieces.push_back(std::move(piece));
        }
        return pieces;
    }

    void read_cells(Piece& piece, const CellGrid& grid, const CellSelection& region, Point origin) {
        for (const Point cell : points_of(region)) {
            const Match meaning = meaning_of(map_, grid.at(cell));
            if (meaning != Match::nothing) piece.covered.push_back(cell - origin);
            if (meaning != Match::tile && meaning != Match::empty) continue;
            const Gid gid = meaning == Match::tile ? grid.at(cell) : Gid{};
            piece.cells.push_back({cell - origin, number_of(gid, gid, tiles_, result_.tiles)});
        }
    }

    void read_objects(Piece& piece, const ObjectGroup& group, const CellSelection& region, Point origin) {
        for (const Shared<Object>& object : *group.objects) {
            const Rect covered = cells_of_object(map_, *object);
            if (region.intersected(covered).empty()) continue;
            piece.objects.push_back(*object);
            piece.covered.append_range(points_of(CellSelection(covered.moved(-origin))));
            use_.note(object->gid);
        }
        drop_outside_references(piece.objects);
    }

    // Its place in `list`, which it joins if it is new.
    template <class T>
    std::size_t number_of(const T& value, Gid gid, std::map<T, std::size_t>& known, std::vector<T>& list) {
        const auto [entry, is_new] = known.try_emplace(value, list.size());
        if (is_new) list.push_back(value);
        use_.note(gid);
        return entry->second;
    }

    const Map& map_;
    const RuleLayers& layers_;
    RuleMap& result_;
    TilesetUse use_;
    std::map<Pattern, std::size_t> patterns_;
    std::map<Gid, std::size_t> tiles_;
};

} // namespace

Rect cells_of_object(const Map& map, const Object& object) {
    const bool is_path = object.shape == Shape::polygon || object.shape == Shape::polyline;
    const SizeF size = is_path ? SizeF{} : object_size(map, object);
    const PointF anchor = object_anchor(map, object);
    const RectF box = RectF::at(object.position - PointF{anchor.x * size.width, anchor.y * size.height}, size);
    if (const Placement placement(map); placement.is_staggered())
        return unit_rect(placement.cell_at(box.origin()))
            .united(unit_rect(placement.cell_at({box.right(), box.bottom()})));
    const double down = map.tile_size.height;
    const double across = map.orientation == Orientation::isometric ? down : map.tile_size.width;
    return enclosing(RectF::from_edges(box.x / across, box.y / down, box.right() / across, box.bottom() / down));
}

Result<RuleMap> read_rules(const Map& map) {
    RuleMap rules;
    GULCH_LET(layers, sort_layers(map, rules));
    GULCH_TRY(RuleReader(map, layers, rules).run());
    return rules;
}

} // namespace gulch::automap
