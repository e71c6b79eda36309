#include "tests/unit/playtest/playables.hpp"

#include "core/formats/format.hpp"
#include "tests/support/support.hpp"

#include <utility>

namespace gulch::test {
namespace {

constexpr Rect first_region{1, 1, 4, 16};

CellGrid& obstacles(Map& map) {
    return map.layers[1].tiles()->cells;
}

} // namespace

Map sample_map(const Path& name) {
    return must(load_map(source_file("samples" / name))).map;
}

play::SharedPlayable playable_of(const Map& map) {
    return must(play::read_playable(map));
}

Map drawn_canyon(const std::vector<std::string>& rows, int ammo) {
    Map map = sample_map("canyon/canyon.tmx");
    set_property(map.properties, canyon::lanes_property, "1");
    set_property(map.properties, canyon::ammo_property, std::to_string(ammo));
    const canyon::Pool pool = must(canyon::read_pool(map));
    for (const canyon::Region& region : pool.regions)
        set_property(edit_object(map, region.object)->properties, canyon::weight_property,
                     region.cells == first_region ? "1" : "0");
    obstacles(map).fill(first_region, {});
    for (int y = 0; std::cmp_less(y, rows.size()); ++y)
        for (int x = 0; x < first_region.width; ++x)
            paint(map, {x, y - static_cast<int>(rows.size())}, rows[y][x]);
    return map;
}

void paint(Map& map, Point place, char thing) {
    const Gid gid{thing == '#' ? 17U : thing == 'o' ? 22U : thing == 'c' ? 24U : thing == 'a' ? 25U : 0U};
    obstacles(map).set(Point{first_region.x, first_region.bottom()} + place, gid);
}

void play_moves(play::Run& run, std::string_view moves) {
    for (const char move : moves) {
        run.play(*play::parse_keys({&move, 1}, Mode::canyon));
        wait(run, play::move_ticks);
    }
}

void wait(play::Run& run, int ticks) {
    for (int tick = 0; tick < ticks; ++tick)
        run.play({});
}

void play_at_random(play::Run& run, Random& random, int ticks) {
    const Mode mode = run.game().playable()->mode;
    const std::vector<std::string_view> choices =
        mode == Mode::canyon ? std::vector<std::string_view>{"F", "F", "L", "R", "S", "", ""}
                             : std::vector<std::string_view>{"R", "R", "RJ", "L", "LJ", "J", ""};
    play::Keys keys;
    for (int tick = 0; tick < ticks; ++tick) {
        if (tick % 8 == 0) keys = *play::parse_keys(choices[random.below(7)], mode);
        run.play(keys);
    }
}

} // namespace gulch::test
