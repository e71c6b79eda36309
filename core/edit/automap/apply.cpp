#include "core/edit/automap/apply.hpp"

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/edit/automap/workpiece.hpp"
#include "core/edit/cells.hpp"
#include "core/edit/map_size.hpp"
#include "core/edit/object_transforms.hpp"
#include "core/map/limits.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <bit>
#include <set>

namespace gulch::automap {
namespace {

// The cells, moved by every offset in the rectangle.
CellSelection swept(CellSelection cells, Rect offsets) {
    if (offsets.origin() != Point{}) cells = cells.moved(Shift::by(offsets.origin()));
    for (const auto& [step, length] : {std::pair(Point{1, 0}, offsets.width), std::pair(Point{0, 1}, offsets.height)})
        for (int done = 1; done < length; done *= 2)
            cells = cells.united(cells.moved(Shift::by(step * std::min(done, length - done))));
    return cells;
}

// Calls visit(cell), row by row from the top.
template <class Visit>
void in_reading_order(const CellSelection& cells, Visit&& visit) {
    std::map<int, std::vector<std::pair<int, const chunks::Bits*>>> bands;
    for (const auto& [index, bits] : cells.chunks())
        bands[index.y].emplace_back(index.x, &bits);
    for (const auto& [band, members] : bands)
        for (int y = 0; y < chunks::side; ++y)
            for (const auto& [column, bits] : members)
                for (std::uint32_t row = (*bits)[y]; row != 0; row &= row - 1)
                    visit(Point{column, band} * chunks::side + Point{std::countr_zero(row), y});
}

// One rule map's turn.
class Pass {
public:
    // `reached` gains the cells of every output, unless it is null.
    Pass(Workpiece& work, const RuleMap& rules, GidTranslation translation, std::uint64_t seed, CellSelection* reached)
        : work_(work), rules_(rules), translation_(std::move(translation)), seed_(seed), reached_(reached),
          paintable_(paintable_area(work.map())), scene_{.patterns = rules.patterns,
                                                         .size = work.map().size,
                                                         .border = work.map().infinite ? Border::empty : rules.border} {
        for (const OutputLayer& layer : rules.output_layers)
            outputs_.push_back(&work.target(layer));
        for (const std::string& name : rules.input_layers) {
            inputs_.push_back(&work.target({name}));
            scene_.layers.push_back(&inputs_.back()->draft);
        }
        for (Pattern& pattern : scene_.patterns) {
            if (pattern.gid.empty()) continue;
            const Gid gid = translation_(pattern.gid);
            pattern.gid = gid.empty() ? Gid{Gid::number_mask} : gid; // No cell holds a tile that is gone.
        }
        for (const Gid gid : rules.tiles)
            tiles_.push_back(translation_(gid));
    }

    void run(const CellSelection& where) {
        where_ = swept(where, Rect{0, 0, 1, 1}.grown(rules_.radius));
        if (rules_.deletes) erase_under_inputs();
        // Rules are matched together for as long as none has to see what an earlier one wrote.
        std::vector<Search> batch;
        Layers written;
        for (const Rule& rule : rules_.rules) {
            if (rules_.in_order && reads_any(rule, written)) {
                run_batch(std::exchange(batch, {}));
                written.clear();
            }
            batch.push_back({&rule, &places_for(rule.area.size())});
            if (rules_.in_order) written.merge(written_by(rule));
        }
        run_batch(batch);
    }

private:
    using Layers = std::set<const Target*>;

    void erase_under_inputs() {
        CellSelection cells;
        for (Target* input : inputs_)
            cells = cells.united(used_cells(cropped(input->draft.cells(), where_)));
        for (Target* output : outputs_)
            if (!output->locked || rules_.ignores_lock) work_.erase(*output, cells);
    }

    Layers written_by(const Rule& rule) const {
        Layers layers;
        for (const Piece& piece : rule.always)
            layers.insert(outputs_[piece.layer]);
        for (const Choice& choice : rule.choices)
            for (const Piece& piece : choice.pieces)
                layers.insert(outputs_[piece.layer]);
        return layers;
    }

