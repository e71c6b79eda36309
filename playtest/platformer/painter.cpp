#include "playtest/platformer/painter.hpp"

#include "core/base/text.hpp"
#include "core/level/kind_reader.hpp"
#include "core/render/draw_map.hpp"
#include "core/render/placement.hpp"
#include "playtest/platformer/game.hpp"
#include "playtest/screen/hud.hpp"

#include <algorithm>
#include <ranges>

namespace gulch::play {
namespace {

using platformer::Level;

constexpr Colour default_sky = rgb(0x6B93C4);

Sprite pose_of(const PlatformerState& state) {
    const platformer::State& body = state.body;
    if (body.status == platformer::Status::dead) return Sprite::fall;
    if (body.climbing) return Sprite::climb;
    if (body.landed || state.tick == 0) return body.vx == 0 ? Sprite::idle : Sprite::run;
    return body.vy < 0 ? Sprite::jump : Sprite::fall;
}

// Whole multiples of the art, wherever one is near.
Size player_art_size(const platformer::Physics& physics) {
    // The figure fills seven eighths of its cell. The small art is 16 pixels tall, and the large 32, doubled.
    const int wanted = std::clamp(physics.body_height / platformer::units_per_pixel * 8 / 7, 4, 1024);
    const int side = wanted < 12 ? wanted : wanted < 24 ? 16 : (wanted + 16) / 32 * 32;
    return {side, side};
}

bool says_any(std::string_view name, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [plain = lowered(name)](std::string_view word) { return plain.contains(word); });
}

bool shows_tiles(const PlacedLayer& placed) {
    const auto has_tile = [](const Shared<Object>& object) { return object->visible && !object->gid.empty(); };
    const Layer& layer = *placed.layer;
    return placed.visible &&
           (layer.tiles() ? !layer.tiles()->cells.bounds().empty()
                          : layer.objects() && std::ranges::any_of(*layer.objects()->objects, has_tile));
}

// They mark the art for the designer, and a game does not draw them. A map with no other art keeps them.
void hide_collision_layers(Map& map) {
    const Map before = map;
    for (Layer* layer : all_layers(map))
        if (says_any(layer->name + " " + layer->class_name, {"colli", "blocking", "blocked", "hitbox", "physics"}))
            layer->visible = false;
    if (std::ranges::none_of(placed_layers(map), shows_tiles)) map = before;
}

// Takes the player's own picture off the map, where the start is one, and returns it with its scale.
std::pair<Gid, double> lift_start_sprite(Map& map, const Level& level, const std::vector<Mark>& marks) {
    for (const Mark& mark : marks)
        if (const Object object = *find_object(map, mark.object); mark.kind == Kind::start && !object.gid.empty()) {
            edit_object(map, mark.object)->visible = false;
            return {Gid{object.gid.number()},
                    object_size(map, object).height / drawn_tile_size(map, resolve(map, object.gid)).height};
        }
    // A start tile is more often a sign or a door, but in a cart it is the player.
    const bool is_cart =
        std::ranges::any_of(map.properties, [](const Property& it) { return it.name.starts_with("gulch.cart"); });
    for (const KindLayer& layer : kind_layers(map).value_or(std::vector<KindLayer>())) {
        const Gid gid = layer.layer->tiles()->cells.at(level.start - layer.shift);
        const Tile* tile = resolve(map, gid).tile();
        if (kind_at(map, layer, level.start) != Kind::start || !tile ||
            !(is_cart || says_any(tile->class_name, {"player", "hero"})))
            continue;
        find_layer(map, layer.layer->key)->tiles()->cells.set(level.start - layer.shift, {});
        return {Gid{gid.number()}, 1};
    }
    return {{}, 1};
}

class PlatformerPainter final : public Painter {
public:
    void set_playable(const SharedPlayable& playable, TileRenderer& tiles) override {
        const auto& level = *playable->rules_as<Level>();
        Map map = playable->map;
        const std::vector<Mark> marks = read_marks(map).value_or(std::vector<Mark>{});
        unseen_exits_.clear();
        for (const Mark& mark : marks)
            if (mark.kind == Kind::exit && find_object(map, mark.object)->gid.empty())
                unseen_exits_.push_back(floored({mark.box.centre().x, mark.box.y}));

        const auto [start, scale] = lift_start_sprite(map, level, marks);
        Map cast = map;
        const auto has_part = [&](const SpriteInfo& info) { return assigned_sprite(map, info.sprite).has_value(); };
        if (!start.empty() && std::ranges::none_of(play_row(Mode::platformer).sprites, has_part))
            assign_sprite(cast, Sprite::idle, start);
        sprites = SpriteSet(cast, Mode::platformer, player_art_size(level.physics), scale);

        movers_.clear();
        for (const platformer::Mover& mover : level.movers)
            movers_.push_back(lift_object(map, marks, mover.object));
        hide_collision_layers(map);
        bare_ = std::ranges::none_of(placed_layers(map), shows_tiles) ? all_pieces(level)
                                                                      : std::vector<platformer::Piece>();
        map.background = map.background.value_or(default_sky);
        tiles.set_map(map);
    }

