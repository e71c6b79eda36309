#include "core/base/text.hpp"
#include "core/formats/engines/ldtk/entities.hpp"
#include "core/formats/engines/writers.hpp"
#include "core/map/limits.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <ranges>
#include <utility>

namespace gulch::engines {
namespace ldtk {
namespace {

// An IntGrid cell has one value: 1 for `solid`, 2 for `breakable`, and so on.
Part kinds_part(Project& project, const GameData& game, TextBuilder& text) {
    const Layer layer{.name = "Kinds"};
    for (const TileUse& use : tile_uses(game.kinds))
        if (!std::has_single_bit(use.gid.bits))
            project.prepared.losses.add(layer, use, "an IntGrid cell holds only the first of its kinds");
    CellGrid values = game.kinds;
    values.transform([](Gid kinds) { return Gid{1U + std::countr_zero(kinds.bits)}; });
    return {
        "IntGrid", layer.name, {.visible = false}, nullptr, [&text, values, area = project.bounds](TableWriter& out) {
            out.code("");
            text.add_cells(values, area, ",", ",\n");
        }};
}

void report(Losses& losses, const PlacedLayer& placed) {
    const Layer& layer = *placed.layer;
    if (layer.tint) losses.add(layer, "LDtk has no tints");
    if (layer.blend != BlendMode::normal) losses.add(layer, "LDtk has no blend modes");
    if (std::ranges::any_of(layer.properties, [](const Property& property) { return property.name != kind_property; }))
        losses.add(layer, "LDtk's layers have no properties, so this one's are left out");
}

// LDtk has one image to a level, under all else, in its corner.
bool is_backdrop(const PlacedLayer& placed, Rect bounds) {
    const ImageLayer* content = placed.layer->image();
    return content && content->image.picture && !content->repeat_x && !content->repeat_y && placed.visible &&
           placed.opacity == 1 && placed.offset == PointF{} && bounds.origin() == Point{};
}

class File {
public:
    File(PreparedMap& prepared, const Map& original, const std::optional<GameData>& game, Rect bounds)
        : prepared_(prepared), game_(game), project_(prepared, bounds), entities_(project_, original) {}

    Result<std::string> write() {
        GULCH_TRY(gather_parts());
        for (const Property& property : prepared_.map.properties)
            level_values_.push_back(level_fields_.of(project_, property));
        out_.table([&] { write_project(); });
        text_ += "\n";
        return text_.join();
    }

private:
    struct NamedPart {
        Part part;
        int uid = 0;
        std::string identifier;
    };

    Result<> gather_parts() {
        std::vector<Part> parts;
        std::int64_t room = max_tiles;
        for (const PlacedLayer& placed : placed_layers(prepared_.map)) {
            const Layer& layer = *placed.layer;
            report(prepared_.losses, placed);
            if (layer.tiles()) {
                GULCH_LET(more, tile_parts(project_, placed, text_, room));
                parts.append_range(more);
            } else if (layer.objects()) {
                parts.push_back(entities_.part_of(placed));
            } else if (parts.empty() && !backdrop_ && is_backdrop(placed, project_.bounds)) {
                backdrop_ = &layer.image()->image;
                if (placed.parallax != PointF{1, 1}) prepared_.losses.add(layer, "LDtk's background has no parallax");
            } else if (layer.image()) {
                prepared_.losses.add(layer, "LDtk holds only one plain image under a level, so this one is left out");
            }
        }
        if (game_) parts.push_back(kinds_part(project_, *game_, text_));
        UniqueNames names;
        for (const Part& part : parts)
            parts_.push_back({part, project_.new_uid(), names.take(identifier(part.name, "Layer"))});
        std::ranges::reverse(parts_);
        return {};
    }

    std::int64_t pixels(int cells) const { return std::int64_t{cells} * project_.grid; }

    std::string background() const {
        const Colour colour = prepared_.map.background.value_or(rgb(0x696A79));
        return to_hex({colour.red, colour.green, colour.blue});
    }

