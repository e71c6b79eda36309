#include "core/formats/carts/sheet.hpp"

#include "core/base/text.hpp"
#include "core/formats/carts/pixels.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace gulch::carts {
namespace {

constexpr std::string_view sheet_property = "gulch.cart.sheet";
constexpr std::string_view sprites_property = "gulch.sprites";
// Far more than there are different groups in a cart, yet a picture of modest height.
constexpr TileId most_tiles = 1 << 14;

Point place_of(int index, int columns) {
    return {index % columns, index / columns};
}

std::optional<Block> parse_block(std::string_view text, int group) {
    Block block;
    for (const auto part : std::views::split(text, ',')) {
        const auto number = parse_integer(std::string_view(part));
        if (!number || *number < 0 || *number >= sprite_count) return std::nullopt;
        block.push_back(static_cast<std::uint8_t>(*number));
    }
    return static_cast<int>(block.size()) == group * group ? std::optional(block) : std::nullopt;
}

std::string to_text(const Block& block) {
    std::string text;
    for (const int sprite : block)
        text += formatted("{}{}", text.empty() ? "" : ",", sprite);
    return text;
}

} // namespace

Block block_at(const Rom& rom, Point tile, int group) {
    Block block;
    for (int index = 0; index < group * group; ++index)
        block.push_back(rom.cell(tile * group + place_of(index, group)));
    return block;
}

void put_block(Rom& rom, Point tile, int group, const Block& block) {
    for (int index = 0; index < group * group; ++index)
        rom.cell(tile * group + place_of(index, group)) = block[index];
}

bool is_empty(const Block& block) {
    return std::ranges::max(block) == 0;
}

Sheet::Sheet(int group) : group_(group), columns_(sheet_columns / group) {
    for (TileId id = 0; id < columns_ * columns_; ++id) {
        Block block;
        for (int index = 0; index < group * group; ++index) {
            const Point sprite = place_of(id, columns_) * group + place_of(index, group);
            block.push_back(static_cast<std::uint8_t>(sprite.y * sheet_columns + sprite.x));
        }
        add(id, block);
    }
}

std::optional<std::size_t> Sheet::index_in(const Map& map) {
    for (std::size_t index = 0; index < map.tilesets.size(); ++index)
        if (find_property(map.tilesets[index].tileset->properties, sheet_property)) return index;
    return std::nullopt;
}

std::optional<Sheet> Sheet::of(const Map& map, int group) {
    const auto index = index_in(map);
    if (!index) return std::nullopt;
    const Tileset& tileset = *map.tilesets[*index].tileset;
    Sheet sheet(group);
    if (tileset.tile_size != Size{group * sprite_side, group * sprite_side} || tileset.columns() != sheet.columns_)
        return std::nullopt;
    for (const auto& [id, tile] : tileset.tiles)
        if (const Property* sprites = find_property(tile->properties, sprites_property); sprites && id < most_tiles)
            if (const auto block = parse_block(sprites->value, group); block && id >= sheet.columns_ * sheet.columns_)
                sheet.add(id, *block);
    return sheet;
}

void Sheet::add(TileId id, const Block& block) {
    blocks_.emplace(id, block);
    ids_.emplace(block, id);
}

const Block* Sheet::block_of(TileId id) const {
    const auto found = blocks_.find(id);
    return found == blocks_.end() ? nullptr : &found->second;
}

std::optional<TileId> Sheet::find(const Block& block) const {
    const auto found = ids_.find(block);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

TileId Sheet::find_or_add(const Block& block) {
    if (!ids_.contains(block)) add(blocks_.rbegin()->first + 1, block);
    return ids_.at(block);
}

void Sheet::draw(Tileset& tileset, const Rom& rom) const {
    const int side = group_ * sprite_side, rows = blocks_.rbegin()->first / columns_ + 1;
    Image image({sheet_side, rows * side});
    for (const auto& [id, block] : blocks_) {
        const bool is_extra = id >= columns_ * columns_;
        if (is_extra) set_property(tileset.edit_tile(id).properties, sprites_property, to_text(block));
        for (int index = 0; index < std::ssize(block); ++index) {
            const Point corner = place_of(id, columns_) * side + place_of(index, group_) * sprite_side;
            if (block[index] != 0 || !is_extra) draw_sprite(image.view(), corner, rom.sprite(block[index]));
        }
    }
    set_property(tileset.properties, sheet_property, "true", PropertyType::boolean);
    tileset.tile_size = {side, side};
    tileset.declared_columns = columns_;
    tileset.declared_tile_count = columns_ * rows;
    tileset.image.declared_size = image.size();
    const auto& old = tileset.image.picture;
    if (!old || old->image() != image) tileset.image.picture = Picture::from_image(std::move(image));
}

Rom with_sprites_of(const Tileset& tileset, Rom rom) {
    const auto& picture = tileset.image.picture;
    if (!picture || picture->size().width != sheet_side || picture->size().height < sheet_side || !picture->image())
        return rom;
    for (int number = 0; number < sprite_count; ++number)
        rom.set_sprite(number, quantise(picture->image()->view(), corner_of_sprite(number)).pixels);
    return rom;
}

} // namespace gulch::carts
