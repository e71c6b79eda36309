#include "core/modes/platformer/proof/without_kind.hpp"

#include "core/base/text.hpp"
#include "core/level/kind_reader.hpp"
#include "core/level/setup/vocabulary.hpp"
#include "core/render/placement.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace gulch::platformer {
namespace {

constexpr int nearby = 8; // In cells.
constexpr std::size_t most_suspects = 4;

// Calls visit(its layer, the object) for each that has no kind and is not marked as decoration.
template <class Visit>
Result<> for_each_without_kind(const Map& map, Visit visit) {
    GULCH_LET(marks, read_marks(map));
    const std::set marked(std::from_range, marks | std::views::transform(&Mark::object));
    for (const PlacedLayer& placed : placed_layers(map))
        if (placed.layer->objects() && !setup::has_kind(placed.layer->properties))
            for (const Shared<Object>& object : *placed.layer->objects()->objects)
                if (!marked.contains(object->key) && !setup::has_kind(map, *object)) visit(placed, *object);
    return {};
}

// Only what could carry a player further.
std::optional<Kind> suggested_by(const std::vector<setup::Clue>& clues) {
    for (const setup::Clue& clue : clues)
        if (const auto meaning = meaning_of(clue, Mode::platformer))
            if (std::ranges::contains(std::array{Kind::ladder, Kind::spring, Kind::platform, Kind::solid},
                                      meaning->kind))
                return meaning->kind;
    return std::nullopt;
}

} // namespace

Result<std::vector<std::string>> ignored_classes(const Map& map) {
    std::set<std::string> classes;
    GULCH_TRY(for_each_without_kind(
        map, [&](const PlacedLayer&, const Object& object) { classes.insert(effective_class(map, object)); }));
    classes.erase("");
    return std::vector(classes.begin(), classes.end());
}

Result<std::vector<Suspect>> suspects_near(const Map& map, Point cell) {
    const Rect around = unit_rect(cell).grown(nearby);
    std::vector<Suspect> suspects;
    GULCH_TRY(for_each_without_kind(map, [&](const PlacedLayer& placed, const Object& object) {
        const Rect cells = Placement(map).cells_touching(object_bounds(map, object).moved(placed.offset).grown(0.01));
        if (!cells.overlaps(around) || object.shape == Shape::text || object.shape == Shape::polyline) return;
        std::vector<setup::Clue> clues = setup::clues_of_object(object);
        if (const TileRef tile = resolve(map, object.gid); tile.owner)
            clues.append_range(setup::clues_of_tile(*tile.owner->tileset, tile.id));
        clues.push_back({setup::Clue::Source::layer, placed.layer->name});
        const Point nearest{std::clamp(cell.x, cells.x, cells.right() - 1),
                            std::clamp(cell.y, cells.y, cells.bottom() - 1)};
        const std::string& class_name = effective_class(map, object);
        suspects.push_back({name_of(object) + (class_name.empty() ? "" : formatted(" of class \"{}\"", class_name)),
                            nearest,
                            {},
                            object.key,
                            suggested_by(clues)});
    }));

    GULCH_LET(layers, kind_layers(map));
    std::vector<Gid> gids;
    for (const KindLayer& layer : layers) {
        if (layer.kind) continue;
        read_layer(layer, around, gids);
        for (const auto [index, flipped] : std::views::enumerate(gids)) {
            const TileRef tile = resolve(map, flipped);
            if (!tile.owner || kind_of_tile(tile).value_or(Kind::none)) continue;
            std::vector<setup::Clue> clues = setup::clues_of_tile(*tile.owner->tileset, tile.id);
            clues.insert(clues.end() - 1, {setup::Clue::Source::layer, layer.layer->name});
            const Point at =
                around.origin() + Point{static_cast<int>(index % around.width), static_cast<int>(index / around.width)};
            suspects.push_back({name_of(tile), at, Gid{flipped.number()}, {}, suggested_by(clues)});
        }
    }

    std::ranges::stable_sort(suspects, {}, [&](const Suspect& suspect) {
        return std::tuple(!suspect.kind, !suspect.object,
                          std::abs(suspect.cell.x - cell.x) + std::abs(suspect.cell.y - cell.y));
    });
    std::set<std::string> named;
    std::erase_if(suspects, [&](const Suspect& suspect) {
        return named.size() == most_suspects || !named.insert(suspect.name).second;
    });
    return suspects;
}

} // namespace gulch::platformer
