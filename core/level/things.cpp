#include "core/level/things.hpp"

#include "core/base/text.hpp"
#include "core/level/kind_reader.hpp"

#include <map>
#include <ranges>
#include <set>

namespace gulch {

namespace {

constexpr int max_key_count = 1'000'000;

bool is_thing(Kind kind, Mode mode) {
    return (kind == Kind::start || kind == Kind::exit || (kind >= Kind::key && kind <= Kind::ledge)) &&
           row_of(kind).works_in(mode);
}

// Reads what one tile or object says of itself, and else what its layer says.
class ThingProperties {
public:
    ThingProperties(const Map& map, const Layer& layer, const Properties& own, std::string owner)
        : map_(map), properties_(merged(layer.properties, own)), owner_(std::move(owner)) {}

    Result<Thing> read(Kind kind) const {
        Thing thing{.kind = kind};
        if (const Property* key = given(key_property)) thing.lock.key = lowered(trimmed(key->value));
        if (kind == Kind::door || kind == Kind::exit) {
            GULCH_LET(count, key_count(kind, kind == Kind::door || !thing.lock.key.empty() ? 1 : 0));
            GULCH_LET(spends, kind == Kind::door ? flag(spend_property) : false);
            thing.lock = {thing.lock.key, count, spends};
        } else if (kind == Kind::warp) {
            GULCH_LET(to, target());
            GULCH_LET(needs_up, flag(needs_up_property));
            std::tie(thing.to, thing.needs_up) = std::pair(to, needs_up);
        } else if (kind == Kind::ledge) {
            GULCH_LET(step, direction());
            thing.direction = step;
        }
        return thing;
    }

private:
    // A class leaves the members that were not filled in empty.
    static bool is_blank(const Property& property) {
        return property.type == PropertyType::file     ? property.file->empty()
               : property.type == PropertyType::object ? parse_integer(property.value).value_or(0) == 0
                                                       : trimmed(property.value).empty();
    }
    const Property* given(std::string_view name) const {
        const Property* property = find_property(properties_, name);
        return property && !is_blank(*property) ? property : nullptr;
    }
    std::unexpected<Error> refuse(const Property& property, std::string_view expected) const {
        return fail(
            formatted("the {} of {} is \"{}\", but must be {}", property.name, owner_, property.value, expected));
    }

    Result<int> key_count(Kind kind, int usual) const {
        const Property* property = given(count_property);
        if (!property) return usual;
        if (lowered(trimmed(property->value)) == "all") return Lock::all;
        const auto number = parse_real(property->value);
        if (number && *number == std::floor(*number) && *number >= 0 && *number <= max_key_count)
            return static_cast<int>(*number);
        return refuse(*property, formatted("a whole number from 0 to {}{}", with_commas(max_key_count),
                                           kind == Kind::exit ? ", or all" : ""));
    }

    Result<bool> flag(std::string_view name) const {
        const Property* property = given(name);
        const std::string word = property ? lowered(trimmed(property->value)) : "false";
        if (word == "true" || word == "1") return true;
        if (word == "false" || word == "0") return false;
        return refuse(*property, "true or false");
    }

    Result<Point> direction() const {
        constexpr std::array<std::pair<std::string_view, Point>, 4> steps{
            {{"down", {0, 1}}, {"up", {0, -1}}, {"left", {-1, 0}}, {"right", {1, 0}}}};
        const Property* property = given(direction_property);
        for (const auto& [word, step] : steps)
            if (!property || lowered(trimmed(property->value)) == word) return step;
        return refuse(*property, "down, up, left or right");
    }

    const Property* named_in_any_case(std::string_view name) const {
        if (const Property* exact = given(name)) return exact;
        const auto found =
            std::ranges::find(properties_, lowered(name), [](const Property& one) { return lowered(one.name); });
        return found == properties_.end() ? nullptr : given(found->name);
    }

