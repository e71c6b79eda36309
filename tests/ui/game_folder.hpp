#pragma once

#include "core/base/picture.hpp"
#include "core/base/text.hpp"
#include "tests/ui/driver.hpp"

namespace gulch::test {

// A walk from the start to the exit, over a wall of that many tiles. Only the project says what anything is.
inline std::string walled_level(int wall) {
    std::string cells;
    for (int y = 0; y < 8; ++y)
        for (int x = 0; x < 10; ++x)
            cells += formatted("{}{}", cells.empty() ? "" : ",", y == 7 ? 1 : (x == 5 && y >= 7 - wall ? 2 : 0));
    return formatted(R"(<map orientation="orthogonal" width="10" height="8" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="../rock.tsx"/>
<layer id="1" name="Rock" width="10" height="8"><data encoding="csv">{}</data></layer>
<objectgroup id="2"><object id="1" type="start" x="0" y="96" width="16" height="16"/>
<object id="2" type="exit" x="144" y="96" width="16" height="16"/></objectgroup></map>)",
                     cells);
}

inline constexpr std::string_view game_project = R"({"folders": ["."], "unknown": 7, "properties": [
{"name": "gulch.kinds", "type": "string", "value": "tileset:rock=solid\nclass:start=start\nclass:exit=exit"},
{"name": "gulch.mode", "type": "string", "value": "platformer"}]})";

// The default jump clears the walls of `low` and `middle`.
inline void write_levels(const TempFolder& folder) {
    folder.write("rock.png", Picture::from_image(Image({64, 16}, 0xFF808080))->bytes());
    folder.write("rock.tsx", R"(<tileset name="rock" tilewidth="16" tileheight="16" tilecount="4" columns="4">
<image source="rock.png" width="64" height="16"/></tileset>)");
    folder.write("levels/low.tmx", walled_level(1));
    folder.write("levels/middle.tmx", walled_level(2));
    folder.write("levels/high.tmx", walled_level(4));
}

inline Path write_game(const TempFolder& folder) {
    write_levels(folder);
    return folder.write("game.tiled-project", game_project);
}

} // namespace gulch::test
