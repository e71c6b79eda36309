#include "core/level/kind_lines.hpp"

#include "core/base/case_folding.hpp"
#include "core/base/text.hpp"
#include "core/edit/tilesets.hpp"
#include "core/level/kind_reader.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace gulch {
namespace {

using setup::Clue;
using setup::has_kind;
using Source = Clue::Source;

// The number of a line, so that the greater one wins. What has a kind of its own ranks above all lines.
using Rank = int;
constexpr Rank no_line = -1;
constexpr Rank own_kind = std::numeric_limits<Rank>::max();

// A line that was pasted from a page may have no-break spaces.
std::string plain(std::string_view text) {
    std::string folded = case_folded(text);
    for (std::size_t at = 0; (at = folded.find("\u00A0", at)) != std::string::npos;)
        folded.replace(at, 2, " ");
    return std::string(trimmed(folded));
}

Result<KindLine> read_line(std::string_view text) {
    const std::size_t colon = text.find(':'), sign = text.rfind('=');
    if (colon == text.npos || sign == text.npos || sign < colon) return fail("is not written like layer:Walls=solid");
    const std::string_view name = trimmed(text.substr(colon + 1, sign - colon - 1));
    const std::optional<Clue> clue = setup::parse_clue(formatted("{}:{}", plain(text.substr(0, colon)), name));
    if (!clue) return fail("must start with one of layer:, class:, property:, name:, tileset: and shape:");
    if (name.empty()) return fail("names nothing before its =");
    if (clue->source == Source::shape && lowered(name) != setup::box_shape && lowered(name) != setup::ledge_shape)
        return fail(
            formatted("names an unknown shape. The shapes are {} and {}", setup::box_shape, setup::ledge_shape));
    const std::optional<Kind> kind = parse_kind(text.substr(sign + 1));
    if (!kind) return fail("ends in an unknown kind. The kinds are " + kind_choices());
    return KindLine{*clue, *kind};
}

class Marker {
public:
    Marker(Map& map, std::span<const KindLine> lines) : map_(map), lines_(lines) {
        for (const KindLine& line : lines) {
            std::string text = plain(line.clue.text);
            if (const std::size_t sign = text.find('='); line.clue.source == Source::property && sign != text.npos)
                text = plain(text.substr(0, sign)) + "=" + plain(text.substr(sign + 1));
            ranks_[{line.clue.source, text}] = static_cast<Rank>(&line - lines.data());
            sources_.insert(line.clue.source);
        }
    }

    Result<> run() {
        for (MapTileset& entry : map_.tilesets)
            if (!entry.missing) mark_tiles(entry);
        mark_layers(map_.layers, no_line);
        return mark_mixed_layers();
    }

private:
    Rank rank_of(Source source, std::string_view text) const {
        if (text.empty() || !sources_.contains(source)) return no_line;
        const auto found = ranks_.find({source, plain(text)});
        return found == ranks_.end() ? no_line : found->second;
    }

    Rank rank_of(const Properties& properties, std::string_view class_name) const {
        if (has_kind(properties)) return own_kind;
        Rank rank = rank_of(Source::class_name, class_name);
        if (!sources_.contains(Source::property)) return rank;
        for (const Property& property : properties) {
            const std::string value = plain(property.value);
            rank = std::max(rank, rank_of(Source::property, plain(property.name) + "=" + value));
            if (setup::is_set(property)) rank = std::max(rank, rank_of(Source::property, property.name));
        }
        return rank;
    }

    Rank rank_of(Gid gid) const {
        const TileRef tile = resolve(map_, gid);
        const auto found = tile_ranks_.find({tile.owner, tile.id});
        return found == tile_ranks_.end() ? no_line : found->second;
    }

    bool is_line(Rank rank) const { return rank != no_line && rank != own_kind; }
    Kind kind_at(Rank rank) const { return lines_[rank].kind; }
    std::optional<Kind> kind_of(Gid gid) const { return kind_of_tile(map_, gid).value_or(std::nullopt); }

