#include "core/modes/platformer/rules/presets.hpp"

#include "core/edit/tile_shapes.hpp"
#include "core/level/check.hpp"
#include "core/modes/platformer/rules/designer_units.hpp"
#include "core/modes/platformer/rules/replay.hpp"
#include "tests/support/property.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/platformer/levels.hpp"

#include <algorithm>
#include <ranges>

namespace gulch::platformer {
namespace {

using namespace test;

TEST(Presets, EachIsStoredAsItIsAndPlays) {
    for (const int pixels : {20, 32, 70})
        for (const Preset& preset : presets()) {
            Map map = platformer_map({"......", "S.#..E", "######"}, pixels);
            const Physics physics = with_preset(must(read_physics(map)), {pixels * 100, pixels * 100}, preset).value();
            write_physics(map, physics);
            EXPECT_EQ(must(read_physics(map)), physics) << preset.name;
            EXPECT_EQ(must(check_map(map)).verdict(), Verdict::safe) << preset.name << pixels;
        }
}

TEST(Presets, JumpAsHighAsTheirGames) {
    const auto pixels_high = [](std::size_t index) {
        return jump_of(with_preset({}, {3200, 3200}, presets()[index]).value(), {100, 100}).height;
    };
    EXPECT_NEAR(pixels_high(0), 400.0 * 400 / (2 * 980), 3);
    EXPECT_NEAR(pixels_high(1), 330.0 * 330 / (2 * 300), 4);
    EXPECT_EQ(pixels_high(2), 190);
    EXPECT_FALSE(with_preset({}, {1600, 1600}, presets()[2]));
}

TEST(JumpArcs, RiseAsTheStepFunctionDoes) {
    Map map = platformer_map({"S.E", "###"});
    set_property(map.properties, "gulch.release_speed", "1");
    set_property(map.properties, "gulch.air_jumps", "1");
    const Level level = must(read_level(map));
    const auto drawn = [&](JumpStyle style) {
        return -std::ranges::min(jump_arc(level.physics, 0, style), {}, &UnitPoint::y).y;
    };
    const auto played = [&](const Replay& keys) {
        const std::vector<State> states = states_of(level, keys);
        return states[1].y - std::ranges::min(states, {}, &State::y).y;
    };
    const Input jump{0, true};
    const int rise = level.physics.jump_speed / level.physics.gravity;
    EXPECT_EQ(drawn(JumpStyle::short_hop), played({{{}, 1}, {jump, 1}, {{}, 30}}));
    EXPECT_EQ(drawn(JumpStyle::full), played({{{}, 1}, {jump, 30}}));
    EXPECT_EQ(drawn(JumpStyle::with_air_jumps), played({{{}, 1}, {jump, rise - 1}, {{}, 1}, {jump, 30}}));
}

TEST(TileShapes, TheOutlineHoldsExactlyTheOpaquePixels) {
    for_seeds(60, [](Random& random) {
        Image art({16, 16});
        std::set<Point> opaque;
        for (int count = random.between(1, 250); count > 0; --count) {
            const Point pixel{random.between(0, 15), random.between(0, 15)};
            art.at(pixel) = 0xFF000000;
            opaque.insert(pixel);
        }
        Map map = platformer_map({"#"});
        Tileset& tileset = map.tilesets[0].tileset.edit();
        tileset.image = {.picture = Picture::from_image(art)};
        set_shapes(tileset, 0, shapes_for(tileset, 0, ShapePreset::pixels));
        std::set<Point> solid;
        for (const Piece& piece : must(read_part(map, unit_rect({}))).pieces)
            for (const Rect box = in_pixels(piece.box); const int index : std::views::iota(0, box.width * box.height))
                solid.insert(box.origin() + Point{index % box.width, index / box.width});
        EXPECT_EQ(solid, opaque);
    });
}

} // namespace
} // namespace gulch::platformer