    Result<Place> target() const {
        const Property* property = given(to_property);
        if (!property) property = find_property(map_.properties, to_property);
        if (!property || is_blank(*property))
            return fail(
                formatted("the warp {} leads nowhere: give it a {}, such as cave.tmx@3,12", owner_, to_property));
        if (property->type == PropertyType::object) return Place{{}, static_cast<int>(*parse_integer(property->value))};

        std::string text;
        std::string_view rest = property->type == PropertyType::file ? property->file->written : property->value;
        for (std::size_t open = 0, close = 0; (close = rest.find('}', open = rest.find('{'))) != std::string_view::npos;
             rest.remove_prefix(close + 1)) {
            const std::string_view name = trimmed(rest.substr(open + 1, close - open - 1));
            const Property* part = named_in_any_case(name);
            if (!part)
                return fail(formatted("the warp {} has no property \"{}\", which {} (\"{}\") needs", owner_, name,
                                      to_property, property->value));
            text += rest.substr(0, open);
            text += part->type == PropertyType::file ? to_utf8(part->file->path) : std::string(trimmed(part->value));
        }
        return parse_place(text + std::string(rest), map_.home.file.parent_path())
            .transform_error([&](const Error& error) {
                return Error{formatted("the {} of {} is {}", to_property, owner_, error.cause)};
            });
    }

    const Map& map_;
    Properties properties_;
    std::string owner_;
};

bool are_alike(const Thing& a, const Thing& b) {
    return std::tie(a.kind, a.lock, a.to, a.needs_up, a.direction) ==
           std::tie(b.kind, b.lock, b.to, b.needs_up, b.direction);
}

class ThingReader {
public:
    ThingReader(const Map& map, Mode mode) : map_(map), mode_(mode) {}

    Result<> add_tiles(const KindLayer& layer) {
        std::map<Point, const Thing*> cells;
        std::map<std::uint32_t, std::optional<Thing>> models;
        std::array<std::uint32_t, 256> plain{}; // Spares nearly every cell a search.
        std::optional<Error> error;
        layer.layer->tiles()->cells.for_each_cell([&](Point own_cell, Gid gid) {
            if (plain[gid.number() % plain.size()] == gid.number() || error) return;
            const auto [model, is_new] = models.try_emplace(gid.number());
            if (is_new)
                if (const Result<> read = read_tile(layer, gid, model->second); !read)
                    error = {read.error().cause, read.error().file, line_of_cell(*layer.layer, own_cell)};
            if (!model->second) plain[gid.number() % plain.size()] = gid.number();
            if (model->second && is_inside(own_cell + layer.shift)) cells[own_cell + layer.shift] = &*model->second;
        });
        if (error) return std::unexpected(*error);

        while (!cells.empty()) {
            const auto first = cells.extract(cells.begin());
            Thing& thing = things.emplace_back(*first.mapped());
            thing.cells = {first.key()};
            if (thing.kind != Kind::key && thing.kind != Kind::start) join_like_tiles(thing, cells);
            const int bottom = std::ranges::max(thing.cells, {}, &Point::y).y;
            const std::vector lowest(std::from_range,
                                     thing.cells | std::views::filter([&](Point cell) { return cell.y == bottom; }));
            thing.foot = lowest[lowest.size() / 2];
            thing.layer = layer.layer->key;
            thing.line = line_of_cell(*layer.layer, thing.cells.front() - layer.shift);
        }
        return {};
    }

    Result<> add_objects(std::span<const Mark> all_marks) {
        std::map<ObjectKey, const Mark*> marks;
        for (const Mark& mark : all_marks)
            if (is_thing(mark.kind, mode_)) marks[mark.object] = &mark;
        for (const PlacedLayer& placed : placed_layers(map_)) {
            if (!placed.layer->objects()) continue;
            for (const Shared<Object>& object : *placed.layer->objects()->objects)
                if (const auto mark = marks.find(object->key); mark != marks.end())
                    GULCH_TRY(add_object(placed, *object, *mark->second));
        }
        return {};
    }