    void mark_tiles(MapTileset& entry) {
        const Shared<Tileset> before = entry.tileset;
        const Rank of_tileset = rank_of(Source::tileset, before->name);
        const auto mark = [&](TileId id, Rank rank) {
            if (rank != no_line) tile_ranks_[{&entry, id}] = rank;
            if (is_line(rank)) setup::set_kind(entry.tileset.edit().edit_tile(id).properties, kind_at(rank));
        };
        for (const auto& [id, tile] : before->tiles) {
            const Rank of_shape =
                sources_.contains(Source::shape)
                    ? rank_of(Source::shape, setup::shape_of(*tile, before->source_of(id).area.size()))
                    : no_line;
            mark(id, std::max({of_tileset, of_shape, rank_of(tile->properties, tile->class_name)}));
        }
        if (of_tileset == no_line || before->is_collection()) return;
        for (TileId id = 0; id < std::min(before->tile_count(), max_sheet_tiles); ++id)
            if (!before->find_tile(id)) mark(id, of_tileset);
    }

    void mark_layers(std::vector<Layer>& layers, Rank of_group) {
        for (Layer& layer : layers) {
            const Rank rank =
                std::max({of_group, rank_of(layer.properties, layer.class_name), rank_of(Source::layer, layer.name)});
            if (layer.group()) mark_layers(layer.group()->layers, rank);
            if (layer.objects()) mark_objects(*layer.objects(), rank);
            if (layer.tiles() && (rank == no_line || (is_line(rank) && is_mixed(layer, rank))))
                by_their_tiles_.emplace_back(&layer, rank);
            else if (is_line(rank) && (layer.tiles() || layer.objects()))
                setup::set_kind(layer.properties, kind_at(rank));
        }
    }

    void mark_objects(ObjectGroup& group, Rank of_layer) {
        const auto before = group.objects;
        for (std::size_t index = 0; index < before->size(); ++index) {
            const Object& object = *(*before)[index];
            if (!object.object_template && !object.template_file->empty()) continue;
            const Rank of_properties =
                object.object_template
                    ? rank_of(merged(object.object_template->object.properties, object.properties), object.class_name)
                    : rank_of(object.properties, object.class_name);
            const Rank own = std::max(of_properties, rank_of(Source::object_name, object.name));
            const Rank of_tile = rank_of(object.gid);
            const Rank best = std::max({own, of_tile, is_line(of_layer) ? of_layer : no_line});
            if (!is_line(best) || best == of_tile || (own == no_line && of_tile == no_line)) continue;
            setup::set_kind(group.objects.edit()[index].edit().properties, kind_at(best));
        }
    }

    // Whether some of its tiles keep another kind than the layer's line gives, as spikes among the ground do.
    bool is_mixed(const Layer& layer, Rank rank) const {
        const auto may_differ = [&](const auto& entry) { return entry.second > rank; };
        if (kind_at(rank) == Kind::none || std::ranges::none_of(tile_ranks_, may_differ)) return false;
        return std::ranges::any_of(std::views::keys(setup::tile_uses(layer.tiles()->cells)),
                                   [&](Gid gid) { return rank_of(gid) > rank && kind_of(gid) != kind_at(rank); });
    }

    // A layer's kind would hide those of its tiles. So a mixed layer's other tiles get the kind, and what else shows
    // those tiles must be kept from it.
    Result<> mark_mixed_layers() {
        std::map<Gid, std::pair<Kind, const Layer*>> given;
        for (const auto& [layer, rank] : by_their_tiles_)
            if (rank != no_line)
                for (const Gid gid : std::views::keys(setup::tile_uses(layer->tiles()->cells)))
                    if (rank_of(gid) < rank && kind_of(gid) != kind_at(rank))
                        given.try_emplace(gid, kind_at(rank), layer);
        if (given.empty()) return {};
        for (const auto& [layer, rank] : by_their_tiles_)
            GULCH_TRY(shield(*layer, rank, given));
        GULCH_LET(marks, read_marks(map_));
        std::map<ObjectKey, Kind> object_kinds;
        for (const Mark& mark : marks)
            object_kinds[mark.object] = mark.kind;
        for (Layer* layer : all_layers(map_))
            if (layer->objects()) shield(*layer->objects(), given, object_kinds);
        for (const auto& [gid, gift] : given) {
            const TileRef tile = resolve(map_, gid);
            if (!tile.owner || tile.owner->missing || !tile.owner->tileset->has_tile(tile.id)) continue;
            setup::set_tile_kind(map_.tilesets[tile.owner - map_.tilesets.data()].tileset.edit(), tile.id, gift.first);
        }
        return {};
    }

