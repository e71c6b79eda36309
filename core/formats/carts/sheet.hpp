#pragma once

#include "core/formats/carts/cut.hpp"

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

namespace gulch::carts {

// The sprites of one tile, row by row.
using Block = Bytes;

Block block_at(const Rom& rom, Point tile, int group);
void put_block(Rom& rom, Point tile, int group, const Block& block);
bool is_empty(const Block& block);

// The tileset of an imported cart. Its image begins with the sprite sheet as it is; below come the other groups of
// sprites that the cart's map holds, each named by its tile's `gulch.sprites`.
class Sheet {
public:
    explicit Sheet(int group);
    // That of the map's cart tileset, if it has one that fits `group`.
    static std::optional<Sheet> of(const Map& map, int group);
    static std::optional<std::size_t> index_in(const Map& map);

    // Null if no sprites make this tile.
    const Block* block_of(TileId id) const;
    std::optional<TileId> find(const Block& block) const;
    TileId find_or_add(const Block& block);
    const std::map<TileId, Block>& blocks() const { return blocks_; }

    // Gives the tileset these tiles, and a picture of them drawn with the sprites of `rom`.
    void draw(Tileset& tileset, const Rom& rom) const;

private:
    void add(TileId id, const Block& block);

    int group_;
    int columns_;
    std::map<TileId, Block> blocks_;
    std::map<Block, TileId> ids_;
};

// `rom` with the sprites that the tileset's picture shows now. Unchanged if that is missing or of another width.
Rom with_sprites_of(const Tileset& tileset, Rom rom);

} // namespace gulch::carts