    const Target* read_by(const Condition& condition) const {
        return inputs_[scene_.patterns[condition.patterns.front()].layer];
    }

    bool reads_any(const Rule& rule, const Layers& layers) const {
        return std::ranges::any_of(rule.inputs, [&](const Input& input) {
            return std::ranges::any_of(input, [&](const Condition& each) { return layers.contains(read_by(each)); });
        });
    }

    const CellSelection& places_for(Size size) {
        const auto [entry, is_new] = places_.try_emplace({size.width, size.height});
        CellSelection& places = entry->second;
        if (!is_new) return places;
        const Point reach{size.width - 1, size.height - 1};
        places = swept(where_, Rect::at(-reach, size));
        if (scene_.border == Border::closed)
            places = places.intersected(Rect{0, 0, scene_.size.width - reach.x, scene_.size.height - reach.y});
        return places;
    }

    void run_batch(const std::vector<Search>& batch) {
        const std::vector<CellSelection> matches = find_matches(scene_, batch);
        for (std::size_t index = 0; index < batch.size(); ++index) {
            if (matches[index].empty()) continue;
            const Rule& rule = *batch[index].rule;
            taken_.clear();
            if (rules_.in_order && reads_any(rule, written_by(rule)))
                apply_with_feedback(batch[index], matches[index]);
            else
                in_reading_order(matches[index], [&](Point place) { apply(rule, place); });
        }
    }

    // A rule that reads what it writes can spoil its later matches, and make new ones.
    void apply_with_feedback(const Search& search, const CellSelection& matches) {
        const Rule& rule = *search.rule;
        std::set<std::pair<int, int>> again; // As y and x.
        const Rect inner = paintable_.grown(-1);
        std::vector<Point> changed;
        const auto visit = [&](Point place) {
            changed.clear();
            apply(rule, place, &changed);
            for (const Point cell : changed)
                for (const Rect seen : seen_at(cell, rule.area.size(), inner))
                    for (int y = std::max(place.y, seen.y - rule.area.height + 1); y < seen.bottom(); ++y)
                        for (int x = seen.x - rule.area.width + 1; x < seen.right(); ++x)
                            if (y > place.y || x > place.x) again.emplace(y, x);
        };
        const auto catch_up = [&](std::pair<int, int> end) {
            while (!again.empty() && *again.begin() < end) {
                const auto [y, x] = again.extract(again.begin()).value();
                if (scene_.matches(rule, {x, y}) && search.places->contains({x, y}) && is_in_step(rule.options, {x, y}))
                    visit({x, y});
            }
        };
        in_reading_order(matches, [&](Point place) {
            catch_up({place.y, place.x});
            // One that a change has reached waits in `again`.
            if (!again.contains({place.y, place.x})) visit(place);
        });
        catch_up({max_coordinate, max_coordinate});
    }

    // Where a rule of this size may see a cell: past a border, it shows more than once.
    std::vector<Rect> seen_at(Point cell, Size size, Rect inner) const {
        const int reach = std::max(size.width, size.height) + rules_.radius;
        if (scene_.border == Border::repeated && !inner.contains(cell)) return {unit_rect(cell).grown(reach)};
        if (scene_.border != Border::wrapped) return {unit_rect(cell)};
        std::vector<Rect> copies;
        const Rect outer = paintable_.grown(reach);
        const auto [width, height] = scene_.size;
        for (int y = outer.y + floor_mod(cell.y - outer.y, height); y < outer.bottom(); y += height)
            for (int x = outer.x + floor_mod(cell.x - outer.x, width); x < outer.right(); x += width)
                copies.push_back(unit_rect({x, y}));
        return copies;
    }

    static std::span<const Piece> draw(const std::vector<Choice>& choices, Random& random) {
        double total = 0;
        for (const Choice& choice : choices)
            total += choice.weight;
        double drawn = random.fraction() * total;
        for (const Choice& choice : choices) {
            drawn -= choice.weight;
            if (drawn < 0 || &choice == &choices.back()) return choice.pieces;
        }
        return {};
    }

