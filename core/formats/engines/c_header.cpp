#include "core/base/text.hpp"
#include "core/formats/engines/c_writer.hpp"
#include "core/formats/engines/game_data.hpp"
#include "core/formats/engines/names.hpp"
#include "core/formats/engines/prepared_map.hpp"
#include "core/formats/engines/table_writer.hpp"
#include "core/formats/engines/writers.hpp"
#include "core/formats/tiled/names.hpp"
#include "core/level/mode.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace gulch::embedded {
std::string_view level_types_h_in();
}

namespace gulch::engines {
namespace {

std::string uppered(std::string text) {
    for (char& letter : text)
        if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    return text;
}

std::string c_name(const ModeRow& row) {
    return identifier(row.name, "");
}

const Code null = Code::raw("NULL");

// Each function declares what its value points to, and returns the value.
class Header : public CWriter {
public:
    explicit Header(const PreparedMap& prepared) : prepared_(prepared) {
        name_ = lowered(identifier(to_utf8(prepared.file.stem()), "level"));
        if (name_ == "gulch") name_ += "_level"; // gulch_map is a type.
    }

    std::string write(const std::optional<GameData>& game_data) {
        const Map& map = prepared_.map;
        text_ +=
            formatted("/* Exported by Gulch. The level is {0}_map. */\n#ifndef {1}_GULCH_H\n#define {1}_GULCH_H\n\n",
                      name_, uppered(name_));
        types();
        const Code value = fields(
            {tiled_name(map.orientation), tiled_name(map.render_order), map.size.width, map.size.height,
             map.tile_size.width, map.tile_size.height, map.hex_side, map.stagger_axis == StaggerAxis::x,
             map.stagger_index == StaggerIndex::even, map.skew, map.parallax_origin, map.background.value_or(rgb(0, 0)),
             array("tileset", map.tilesets, [&](const MapTileset& entry) { return tileset(entry); }), layers(),
             properties(map.properties), game_data ? game(*game_data) : null});
        text_ += formatted("\nstatic const gulch_map {}_map = {};\n\n#endif\n", name_, value.text);
        return text_.join();
    }

private:
    void types() {
        std::string kinds, types, members;
        for (const KindRow& row : kind_table())
            if (row.bit() != 0) kinds += formatted("#define GULCH_{} {}\n", uppered(std::string(row.name)), row.bit());
        kinds += formatted("typedef uint{}_t gulch_kinds;\n",
                           std::bit_ceil(std::max(8U, unsigned{std::to_underlying(Kind::region)})));
        for (const ModeRow& row : mode_table()) {
            types += row.c_types;
            members += formatted("    const gulch_{0} *{0};\n", c_name(row));
        }
        std::string source(embedded::level_types_h_in());
        for (const auto& [slot, text] :
             {std::pair{"@KINDS@", kinds}, {"@MODE_TYPES@\n", types}, {"@MODE_MEMBERS@\n", members}})
            source.replace(source.find(slot), std::string_view(slot).size(), text);
        text_ += source;
    }

    Code pointer(std::string_view type, const Code& value) {
        text_ += formatted("\nstatic const gulch_{0} {1}_{0}_data = {2};\n", type, name_, value.text);
        return Code::raw(formatted("&{}_{}_data", name_, type));
    }

    Code grid(std::string_view type, std::string_view what, const CellGrid& cells, Rect area) {
        if (area.empty()) return null;
        const std::string name = new_name(what);
        text_ += formatted("\nstatic const {} {}[] = {{\n    ", type, name);
        text_.add_cells(cells, area, ",", ",\n    ");
        text_ += "\n};\n";
        return Code::raw(name);
    }

    Code properties(const Properties& values) {
        return array("property", values, [&](const Property& property) {
            const bool is_file = property.type == PropertyType::file;
            const double number =
                property.type == PropertyType::boolean ? is_true(property) : parse_real(property.value).value_or(0);
            return fields({property.name, tiled_name(property.type),
                           is_file ? property.file->text_from(prepared_.folder) : property.value, number,
                           properties(*property.children)});
        });
    }

