#include "core/base/text.hpp"
#include "core/formats/engines/names.hpp"
#include "core/formats/engines/prepared_map.hpp"
#include "core/formats/engines/writers.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace gulch::engines {
namespace {

struct Sheet {
    const Layer* layer = nullptr;
    std::string name; // With its groups'.
    Rect area;
    std::vector<TileUse> uses;
};

void collect(const std::vector<Layer>& layers, const std::string& prefix, std::vector<Sheet>& sheets, Losses& losses) {
    for (const Layer& layer : layers) {
        if (const GroupLayer* group = layer.group())
            collect(group->layers, prefix + layer.name + "_", sheets, losses);
        else if (layer.tiles())
            sheets.push_back({&layer, prefix + layer.name});
        else
            losses.add(layer, "CSV holds only tile layers, so it is left out");
    }
}

// Whether it surely is no tile. A tileset or image that is missing may have any.
bool is_unknown(TileRef ref) {
    if (!ref.owner) return true;
    const Tileset& tileset = *ref.owner->tileset;
    const bool is_measured = !ref.owner->missing && (tileset.is_collection() || tileset.image.picture);
    return is_measured && !tileset.has_tile(ref.id);
}

const Property* name_of_tile(TileRef ref) {
    return ref.tile() ? find_property(ref.tile()->properties, "name") : nullptr;
}

std::string field_for(const Map& map, Gid gid) {
    const TileRef ref = resolve(map, gid);
    if (is_unknown(ref)) return "-1";
    if (const Property* name = name_of_tile(ref)) return csv_field(name->value);
    return std::to_string(static_cast<std::int32_t>(gid.with_number(ref.id).bits));
}

void report(const Map& map, const Sheet& sheet, Losses& losses) {
    const MapTileset* first = nullptr;
    for (const TileUse& use : sheet.uses) {
        const TileRef ref = resolve(map, use.gid);
        if (is_unknown(ref)) {
            losses.add(*sheet.layer, use, "no tileset has this tile, so it is left out");
        } else if (name_of_tile(ref)) {
            if (use.gid.flags() != 0) losses.add(*sheet.layer, use, "a tile that is written by name loses its flips");
        } else if (!first) {
            first = ref.owner;
        } else if (ref.owner != first) {
            losses.add(*sheet.layer, use,
                       formatted("CSV does not say that this tile is not from the tileset {:?}", first->tileset->name));
        }
    }
    if (!sheet.area.empty() && sheet.area.origin() != Point{})
        losses.add(*sheet.layer,
                   formatted("CSV does not say that its first cell is [{}, {}]", sheet.area.x, sheet.area.y));
}

// A field and its comma. Most fit `padded`, which is copied whole, with no branch on the length.
struct Field {
    std::string text;
    std::array<char, 16> padded{};

    explicit Field(std::string field) : text(std::move(field) + ',') { text.copy(padded.data(), padded.size()); }
    char* write(char* out) const {
        if (text.size() <= padded.size()) [[likely]]
            std::memcpy(out, padded.data(), padded.size());
        else
            std::ranges::copy(text, out);
        return out + text.size();
    }
};

Result<std::string> text_of(const Map& map, const Sheet& sheet) {
    GidTable<Field> fields;
    const auto field = [&](Gid gid) -> const Field& {
        return fields.get(gid, [&] { return Field(field_for(map, gid)); });
    };
    std::int64_t empty_cells = area(sheet.area.size());
    std::size_t size = 0;
    for (const TileUse& use : sheet.uses) {
        size += field(use.gid).text.size() * use.count;
        empty_cells -= use.count;
    }
    size += field(Gid{}).text.size() * empty_cells;
    if (size > max_file_bytes)
        return fail(
            formatted("layer {:?} would make a file above the limit of {} MB", sheet.name, max_file_bytes >> 20));

    std::string text;
    text.resize_and_overwrite(size + sizeof(Field::padded), [&](char* start, std::size_t) {
        char* out = start;
        std::vector<Gid> row(sheet.area.width);
        for (int y = sheet.area.y; y < sheet.area.bottom() && !row.empty(); ++y) {
            sheet.layer->tiles()->cells.read({sheet.area.x, y, sheet.area.width, 1}, row);
            for (const Gid gid : row)
                out = field(gid).write(out);
            out[-1] = '\n';
        }
        return out - start;
    });
    return text;
}

} // namespace

Result<Output> write_csv(const Map& map, const Path& file, const WriteOptions&) {
    Losses losses;
    std::vector<Sheet> sheets;
    collect(map.layers, "", sheets, losses);
    if (sheets.empty()) return fail("CSV holds only tile layers, and the map has none");
    GULCH_TRY(require_dense(map));

    std::vector<Result<std::string>> texts(sheets.size());
    parallel_for(sheets.size(), [&](std::size_t index) {
        sheets[index].area = dense_area(map, *sheets[index].layer);
        sheets[index].uses = tile_uses(sheets[index].layer->tiles()->cells);
        texts[index] = text_of(map, sheets[index]);
    });

    Output output;
    UniqueNames names;
    for (std::size_t index = 0; index < sheets.size(); ++index) {
        GULCH_LET(text, std::move(texts[index]));
        const std::string name =
            formatted("{}_{}.csv", to_utf8(file.stem()), names.take(file_name_part(sheets[index].name)));
        output.files.push_back(
            {sheets.size() == 1 ? file : file.parent_path() / path_from_utf8(name), std::move(text)});
        report(map, sheets[index], losses);
    }
    output.warnings = losses.warnings();
    return output;
}

} // namespace gulch::engines
