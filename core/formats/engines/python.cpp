#include "core/formats/engines/game_data.hpp"
#include "core/formats/engines/map_table.hpp"
#include "core/formats/engines/writers.hpp"
#include "core/formats/tiled/cell_codec.hpp"
#include "core/formats/tiled/names.hpp"
#include "core/render/draw_map.hpp"
#include "core/render/placement.hpp"

#include <utility>

namespace gulch::embedded {
std::string_view pygame_module_py();
}

namespace gulch::engines {
namespace {

// Python takes seconds and gigabytes to compile a list of millions.
constexpr std::int64_t max_listed_cells = 1 << 14;

void write_pair(TableWriter& out, PointF point) {
    out.numbers({point.x, point.y});
}

// Every orientation repeats after two columns and two rows, so the module needs no rule for each.
void write_placement(TableWriter& out, const Map& map) {
    const Placement placement(map);
    const auto foot = [&](Point cell) { return PointF{placement.cell_box(cell).x, placement.cell_box(cell).bottom()}; };
    const RectF picture = to_real(picture_bounds(map));
    out.table([&] {
        out.key("picture").numbers({picture.x, picture.y, picture.width, picture.height});
        out.key("feet").short_list([&] {
            for (const Point cell : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}})
                write_pair(out, foot(cell));
        });
        write_pair(out.key("two_across"), foot({2, 0}) - foot({0, 0}));
        write_pair(out.key("two_down"), foot({0, 2}) - foot({0, 0}));
    });
}

} // namespace

Result<Output> write_python(const Map& map, const Path& file, const WriteOptions& options) {
    GULCH_LET(prepared, PreparedMap::of(map, file));
    const std::optional<GameData> game = read_game_data(map, prepared.losses);
    for (const Layer* layer : all_layers(prepared.map))
        if (layer->blend != BlendMode::normal)
            prepared.losses.add(*layer, "the module's draw() ignores its blend mode");

    TextBuilder text;
    TableWriter out(Syntax::python, text);
    const auto data = [&](const CellGrid& cells, Rect block) {
        if (options.encoding ? options.encoding == Encoding::csv : area(block.size()) <= max_listed_cells)
            return out.cells(cells, block);
        out.code("_unpack(\"");
        text.add_later([cells, block] { return pack_cells(cells.read(block), Encoding::zlib, 1); });
        text += "\")";
    };
    const auto object_fields = [&](const Object& object) {
        if (!object.gid.empty()) write_pair(out.key("centre"), object_bounds(prepared.map, object).centre());
    };
    // The module ends in an empty MAP.
    const std::string_view module = embedded::pygame_module_py();
    text += module.substr(0, module.rfind("{}"));
    out.table([&] {
        write_placement(out.key("placement"), prepared.map);
        write_map_fields(out, prepared, {.data = data, .object_fields = object_fields});
        if (game) write_game_data(out.key("gulch"), *game, data);
    });
    text += "\n";
    return std::move(prepared).output(text.join());
}

} // namespace gulch::engines