    std::vector<Thing> things;

private:
    bool is_inside(Point cell) const { return map_.infinite || Rect::at({}, map_.size).contains(cell); }

    Result<> read_tile(const KindLayer& layer, Gid gid, std::optional<Thing>& model) const {
        GULCH_LET(kind, layer.kind ? layer.kind : kind_of_tile(map_, gid));
        if (!kind || !is_thing(*kind, mode_)) return {};
        const TileRef ref = resolve(map_, gid);
        GULCH_LET(thing,
                  ThingProperties(map_, *layer.layer, ref.tile() ? ref.tile()->properties : Properties{}, name_of(ref))
                      .read(*kind));
        model = std::move(thing);
        return {};
    }

    static void join_like_tiles(Thing& thing, std::map<Point, const Thing*>& cells) {
        for (std::size_t at = 0; at < thing.cells.size(); ++at)
            for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
                if (const auto next = cells.find(thing.cells[at] + step);
                    next != cells.end() && are_alike(thing, *next->second))
                    thing.cells.push_back(cells.extract(next).key());
        std::ranges::sort(thing.cells);
    }

    Result<> add_object(const PlacedLayer& placed, const Object& object, const Mark& mark) {
        Result<Thing> thing =
            ThingProperties(map_, *placed.layer, effective_properties(map_, object), name_of(object)).read(mark.kind);
        if (!thing) return fail(thing.error().cause, {}, mark.line);
        const Rect cells = map_.infinite ? mark.cells : mark.cells.intersected(Rect::at({}, map_.size));
        if (cells.empty()) return {};
        if (area(cells.size()) > max_game_cells)
            return fail(formatted("{} covers more than {}", name_of(object), count_of(max_game_cells, "cell")), {},
                        mark.line);
        for (const auto [x, y] : std::views::cartesian_product(std::views::iota(cells.x, cells.right()),
                                                               std::views::iota(cells.y, cells.bottom())))
            thing->cells.push_back({x, y});
        thing->foot = start_cell_of(map_, placed, object);
        std::tie(thing->object, thing->layer, thing->name, thing->box, thing->line) =
            std::tie(object.key, mark.layer, object.name, mark.box, mark.line);
        things.push_back(*std::move(thing));
        return {};
    }

    const Map& map_;
    Mode mode_;
};

bool has_tiles_of_things(const Map& map, Mode mode) {
    for (const MapTileset& entry : map.tilesets)
        for (const auto& [id, tile] : entry.tileset->tiles)
            if (const auto kind = kind_of_tile(TileRef{&entry, id}); kind && *kind && is_thing(**kind, mode))
                return true;
    return false;
}

} // namespace

Result<std::vector<Thing>> read_things(const Map& map, Mode mode) {
    GULCH_LET(kinds, KindReader::of(map));
    ThingReader reader(map, mode);
    const bool tiles_count = has_tiles_of_things(map, mode);
    for (const KindLayer& layer : kinds.layers())
        if (layer.kind ? is_thing(*layer.kind, mode) : tiles_count) GULCH_TRY(reader.add_tiles(layer));
    GULCH_TRY(reader.add_objects(kinds.marks()));
    if (reader.things.size() > max_things)
        return fail(formatted("the map has more than the limit of {} keys, doors, warps and other things",
                              with_commas(max_things)));
    return std::move(reader.things);
}

Error lack_of(Kind kind, const Map& map) {
    for (const Mark& mark : read_marks(map).value_or(std::vector<Mark>()))
        if (mark.kind == kind) return {formatted("the {} lies outside the map", name_of(kind)), {}, mark.line};
    return {formatted("the level has no {0}: place a tile or object whose gulch.kind is \"{0}\"", name_of(kind)),
            {},
            map.origin.line};
}

} // namespace gulch