    Code objects(const Layer& layer) {
        return array("object", objects_of(layer), [&](const Shared<Object>& object) {
            return fields({object->id, object->name, effective_class(prepared_.map, *object), tiled_name(object->shape),
                           object->position.x, object->position.y, object->size.width, object->size.height,
                           object->rotation, object->opacity, object->visible, object->gid, object->text->content,
                           array("point", object->points, std::identity()),
                           properties(effective_properties(prepared_.map, *object))});
        });
    }

    Code tile(const Tileset& set, TileId id, const Tile& value) {
        const auto frame = [](const AnimationFrame& item) { return fields({item.tile, item.duration_ms}); };
        return fields({id, value.class_name, prepared_.path_of(value.image), set.source_of(id).area,
                       array("frame", value.animation, frame), objects(value.collision.value_or(Layer{})),
                       properties(value.properties)});
    }

    Code tileset(const MapTileset& entry) {
        const Tileset& set = *entry.tileset;
        return fields({set.name, entry.first_gid, prepared_.path_of(set.image), set.tile_size.width,
                       set.tile_size.height, set.margin, set.spacing, set.columns(), set.tile_count(), set.tile_offset,
                       tiled_name(set.object_alignment),
                       array("tile", set.tiles, [&](const auto& item) { return tile(set, item.first, *item.second); }),
                       properties(set.properties)});
    }

    Code layers() {
        const std::vector<PlacedLayer> all = placed_layers(prepared_.map);
        return array("layer", all, [&](const PlacedLayer& placed) {
            const Layer& layer = *placed.layer;
            const Rect area = dense_area(prepared_.map, layer);
            const ImageLayer picture = layer.image() ? *layer.image() : ImageLayer{};
            const auto parent =
                placed.parent ? std::ranges::find(all, placed.parent, &PlacedLayer::layer) - all.begin() : -1;
            return fields({layer.name, type_of(layer), parent, placed.visible, placed.opacity, placed.offset,
                           placed.parallax, placed.tint.value_or(rgb(0xFFFFFF)), tiled_name(layer.blend), area,
                           layer.tiles() ? grid("uint32_t", "cells", layer.tiles()->cells, area) : null, objects(layer),
                           prepared_.path_of(picture.image), picture.repeat_x, picture.repeat_y,
                           properties(layer.properties)});
        });
    }

    Code thing(const GameThing& exported) {
        const Thing& own = exported.thing;
        return fields({row_of(own.kind).bit(), exported.object_id, own.foot, own.lock.key, own.lock.count,
                       own.lock.spends, own.direction, exported.to_map, exported.to.has_value(),
                       exported.to.value_or(Point{}), own.needs_up, array("cell", own.cells, std::identity())});
    }

    Code game(const GameData& data) {
        std::vector<Code> values{name_of(data.mode), data.bounds,
                                 grid("gulch_kinds", "kinds", data.kinds, data.bounds)};
        for (const ModeRow& row : mode_table())
            values.push_back(row.mode == data.mode && data.rules.has_value()
                                 ? pointer(c_name(row), Code::raw(row.c_rules(*this, data.rules)))
                                 : null);
        values.push_back(array("thing", data.things, [&](const GameThing& exported) { return thing(exported); }));
        return pointer("game", fields(values));
    }

    const PreparedMap& prepared_;
};

} // namespace

Result<Output> write_c_header(const Map& map, const Path& file, const WriteOptions&) {
    GULCH_TRY(require_dense(map));
    GULCH_LET(prepared, PreparedMap::of(map, file));
    std::string text = Header(prepared).write(read_game_data(map, prepared.losses));
    return std::move(prepared).output(std::move(text));
}

} // namespace gulch::engines