    void write_project() {
        out_.code(R"("__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3"})");
        out_.field("iid", project_.new_iid());
        out_.field("dummyWorldIid", project_.new_iid());
        out_.code(R"("jsonVersion": "1.5.3", "appBuildId": 473703, "identifierStyle": "Free", "toc": [], )"
                  R"("worldLayout": "Free", "worldGridWidth": 256, "worldGridHeight": 256, "defaultLevelWidth": 256, )"
                  R"("defaultLevelHeight": 256, "defaultPivotX": 0, "defaultPivotY": 0, "bgColor": "#40465B", )"
                  R"("minifyJson": false, "externalLevels": false, "exportTiled": false, "simplifiedExport": false, )"
                  R"("imageExportMode": "None", "exportLevelBg": true, "pngFilePattern": null, "backupOnSave": false, )"
                  R"("backupLimit": 10, "backupRelPath": null, "levelNamePattern": "Level_%idx", )"
                  R"("tutorialDesc": null, "customCommands": [], "flags": [], "worlds": [])");
        for (const char* name : {"defaultGridSize", "defaultEntityWidth", "defaultEntityHeight"})
            out_.field(name, project_.grid);
        out_.field("defaultLevelBgColor", background());
        out_.key("defs").table([&] {
            out_.tables("layers", parts_, [&](const NamedPart& part) { write_layer_definition(part); });
            entities_.write_definitions(out_);
            project_.write_sheets(out_);
            level_fields_.write_definitions(out_, "levelFields");
            out_.code(R"("enums": [], "externalEnums": [])");
        });
        out_.key("levels").list([&] { out_.table([&] { write_level(project_.new_uid()); }); });
        out_.field("nextUid", project_.new_uid());
    }

    void write_layer_definition(const NamedPart& named) {
        const Part& part = named.part;
        out_.field("identifier", named.identifier);
        out_.field("doc", part.name);
        out_.field("uid", named.uid);
        out_.field("__type", part.type);
        out_.field("type", part.type);
        out_.field("gridSize", project_.grid);
        out_.field("displayOpacity", part.style.opacity);
        out_.field("parallaxFactorX", std::clamp(1 - part.style.parallax.x, -1.0, 1.0));
        out_.field("parallaxFactorY", std::clamp(1 - part.style.parallax.y, -1.0, 1.0));
        out_.key("tilesetDefUid").code(part.sheet ? std::to_string(part.sheet->uid) : "null");
        // An offset of the instance would change how many cells LDtk counts in a row.
        out_.field("pxOffsetX", part.offset().x);
        out_.field("pxOffsetY", part.offset().y);
        out_.key("intGridValues").list([&] {
            if (part.type != "IntGrid") return;
            for (const Kind kind : cell_kinds(game_->mode))
                out_.code(
                    formatted(R"({{"value": {}, "identifier": "{}", "color": "{}", "tile": null, "groupUid": 0}})",
                              1 + std::to_underlying(kind), name_of(kind), to_hex(row_of(kind).tint)));
        });
        out_.code(
            R"("tilePivotX": 0, "tilePivotY": 0, "uiColor": null, "guideGridWid": 0, "guideGridHei": 0, "inactiveOpacity": 1, )"
            R"("hideInList": false, "hideFieldsWhenInactive": true, "canSelectWhenInactive": true, )"
            R"("renderInWorldView": true, "parallaxScaling": false, )"
            R"("requiredTags": [], "excludedTags": [], "autoTilesKilledByOtherLayerUid": null, )"
            R"("uiFilterTags": [], "useAsyncRender": false, "intGridValuesGroups": [], "autoRuleGroups": [], )"
            R"("autoSourceLayerDefUid": null, "biomeFieldUid": null)");
    }

