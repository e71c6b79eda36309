#pragma once

#include "core/formats/tiled/tiled.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace gulch::fuzz {

// References are looked for in a folder that does not exist.
inline const Path map_file = "no-such-folder/map";

template <class T>
T expect(Result<T> result) {
    if (result) return *std::move(result);
    std::fputs((describe(result.error()) + "\n").c_str(), stderr);
    std::abort();
}

// Whatever opens must save in both syntaxes, open again, and settle on the same bytes.
inline void exercise_map(std::string_view bytes) {
    constexpr std::int64_t most_cells = 1 << 16; // A larger map is only slower.
    const auto loaded = read_tiled_map(bytes, map_file);
    if (!loaded || area(loaded->map.size) > most_cells) return;
    for (const auto write : {write_tmx, write_tmj}) {
        const std::string saved = expect(write(loaded->map, map_file, {})).files.front().bytes;
        const Map again = expect(read_tiled_map(saved, map_file)).map;
        const std::string settled = expect(write(again, map_file, {})).files.front().bytes;
        const Map third = expect(read_tiled_map(settled, map_file)).map;
        if (expect(write(third, map_file, {})).files.front().bytes != settled) std::abort();
    }
}

} // namespace gulch::fuzz
