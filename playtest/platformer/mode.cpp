#include "playtest/mode.hpp"

#include "core/base/image_io.hpp"
#include "core/modes/platformer/rules/replay.hpp"
#include "playtest/platformer/game.hpp"
#include "playtest/screen/hud.hpp"

#include <algorithm>

namespace gulch::embedded {
std::string_view platformer_sprites();
std::string_view small_platformer_sprites();
} // namespace gulch::embedded

namespace gulch::play {
namespace {

constexpr int small_side = 16;
constexpr Colour default_sky = rgb(0x6B93C4);

constexpr auto poses = std::to_array<SpriteInfo>({
    {Sprite::idle, "idle", "The player, standing, facing right", 0, 2, 500, true},
    {Sprite::run, "run", "The player, running right", 2, 4, 90, true},
    {Sprite::jump, "jump", "The player, rising", 6, 1, 100, true},
    {Sprite::fall, "fall", "The player, falling", 7, 1, 100, true},
});

const Image& sprite_sheet(Size wanted) {
    static const Image large = *decode_image(embedded::platformer_sprites());
    static const Image small = *decode_image(embedded::small_platformer_sprites());
    return wanted.height <= small_side ? small : large;
}

Sprite pose_of(const PlatformerState& state) {
    const platformer::State& body = state.body;
    if (body.status == platformer::Status::dead) return Sprite::fall;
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

class PlatformerPainter final : public Painter {
public:
    void set_playable(const SharedPlayable& playable, TileRenderer& tiles) override {
        Map map = playable->map;
        sprites =
            SpriteSet(map, Mode::platformer, player_art_size(playable->rules_as<platformer::Level>()->physics), 1);
        unseen_exits_.clear();
        for (const Mark& mark : read_marks(map).value_or(std::vector<Mark>{}))
            if (mark.kind == Kind::exit && find_object(map, mark.object)->gid.empty())
                unseen_exits_.push_back(floored({mark.box.centre().x, mark.box.y}));
        map.background = map.background.value_or(default_sky);
        tiles.set_map(map);
    }

    Point prepare(const Game& game, TileRenderer&) override {
        const Playable& playable = *game.playable();
        return camera_of(*game.state_as<PlatformerState>(), *playable.rules_as<platformer::Level>(), playable.screen)
            .origin();
    }

    Rect draw_over(ImageView frame, Point camera, const Game& game) override {
        const PlatformerState& state = *game.state_as<PlatformerState>();
        const Pen pen{frame, std::max(1, game.playable()->map.tile_size.width / 16)};
        for (const Point exit : unseen_exits_)
            pen.write(exit - camera + Point{0, state.tick / 20 % 2 * pen.scale}, "EXIT", ink::green,
                      Pen::Align::centre);
        return sprites.draw(frame, pose_of(state), feet_pixel(state) - camera + Point{0, 1},
                            milliseconds_of(state.tick), state.faces_left);
    }

    void draw_hud(ImageView frame, const Game& game, Rect player) const override {
        draw_timer_hud(frame, game, player);
    }

private:
    std::vector<Point> unseen_exits_; // The tops of those that are plain shapes, in map pixels.
};

Recording recording_of(const std::any& proven) {
    Recording recording{.mode = Mode::platformer};
    for (const auto& [input, ticks] : std::any_cast<const platformer::Replay&>(proven))
        recording.keys.insert(recording.keys.end(), ticks,
                              Keys{.left = input.direction < 0, .right = input.direction > 0, .jump = input.jump});
    return recording;
}

} // namespace

PlayRow platformer_row() {
    return {
        .screen_size = declared_screen_size,
        .start = start_platformer,
        .recording_of = recording_of,
        .keys_for =
            [](Buttons down) { return Keys{.left = down.left, .right = down.right, .jump = down.up || down.action}; },
        .allows = [](Keys keys) { return platformer::parse_keys(keys_text(keys)).has_value(); },
        .key_rule = "L or R or neither, then J or not",
        .key_help = "Arrows run, Space jumps, Backspace rewinds",
        .sprites = poses,
        .sprite_sheet = sprite_sheet,
        .make_painter = [] -> std::unique_ptr<Painter> { return std::make_unique<PlatformerPainter>(); }};
}

} // namespace gulch::play