    Point prepare(const Game& game, TileRenderer&) override {
        const Playable& playable = *game.playable();
        return camera_of(*game.state_as<PlatformerState>(), *playable.rules_as<Level>(), playable.screen).origin();
    }

    Rect draw_over(ImageView frame, Point camera, const Game& game) override {
        const PlatformerState& state = *game.state_as<PlatformerState>();
        const Playable& playable = *game.playable();
        const std::int64_t time_ms = milliseconds_of(state.tick, playable.tick_rate);
        const auto draw_plainly = [&](Kind kind, const platformer::UnitRect& box) {
            const Colour tint = kind == Kind::solid ? rgb(0x2F3552) : row_of(kind).tint;
            shade(frame, platformer::in_pixels(box).moved(-camera), tint);
        };
        for (const platformer::Piece& piece : bare_)
            if (piece.kind != Kind::exit) draw_plainly(piece.kind, piece.box);
        for (const auto& [mover, art] : std::views::zip(playable.rules_as<Level>()->movers, movers_))
            if (art)
                draw_map(frame, *art, to_real(camera - mover.offset_at(state.body.time)), 1, {.time_ms = time_ms});
            else
                draw_plainly(Kind::platform, mover.box_at(state.body.time));

        const Pen pen{frame, std::max(1, playable.map.tile_size.width / 16)};
        for (const Point exit : unseen_exits_)
            pen.write(exit - camera + Point{0, state.tick / 20 % 2 * pen.scale}, "EXIT", ink::green,
                      Pen::Align::centre);
        // The climb follows the rungs, and so rests when the player does.
        const Point feet = feet_pixel(state);
        const std::int64_t pose_ms =
            state.body.climbing ? std::abs(feet.y) * std::int64_t{320} / playable.map.tile_size.height : time_ms;
        return sprites.draw(frame, pose_of(state), feet - camera + Point{0, 1}, pose_ms, state.faces_left);
    }

    void draw_hud(ImageView frame, const Game& game, Rect player) const override {
        draw_timer_hud(frame, game, player);
    }

private:
    // Takes a tile object off the map, and returns a map that shows it alone.
    static std::optional<Map> lift_object(Map& map, const std::vector<Mark>& marks, ObjectKey key) {
        const Object object = *find_object(map, key);
        if (object.gid.empty()) return std::nullopt;
        edit_object(map, key)->visible = false;
        const Mark& mark = *std::ranges::find(marks, key, &Mark::object);
        Layer layer{.offset = mark.box.origin() - object_bounds(map, object).origin(), .content = ObjectGroup{}};
        layer.objects()->objects.edit().emplace_back(object);
        return Map{.size = map.size, .tile_size = map.tile_size, .tilesets = map.tilesets, .layers = {layer}};
    }

    std::vector<Point> unseen_exits_;        // The tops of those that are plain shapes, in map pixels.
    std::vector<std::optional<Map>> movers_; // The picture of each, if it has one.
    std::vector<platformer::Piece> bare_;    // The whole level, if the map has no art.
};

} // namespace

std::unique_ptr<Painter> make_platformer_painter() {
    return std::make_unique<PlatformerPainter>();
}

} // namespace gulch::play
