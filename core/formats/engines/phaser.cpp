#include "core/formats/engines/draft.hpp"
#include "core/formats/engines/writers.hpp"
#include "core/formats/tiled/tiled.hpp"

#include <utility>

namespace gulch::engines {
namespace {

void report_layer(Draft& draft, const Layer& layer) {
    if (layer.tint) draft.losses.add(layer, "Phaser does not read its tint; call setTint");
    if (layer.parallax != PointF{1, 1})
        draft.losses.add(layer, "Phaser does not read its parallax; call setScrollFactor");
    if (layer.blend != BlendMode::normal)
        draft.losses.add(layer, "Phaser does not read its blend mode; call setBlendMode");
    for (const TileUse& use : draft.uses[layer.key])
        if (const Tile* tile = resolve(draft.map, use.gid).tile(); tile && tile->image_part)
            draft.losses.add(layer, use, "Phaser draws this tile's whole image, not a part of it");
}

} // namespace

Result<Output> write_phaser(const Map& map, const Path& file, const WriteOptions& options) {
    const Encoding encoding = options.encoding.value_or(Encoding::csv);
    if (encoding != Encoding::csv && encoding != Encoding::base64)
        return fail("Phaser skips compressed layers; choose the encoding csv or base64");
    if (map.orientation == Orientation::oblique) return fail("Phaser has no oblique maps", {}, map.origin.line);

    GULCH_TRY(require_dense(map));
    GULCH_LET(draft, Draft::of(map, file));
    draft.drop_flags(hexagonal_turns(map), "Phaser cannot turn a tile by 60 or 120 degrees, so it is not turned");
    report_alignments(draft, "Phaser does not read the tileset's object alignment, and will place it elsewhere");
    for (const Layer* layer : all_layers(draft.map))
        report_layer(draft, *layer);
    GULCH_LET(tmj, write_plain_tmj(draft.map, file, {.encoding = encoding, .task = options.task}));
    return std::move(draft).output(std::move(tmj.files.front().bytes));
}

} // namespace gulch::engines
