#include "core/formats/engines/game_data.hpp"

#include "core/base/text.hpp"
#include "core/formats/engines/table_writer.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace gulch::engines {
namespace {

template <class T>
std::optional<T> reported(Result<T> result, std::string_view consequence, Losses& losses) {
    if (result) return *std::move(result);
    result.error().cause.insert(0, consequence);
    losses.add(result.error());
    return std::nullopt;
}

CellGrid as_cells(const KindGrid& grid) {
    std::vector<Gid> bits(grid.cells.size());
    std::ranges::transform(grid.cells, bits.begin(), [](KindSet kinds) { return Gid{kinds.bits}; });
    CellGrid cells;
    cells.write(grid.bounds, bits);
    return cells;
}

} // namespace

std::optional<GameData> read_game_data(const Map& map, Losses& losses) {
    if (const auto mode = declared_mode(map); mode && !*mode) return std::nullopt;
    const auto grid = reported(read_kinds(map), "the game data is left out: ", losses);
    if (!grid) return std::nullopt;
    GameData game{.mode = grid->mode, .bounds = grid->bounds, .kinds = as_cells(*grid)};
    const ModeRow& row = row_of(game.mode);
    // What is wrong with the shapes is reported with the rules.
    if (row.exact_shapes) game.shapes = row.exact_shapes(map, game.bounds).value_or(std::nullopt);
    game.rules =
        reported(row.read_rules(map), formatted("{} are left out: ", row.rules_title), losses).value_or(std::any());
    return game;
}

void write_game_data(TableWriter& out, const GameData& game, const std::function<void(const CellGrid&, Rect)>& cells) {
    out.table([&] {
        out.field("mode", name_of(game.mode));
        if (game.rules.has_value()) row_of(game.mode).write_rules(out, game.rules);
        out.key("bits").short_table([&] {
            for (const Kind kind : cell_kinds(game.mode))
                out.field(name_of(kind), KindSet::of(kind).bits);
        });
        write_rect(out, game.bounds);
        out.key("kinds");
        cells ? cells(game.kinds, game.bounds) : out.cells(game.kinds, game.bounds);
    });
}

void write_rect(TableWriter& out, Rect cells) {
    out.field("x", cells.x);
    out.field("y", cells.y);
    out.field("width", cells.width);
    out.field("height", cells.height);
}

DeclaredKinds::DeclaredKinds(const Map& map, Losses& losses) : map_(map), losses_(losses) {
    if (const auto layers = kind_layers(map)) {
        for (const PlacedLayer& placed : placed_layers(map))
            layers_[placed.layer->key] = Kind::none;
        for (const KindLayer& layer : *layers)
            layers_[layer.layer->key] = layer.kind;
    } else {
        report(layers.error());
    }
    if (const auto marks = read_marks(map)) {
        for (const Mark& mark : *marks)
            marks_[mark.object] = mark;
    } else {
        report(marks.error());
    }
}

std::optional<Kind> DeclaredKinds::of(Gid gid) const {
    const auto kind = kind_of_tile(map_, gid);
    if (!kind) report(kind.error());
    return kind.value_or(std::nullopt);
}

std::optional<Kind> DeclaredKinds::of(const Layer& layer) const {
    const auto found = layers_.find(layer.key);
    return found == layers_.end() ? std::nullopt : found->second;
}

std::optional<Kind> DeclaredKinds::of(const Object& object) const {
    const Mark* mark = mark_of(object);
    return mark ? std::optional(mark->kind) : std::nullopt;
}

const Mark* DeclaredKinds::mark_of(const Object& object) const {
    const auto found = marks_.find(object.key);
    return found == marks_.end() ? nullptr : &found->second;
}

Properties DeclaredKinds::properties_of(const Map& map, const Object& object) const {
    Properties properties = effective_properties(map, object);
    if (const std::optional<Kind> kind = of(object))
        set_property(properties, kind_property, std::string(name_of(*kind)));
    return properties;
}

void DeclaredKinds::report(Error error) const {
    error.cause.insert(0, "collisions are missing: ");
    losses_.add(error);
}

bool blocks(std::optional<Kind> kind) {
    return kind && std::ranges::contains(blocking_kinds, *kind);
}

} // namespace gulch::engines