    void write_level(int uid) {
        out_.field("identifier", identifier(to_utf8(prepared_.file.stem()), "Level"));
        out_.field("iid", project_.new_iid());
        out_.field("uid", uid);
        out_.field("worldX", pixels(project_.bounds.x));
        out_.field("worldY", pixels(project_.bounds.y));
        out_.field("pxWid", pixels(project_.bounds.width));
        out_.field("pxHei", pixels(project_.bounds.height));
        out_.field("__bgColor", background());
        out_.code(R"("worldDepth": 0, "bgColor": null, "useAutoIdentifier": false, "bgPivotX": 0, "bgPivotY": 0, )"
                  R"("__smartColor": "#ADADB5", "externalRelPath": null, "__neighbours": [])");
        write_backdrop();
        write_fields(out_, level_values_);
        out_.tables("layerInstances", parts_, [&](const NamedPart& part) { write_layer(part, uid); });
    }

    void write_backdrop() {
        if (!backdrop_) return out_.code(R"("bgRelPath": null, "bgPos": null, "__bgPos": null)");
        out_.field("bgRelPath", prepared_.path_of(*backdrop_));
        out_.code(formatted(
            R"("bgPos": "Unscaled", "__bgPos": {{"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, {}, {}]}})",
            std::min<std::int64_t>(backdrop_->size().width, pixels(project_.bounds.width)),
            std::min<std::int64_t>(backdrop_->size().height, pixels(project_.bounds.height))));
    }

    void write_layer(const NamedPart& named, int level_uid) {
        const Part& part = named.part;
        out_.field("__identifier", named.identifier);
        out_.field("__type", part.type);
        out_.field("iid", project_.new_iid());
        out_.field("levelId", level_uid);
        out_.field("layerDefUid", named.uid);
        out_.field("__cWid", project_.bounds.width);
        out_.field("__cHei", project_.bounds.height);
        out_.field("__gridSize", project_.grid);
        out_.field("__opacity", part.style.opacity);
        out_.flag("visible", part.style.visible);
        out_.field("__pxTotalOffsetX", part.offset().x);
        out_.field("__pxTotalOffsetY", part.offset().y);
        out_.code(R"("pxOffsetX": 0, "pxOffsetY": 0)");
        out_.key("__tilesetDefUid").code(part.sheet ? std::to_string(part.sheet->uid) : "null");
        out_.key("__tilesetRelPath").code(part.sheet ? json_string(part.sheet->path) : "null");
        out_.code(R"("optionalRules": [], "autoLayerTiles": [], "seed": 0, "overrideTilesetUid": null)");
        for (const auto& [name, type] :
             {std::pair("intGridCsv", std::string_view("IntGrid")), std::pair("gridTiles", std::string_view("Tiles")),
              std::pair("entityInstances", std::string_view("Entities"))})
            out_.key(name).list([&] {
                if (part.type == type && part.content) part.content(out_);
            });
    }

    PreparedMap& prepared_;
    const std::optional<GameData>& game_;
    Project project_;
    Entities entities_;
    Fields level_fields_;
    std::vector<Field> level_values_;
    std::vector<NamedPart> parts_; // Topmost first.
    const ImageRef* backdrop_ = nullptr;
    TextBuilder text_;
    TableWriter out_{Syntax::json, text_};
};

} // namespace
} // namespace ldtk

Result<Output> write_ldtk(const Map& map, const Path& file, const WriteOptions&) {
    if (map.orientation != Orientation::orthogonal) return fail("LDtk holds only orthogonal maps", {}, map.origin.line);
    if (map.tile_size.width != map.tile_size.height || map.tile_size.empty())
        return fail(
            formatted("LDtk's cells are square, and this map's are {}x{}", map.tile_size.width, map.tile_size.height),
            {}, map.origin.line);

    GULCH_LET(prepared, PreparedMap::of(map, file));
    prepared.drop_flags(Gid::flip_diagonal | Gid::turn_120,
                        "LDtk can flip a tile but not rotate it, so it is not rotated");
    const std::optional<GameData> game = read_game_data(map, prepared.losses);
    Rect bounds = game ? game->bounds : Rect{};
    for (const Layer* layer : all_layers(prepared.map)) {
        const Rect cells = dense_area(map, *layer);
        bounds = bounds.united(cells);
        if (area(bounds.size()) > limits::layer_cells)
            return std::unexpected(
                cell_error(*layer, cells.origin(), "the tiles lie too far apart for one LDtk level"));
    }
    if (bounds.empty()) bounds = Rect::at({}, map.size).united(unit_rect({}));
    GULCH_LET(text, ldtk::File(prepared, map, game, bounds).write());
    return std::move(prepared).output(std::move(text));
}

} // namespace gulch::engines