    void apply(const Rule& rule, Point place, std::vector<Point>* changed = nullptr) {
        const auto key = [](Point cell) {
            return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32 | static_cast<std::uint32_t>(cell.y);
        };
        Random random(Random(Random(seed_ ^ key(rule.area.origin())).next() ^ key(place)).next());
        if (random.fraction() >= rule.options.probability) return;
        const std::array<std::span<const Piece>, 2> parts{rule.always, draw(rule.choices, random)};
        if (rule.options.no_overlap && !take_room(parts, place)) return;
        for (const std::span<const Piece> part : parts)
            for (const Piece& piece : part)
                if (!outputs_[piece.layer]->locked || rule.options.ignores_lock) put(rule, piece, place, changed);
        if (reached_)
            for (const Rect run : rule.output_runs)
                reached_->add(run.moved(place));
    }

    // False if the rule has put something there already.
    bool take_room(const std::array<std::span<const Piece>, 2>& parts, Point place) {
        for (const bool takes : {false, true})
            for (const std::span<const Piece> part : parts)
                for (const Piece& piece : part) {
                    Draft& taken = taken_[piece.layer];
                    for (const Point cell : piece.covered) {
                        if (takes) taken.set(place + cell, Gid{1});
                        if (!takes && !taken.at(place + cell).empty()) return false;
                    }
                }
        return true;
    }

    void put(const Rule& rule, const Piece& piece, Point place, std::vector<Point>* changed) {
        Target& target = *outputs_[piece.layer];
        target.touched = true;
        for (const auto& [at, tile] : piece.cells) {
            Point cell = place + at;
            if (scene_.border == Border::wrapped)
                cell = {floor_mod(cell.x, scene_.size.width), floor_mod(cell.y, scene_.size.height)};
            if (paintable_.contains(cell) && target.draft.set(cell, tiles_[tile]) && changed) changed->push_back(cell);
        }
        if (!piece.properties.empty()) target.properties = merged(std::move(target.properties), piece.properties);
        if (piece.objects.empty()) return;
        const Placement placement(work_.map());
        const PointF travel = placement.cell_centre(place) - placement.cell_centre(rule.area.origin());
        std::vector<Object> objects = piece.objects;
        for (Object& object : objects) {
            object.gid = translation_(object.gid);
            move_object(work_.map(), object, travel);
        }
        work_.add_objects(target, std::move(objects));
    }

