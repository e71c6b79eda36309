#include "core/formats/engines/ldtk/project.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <cstdint>

namespace gulch::engines::ldtk {
namespace {

Random seeded_by(std::string_view text) {
    Random random;
    for (const unsigned char byte : text)
        random = Random(random.next() ^ byte);
    return random;
}

void write_custom_data(TableWriter& out, const Sheet& sheet, const Path& folder) {
    for (const auto& [id, properties] : sheet.tile_properties) {
        Rope text;
        TableWriter(Syntax::json, text).properties(*properties, folder);
        out.short_table([&] {
            out.field("tileId", id);
            out.field("data", text.join());
        });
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
    const bool is_alone = tile.tile() && !tile.tile()->image.empty();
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
    for (const Sheet& sheet : sheets_)
        out.table([&] {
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

} // namespace gulch::engines::ldtk
