#include "core/formats/engines/ldtk/project.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <set>
#include <utility>

namespace gulch::engines::ldtk {
namespace {

Random seeded_by(std::string_view text) {
    Random random;
    for (const unsigned char byte : text)
        random = Random(random.next() ^ byte);
    return random;
}

void write_custom_data(TableWriter& out, const Sheet& sheet, const Path& folder) {
    for (const auto& [id, properties] : sheet.tile_properties)
        out.short_table([&] {
            out.field("tileId", id);
            out.field("data", json_of([&](TableWriter& json) { json.properties(*properties, folder); }));
        });
}

// What a tile takes besides its piece's fields, in all but the very largest levels.
constexpr std::size_t usual_bytes_of_place = 34;

// One of the squares that a tile is cut into.
struct Piece {
    Point shift; // In cells.
    std::string fields;
};

struct Stamp {
    std::string* text = nullptr; // Of the part that it goes to.
    std::vector<Piece> pieces;
};

// How many squares across and down. Empty if the sheet's squares cannot make up the tile.
Size squares_of(const Sheet& sheet, Rect tile, int grid) {
    const int step = sheet.side + sheet.spacing;
    if ((tile.x - sheet.padding) % step != 0 || (tile.y - sheet.padding) % step != 0) return {};
    if (tile.size() == Size{sheet.side, sheet.side}) return {1, 1};
    if (sheet.spacing != 0 || tile.width % grid != 0 || tile.height % grid != 0) return {};
    return {tile.width / grid, tile.height / grid};
}

std::vector<Piece> pieces_of(const Sheet& sheet, Rect tile, Size squares, Gid gid) {
    const bool flip_x = gid.has(Gid::flip_horizontal), flip_y = gid.has(Gid::flip_vertical);
    std::vector<Piece> pieces;
    for (int y = 0; y < squares.height; ++y)
        for (int x = 0; x < squares.width; ++x) {
            const Point source = tile.origin() + Point{x, y} * sheet.side;
            pieces.push_back({{flip_x ? squares.width - 1 - x : x, flip_y ? -y : y - (squares.height - 1)},
                              formatted(R"(],"src":[{},{}],"f":{},"t":{},"a":1,"d":[)", source.x, source.y,
                                        (flip_x ? 1 : 0) + (flip_y ? 2 : 0), sheet.id_at(source))});
        }
    return pieces;
}

void append(std::string& text, std::string_view before, std::int64_t number) {
    std::array<char, 24> digits;
    text.append(before).append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

void stamp_cells(const Project& project, const CellGrid& cells, const std::map<Gid, Stamp>& stamps) {
    const Rect level = Rect::at({}, project.bounds.size());
    GidTable<const Stamp*> known;
    std::vector<Gid> row(level.width);
    for (int y = 0; y < level.height; ++y) {
        cells.read({project.bounds.x, project.bounds.y + y, level.width, 1}, row);
        for (int x = 0; x < level.width; ++x) {
            const Stamp* stamp =
                known.get(row[x], [&] { return stamps.contains(row[x]) ? &stamps.at(row[x]) : nullptr; });
            if (!stamp) continue;
            for (const Piece& piece : stamp->pieces) {
                const Point cell = Point{x, y} + piece.shift;
                if (!level.contains(cell)) continue;
                std::string& text = *stamp->text;
                append(text, text.empty() ? "{\"px\":[" : ",\n{\"px\":[", std::int64_t{cell.x} * project.grid);
                append(text, ",", std::int64_t{cell.y} * project.grid);
                append(text, piece.fields, std::int64_t{cell.y} * level.width + cell.x);
                text += "]}";
            }
        }
    }
}

} // namespace

int Sheet::id_at(Point pixel) const {
    return (pixel.y - padding) / (side + spacing) * squares_in(size.width) + (pixel.x - padding) / (side + spacing);
}

Project::Project(PreparedMap& source, Rect cells)
    : prepared(source), bounds(cells), grid(source.map.tile_size.width),
      random_(seeded_by(to_utf8(source.file.stem()))) {}

std::string Project::new_iid() {
    const std::uint64_t high = random_.next(), low = random_.next();
    return formatted("{:08x}-{:04x}-4{:03x}-8{:03x}-{:012x}", high >> 32, high >> 16 & 0xFFFF, high & 0xFFF, low >> 52,
                     low & 0xFFFF'FFFF'FFFF);
}

const Sheet* Project::sheet_of(TileRef tile, bool cut) {
    const Tileset& tileset = *tile.owner->tileset;
    const TileSource pixels = tileset.source_of(tile.id);
    if (!pixels.picture || pixels.area.empty()) return nullptr;
    const bool is_alone = has_own_image(tile);
    const ImageRef& image = is_alone ? tile.tile()->image : tileset.image;
    Sheet wanted{.path = prepared.path_of(image),
                 .size = image.size(),
                 .side = pixels.area.width == pixels.area.height && !cut ? pixels.area.width : grid,
                 .spacing = is_alone ? 0 : std::max(0, tileset.spacing),
                 .padding = is_alone ? 0 : tileset.margin};

    Sheet*& sheet = sheet_index_[{wanted.path, wanted.side, wanted.spacing, wanted.padding}];
    if (!sheet) {
        wanted.uid = new_uid();
        wanted.identifier =
            sheet_names_.take(identifier(is_alone ? to_utf8(image.file.path.stem()) : tileset.name, "Tiles"));
        sheet = &sheets_.emplace_back(std::move(wanted));
    }
    if (tile.tile() && !tile.tile()->properties.empty())
        sheet->tile_properties[sheet->id_at(pixels.area.origin())] = &tile.tile()->properties;
    return sheet;
}

void Project::write_sheets(TableWriter& out) const {
    out.tables("tilesets", sheets_, [&](const Sheet& sheet) {
        out.field("identifier", sheet.identifier);
        out.field("uid", sheet.uid);
        out.field("relPath", sheet.path);
        out.field("pxWid", sheet.size.width);
        out.field("pxHei", sheet.size.height);
        out.field("__cWid", sheet.squares_in(sheet.size.width));
        out.field("__cHei", sheet.squares_in(sheet.size.height));
        out.field("tileGridSize", sheet.side);
        out.field("spacing", sheet.spacing);
        out.field("padding", sheet.padding);
        out.key("customData").list([&] { write_custom_data(out, sheet, prepared.folder); });
        out.code(R"("embedAtlas": null, "tags": [], "tagsSourceEnumUid": null, "enumTags": [], )"
                 R"("savedSelections": [], "cachedPixelData": null)");
    });
}

Result<std::vector<Part>> tile_parts(Project& project, const PlacedLayer& placed, TextBuilder& file,
                                     std::int64_t& room) {
    PreparedMap& prepared = project.prepared;
    const Layer& layer = *placed.layer;
    std::vector<Part> parts;
    std::map<std::pair<const Sheet*, Point>, std::shared_ptr<std::string>> texts;
    std::map<Gid, Stamp> stamps;
    std::map<std::string*, std::size_t> sizes;
    // LDtk flips a tile about the middle of its cell, so one that is larger stays in place only as pieces.
    std::set<const MapTileset*> with_flips;
    for (const TileUse& use : prepared.uses[layer.key])
        if (use.gid.flags() != 0) with_flips.insert(resolve(prepared.map, use.gid).owner);
    for (const TileUse& use : prepared.uses[layer.key]) {
        const TileRef ref = resolve(prepared.map, use.gid);
        const Tileset& tileset = *ref.owner->tileset;
        const Rect tile = tileset.source_of(ref.id).area;
        const bool can_be_cut = tileset.spacing <= 0 && tile.width % project.grid == 0;
        const Sheet* sheet = project.sheet_of(ref, can_be_cut && with_flips.contains(ref.owner));
        const Size squares = sheet ? squares_of(*sheet, tile, project.grid) : Size{};
        if (squares.empty()) {
            prepared.losses.add(layer, use,
                                sheet ? "LDtk's squares cannot make up this tile, so it is left out"
                                      : "LDtk has no tile without an image, so it is left out");
            continue;
        }
        if (use.gid.flags() != 0 && sheet->side != project.grid)
            prepared.losses.add(layer, use, "LDtk flips this tile about the middle of its cell, so it moves");
        if (is_animated(ref)) prepared.losses.add(layer, use, "LDtk has no animations, so it stands still");
        if (ref.tile() && ref.tile()->collision)
            prepared.losses.add(layer, use, "LDtk has no collision shapes, so this tile's are left out");
        if (tileset.render_at_grid_size && tile.size() != prepared.map.tile_size)
            prepared.losses.add(layer, use, "LDtk draws a tile at its own size, not at the grid's");
        room -= use.count * area(squares);
        if (room < 0)
            return std::unexpected(
                cell_error(layer, use.first, formatted("LDtk cannot open more than {} tiles", with_commas(max_tiles))));

        std::shared_ptr<std::string>& text = texts[{sheet, tileset.tile_offset}];
        if (!text) {
            text = std::make_shared<std::string>();
            Part& part = parts.emplace_back("Tiles", layer.name, placed, sheet, [text, &file](TableWriter& out) {
                out.code("");
                file.add_later([text] { return std::exchange(*text, {}); });
            });
            // LDtk hangs a square from the top of its cell, where Tiled stands it on the bottom.
            part.style.offset += to_real(tileset.tile_offset + Point{0, project.grid - sheet->side});
        }
        stamps[use.gid] = {text.get(), pieces_of(*sheet, tile, squares, use.gid)};
        for (const Piece& piece : stamps[use.gid].pieces)
            sizes[text.get()] += use.count * (piece.fields.size() + usual_bytes_of_place);
    }
    for (const auto& [text, size] : sizes)
        text->reserve(size);
    if (parts.empty()) return std::vector<Part>{{"Tiles", layer.name, placed}};
    stamp_cells(project, layer.tiles()->cells, stamps);
    return parts;
}

} // namespace gulch::engines::ldtk