    Workpiece& work_;
    const RuleMap& rules_;
    GidTranslation translation_;
    std::uint64_t seed_;
    CellSelection* reached_;
    Rect paintable_;
    Scene scene_;
    std::vector<Target*> inputs_;
    std::vector<Target*> outputs_;
    std::vector<Gid> tiles_;
    CellSelection where_;
    std::map<std::pair<int, int>, CellSelection> places_; // By the size of a rule.
    std::map<std::size_t, Draft> taken_;                  // By the current rule, for each output layer.
};

// Later rule maps also run where earlier ones put something.
// After a stroke on the layers `painted`, only those run that look at what has changed.
Result<Map> mapped(const Map& map, std::span<const RuleMap> rule_maps, CellSelection where, std::uint64_t seed,
                   std::span<const std::string> painted = {}) {
    Workpiece work(map);
    for (const std::string& name : painted)
        work.target({name}).touched = true;
    Random seeds(seed);
    for (const RuleMap& rules : rule_maps) {
        const std::uint64_t own_seed = seeds.next();
        const auto was_touched = [&](const std::string& name) { return work.target({name}).touched; };
        if (where.empty() || (!painted.empty() && std::ranges::none_of(rules.input_layers, was_touched))) continue;
        GULCH_LET(translation, work.adopt(rules.tilesets));
        const bool can_grow = &rules != &rule_maps.back() && (map.infinite || where.count() < area(map.size));
        CellSelection reached;
        Pass(work, rules, std::move(translation), own_seed, can_grow ? &reached : nullptr).run(where);
        where = where.united(reached.intersected(paintable_area(map)));
    }
    return work.finish();
}

CellSelection changed_cells(const CellGrid& before, const CellGrid& after) {
    CellSelection changed;
    for (const Rect area : after.differences(before)) {
        const Point index = chunks::index_of(area.origin());
        const chunks::Cells &old = chunks::cells_at(before, index), &now = chunks::cells_at(after, index);
        chunks::Bits bits{};
        for (int place = 0; place < std::ssize(now); ++place)
            bits[place / chunks::side] |= static_cast<std::uint32_t>(old[place] != now[place])
                                          << (place % chunks::side);
        changed.add(index, bits);
    }
    return changed;
}

// The cells in which the tile layers of `after` differ, by layer.
std::map<LayerKey, CellSelection> changes_between(const Map& before, const Map& after) {
    std::map<LayerKey, CellSelection> changes;
    for (const PlacedLayer& placed : placed_layers(after)) {
        const TileLayer* tiles = placed.layer->tiles();
        if (!tiles) continue;
        const Layer* old = find_layer(before, placed.layer->key);
        const CellSelection cells = changed_cells(old ? old->tiles()->cells : CellGrid{}, tiles->cells);
        if (!cells.empty()) changes[placed.layer->key] = cells;
    }
    return changes;
}

CellSelection all_of(const std::map<LayerKey, CellSelection>& changes) {
    CellSelection all;
    for (const auto& [layer, cells] : changes)
        all = all.united(cells);
    return all;
}

// Where such a rule lands depends on where the search began.
bool packs_tiles(const RuleMap& rules) {
    return !rules.tiles.empty() &&
           std::ranges::any_of(rules.rules, [](const Rule& rule) { return rule.options.no_overlap; });
}

// How far from a cell the rules may lie that have a say in it.
int reach_of(std::span<const RuleMap> rule_maps) {
    int reach = 0;
    for (const RuleMap& rules : rule_maps)
        for (const Rule& rule : rules.rules) {
            Rect extent = Rect::at({}, rule.area.size());
            for (const Rect run : rule.output_runs)
                extent = extent.united(run);
            reach = std::max({reach, extent.width, extent.height});
        }
    return reach;
}

} // namespace

Result<> apply_rules(Map& map, std::span<const RuleMap> rule_maps, const CellSelection& where, std::uint64_t seed) {
    const Rect whole = where.empty() ? cell_bounds(map) : Rect{};
    if (area(whole.size()) > limits::layer_cells)
        return fail(formatted("the map's tiles are spread over more than {} cells: select a part of it",
                              with_commas(limits::layer_cells)));
    GULCH_LET(result,
              mapped(map, rule_maps, where.united(CellSelection(whole)).intersected(paintable_area(map)), seed));
    map = std::move(result);
    return {};
}

Result<> follow_stroke(Map& map, const Map& before, std::span<const RuleMap> rule_maps, std::uint64_t seed) {
    const auto stroke = changes_between(before, map);
    std::vector<std::string> painted;
    painted.reserve(stroke.size());
    for (const auto& [layer, cells] : stroke)
        painted.push_back(find_layer(map, layer)->name);
    GULCH_LET(result, mapped(map, rule_maps, all_of(stroke), seed, painted));

    // At the rim, a rule runs again without the later one that overrides it. So a cell changes only if it also does
    // when more of the map is taken in.
    if (const auto changes = changes_between(map, result);
        !changes.empty() && std::ranges::none_of(rule_maps, packs_tiles)) {
        const CellSelection around =
            swept(all_of(changes).united(all_of(stroke)), unit_rect({}).grown(reach_of(rule_maps)));
        GULCH_LET(wider, mapped(map, rule_maps, around.intersected(paintable_area(map)), seed, painted));
        auto confirmed = changes_between(map, wider);
        for (const auto& [key, cells] : changes) {
            const Layer* old = find_layer(map, key);
            if (!old) continue;
            const CellSelection spoiled = cells.without(confirmed[key]);
            CellGrid& grid = find_layer(result, key)->tiles()->cells;
            fill_cells(grid, spoiled, {});
            overlay(grid, cropped(old->tiles()->cells, spoiled));
        }
    }
    map = std::move(result);
    return {};
}

} // namespace gulch::automap
