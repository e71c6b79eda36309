#include "playtest/screen/sprites.hpp"

#include "core/base/image_io.hpp"
#include "core/base/text.hpp"
#include "core/render/animation.hpp"
#include "core/render/blit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gulch::embedded {
std::string_view canyon_sprites();
std::string_view platformer_sprites();
std::string_view small_platformer_sprites();
} // namespace gulch::embedded

namespace gulch::play {
namespace {

constexpr int sheet_columns = 8;
constexpr int small_side = 16;
constexpr double max_sprite_side = 4096;

// In the order of Sprite.
constexpr auto table = std::to_array<SpriteInfo>({
    {Sprite::player, "player", "The player, standing", 0, 1, 100, true},
    {Sprite::walk, "walk", "The player, stepping forward", 0, 2, 67, true},
    {Sprite::sidestep, "sidestep", "The player, stepping right", 2, 2, 67, true},
    {Sprite::shoot, "shoot", "The player, shooting", 4, 1, 100, true},
    {Sprite::hurt, "hurt", "The player, hit", 5, 1, 100, true},
    {Sprite::cow, "cow", "A cow that has no tile of its own", 6, 2, 700},
    {Sprite::alien, "alien", "An alien", 8, 2, 200},
    {Sprite::marker, "marker", "Where an alien will land", 10},
    {Sprite::saucer, "saucer", "An alien's ship", 11},
    {Sprite::ammo, "ammo", "Ammo that has no tile of its own", 12},
    {Sprite::soda, "soda", "A soda", 13},
    {Sprite::bullet, "bullet", "A bullet, flying up", 14},
    {Sprite::flash, "flash", "The gun's flash", 15},
    {Sprite::burst, "burst", "A barrel, bursting", 16, 3, 90},
    {Sprite::sparkle, "sparkle", "A pickup's glint", 23},
    {Sprite::wall, "wall", "The left wall", 19},
    {Sprite::ground, "ground", "The ground, where there is no floor", 20},
    {Sprite::cactus, "cactus", "A solid cell that shows no tile", 21},
    {Sprite::barrel, "barrel", "A breakable cell that shows no tile", 22},
    {Sprite::idle, "idle", "The player, standing, facing right", 0, 2, 500, true},
    {Sprite::run, "run", "The player, running right", 2, 4, 90, true},
    {Sprite::jump, "jump", "The player, rising", 6, 1, 100, true},
    {Sprite::fall, "fall", "The player, falling", 7, 1, 100, true},
});

const Image& sheet_for(Mode mode, Size size) {
    static const Image canyon = *decode_image(embedded::canyon_sprites());
    static const Image large = *decode_image(embedded::platformer_sprites());
    static const Image small = *decode_image(embedded::small_platformer_sprites());
    if (mode == Mode::canyon) return canyon;
    return size.height <= small_side ? small : large;
}

bool plays_part(const Tile& tile, Sprite sprite) {
    const Property* property = find_property(tile.properties, sprite_property);
    return property && lowered(trimmed(property->value)) == table[std::to_underlying(sprite)].name;
}

// A player of the designer's own never turns into ours for a pose that has no art.
std::optional<Gid> any_player_art(const Map& map, Mode mode) {
    for (const SpriteInfo& info : sprites_of(mode))
        if (const auto gid = info.is_player ? assigned_sprite(map, info.sprite) : std::nullopt) return gid;
    return assigned_sprite(map, Sprite::player);
}

} // namespace

std::span<const SpriteInfo> sprites_of(Mode mode) {
    const auto canyon_count = static_cast<std::size_t>(Sprite::idle);
    return mode == Mode::canyon ? std::span(table).first(canyon_count) : std::span(table).subspan(canyon_count);
}

std::optional<Gid> assigned_sprite(const Map& map, Sprite sprite) {
    for (const MapTileset& entry : map.tilesets)
        for (const auto& [id, tile] : entry.tileset->tiles)
            if (plays_part(*tile, sprite)) return entry.gid_of(id);
    return std::nullopt;
}

void assign_sprite(Map& map, Sprite sprite, Gid gid) {
    const auto tileset_of = [&](const TileRef& tile) -> Tileset& {
        return map.tilesets[tile.owner - map.tilesets.data()].tileset.edit();
    };
    for (MapTileset& entry : map.tilesets) {
        const Shared<Tileset> before = entry.tileset;
        for (const auto& [id, tile] : before->tiles) {
            if (!plays_part(*tile, sprite)) continue;
            Tileset& tileset = entry.tileset.edit();
            remove_property(tileset.edit_tile(id).properties, sprite_property);
            if (*tileset.find_tile(id) == Tile{}) tileset.tiles.erase(id);
        }
    }
    if (const TileRef tile = resolve(map, gid); tile.owner)
        set_property(tileset_of(tile).edit_tile(tile.id).properties, sprite_property,
                     std::string(table[std::to_underlying(sprite)].name));
}

SpriteSet::SpriteSet(const Map& map, Mode mode, Size built_in, double zoom) {
    const std::optional<Gid> player = any_player_art(map, mode);
    for (const SpriteInfo& info : sprites_of(mode)) {
        std::optional<Gid> gid = assigned_sprite(map, info.sprite);
        if (!gid && info.is_player) gid = player;
        std::optional<Clip> own = gid ? own_clip(map, *gid, zoom) : std::nullopt;
        clips_[std::to_underlying(info.sprite)] = own ? *std::move(own) : built_in_clip(info, mode, built_in);
    }
}

SpriteSet::Clip SpriteSet::built_in_clip(const SpriteInfo& info, Mode mode, Size size) {
    const Image& sheet = sheet_for(mode, size);
    const int side = sheet.size().width / sheet_columns;
    Clip clip;
    for (int cell = info.first_cell; cell < info.first_cell + info.cells; ++cell) {
        const Rect area{cell % sheet_columns * side, cell / sheet_columns * side, side, side};
        clip.animation.push_back({.tile = cell, .duration_ms = info.frame_ms});
        clip.frames.push_back(resized(sheet.view().view(area), size));
    }
    return clip;
}

std::optional<SpriteSet::Clip> SpriteSet::own_clip(const Map& map, Gid gid, double zoom) {
    const TileRef tile = resolve(map, gid);
    if (!tile.tile()) return std::nullopt;
    const Tileset& tileset = *tile.owner->tileset;
    Clip clip{.animation = tile.tile()->animation, .offset = floored(to_real(tileset.tile_offset) * zoom)};
    if (clip.animation.empty()) clip.animation.push_back({.tile = tile.id});
    const auto scaled = [&](int length) {
        return static_cast<int>(std::clamp(std::round(length * zoom), 1.0, max_sprite_side));
    };
    for (const AnimationFrame& frame : clip.animation) {
        const ConstImageView pixels = tile_pixels(tileset, frame.tile);
        if (pixels.size.empty()) return std::nullopt;
        clip.frames.push_back(resized(pixels, {scaled(pixels.size.width), scaled(pixels.size.height)}));
    }
    return clip;
}

const Image& SpriteSet::frame(Sprite sprite, std::int64_t time_ms) const {
    const Clip& clip = clips_[std::to_underlying(sprite)];
    return clip.frames[frame_at(clip.animation, time_ms).index];
}

Rect SpriteSet::draw(ImageView target, Sprite sprite, Point feet, std::int64_t time_ms, bool mirrored) const {
    const Image& image = frame(sprite, time_ms);
    const Point offset = clips_[std::to_underlying(sprite)].offset;
    const Point at =
        feet + Point{(mirrored ? -offset.x : offset.x) - image.size().width / 2, offset.y - image.size().height};
    blend(target, at, image.view(), {.flips = mirrored ? Gid::flip_horizontal : 0});
    return Rect::at(at, image.size());
}

} // namespace gulch::play