    Result<> shield(Layer& layer, Rank rank, const std::map<Gid, std::pair<Kind, const Layer*>>& given) const {
        const std::vector gids(std::from_range, std::views::keys(setup::tile_uses(layer.tiles()->cells)));
        const auto wanted = [&](Gid gid) {
            return rank_of(gid) < rank ? kind_at(rank) : kind_of(gid).value_or(Kind::none);
        };
        const auto clash = std::ranges::find_if(
            gids, [&](Gid gid) { return given.contains(gid) && given.at(gid).first != wanted(gid); });
        if (clash == gids.end()) return {};
        const auto is_alike = [&](Gid gid) { return wanted(gid) == wanted(*clash) && kind_of_tile(map_, gid); };
        if (!std::ranges::all_of(gids, is_alike))
            return fail(
                formatted("{} makes {} {} on layer \"{}\" but not on layer \"{}\", and both layers mix kinds; give "
                          "the tile or one of the layers a {} of its own",
                          kinds_property, name_of(resolve(map_, *clash)), name_of(given.at(*clash).first),
                          given.at(*clash).second->name, layer.name, kind_property),
                {}, layer.origin.line);
        setup::set_kind(layer.properties, wanted(*clash));
        return {};
    }

    static void shield(ObjectGroup& group, const std::map<Gid, std::pair<Kind, const Layer*>>& given,
                       const std::map<ObjectKey, Kind>& kinds) {
        const auto before = group.objects;
        for (std::size_t index = 0; index < before->size(); ++index)
            if (const Object& object = *(*before)[index]; given.contains(Gid{object.gid.number()}))
                setup::set_kind(group.objects.edit()[index].edit().properties,
                                kinds.contains(object.key) ? kinds.at(object.key) : Kind::none);
    }

    Map& map_;
    std::span<const KindLine> lines_;
    std::map<Clue, Rank> ranks_;
    std::set<Source> sources_;
    std::map<std::pair<const MapTileset*, TileId>, Rank> tile_ranks_;
    std::vector<std::pair<Layer*, Rank>> by_their_tiles_; // The tile layers that are left without a kind.
};

} // namespace

Result<std::vector<KindLine>> read_kind_lines(const Properties& properties) {
    std::vector<KindLine> lines;
    const Property* property = find_property(properties, kinds_property);
    if (!property) return lines;
    std::string all = property->value;
    for (const Property& item : *property->children)
        all += item.value + "\n";
    int number = 0;
    for (const auto part : std::views::split(all, '\n')) {
        const std::string_view text = trimmed(std::string_view(part));
        ++number;
        if (text.empty()) continue;
        Result<KindLine> line = read_line(text);
        if (!line)
            return fail(formatted("line {} of {}, \"{}\", {}", number, kinds_property, text, line.error().cause), {},
                        property->origin.line);
        lines.push_back(*std::move(line));
    }
    return lines;
}

std::string to_text(std::span<const KindLine> lines) {
    std::string text;
    for (const KindLine& line : lines)
        text += formatted("{}{}={}", text.empty() ? "" : "\n", setup::to_text(line.clue), name_of(line.kind));
    return text;
}

Result<> apply_kind_lines(Map& map, std::span<const KindLine> lines) {
    return lines.empty() ? Result<>() : Marker(map, lines).run();
}

} // namespace gulch
