#pragma once

#include "core/base/image_io.hpp"
#include "core/formats/tiled/tiled.hpp"
#include "tests/support/support.hpp"

#include <string>
#include <string_view>

namespace gulch::test {

// A folder with sheet.png, which holds 16 tiles of 8x8 pixels.
class TiledFiles : public testing::Test {
protected:
    static constexpr std::string_view sheet =
        R"( <tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8" tilecount="16" columns="4">
  <image source="sheet.png" width="32" height="32"/>
 </tileset>
)";

    TiledFiles() { folder.write("sheet.png", png()); }

    static std::string png() { return encode_png(Image({32, 32}, 0xFF336699).view()); }

    // A map of 3x2 cells. `body` begins on line 3.
    static std::string tmx(std::string_view body, bool infinite = false) {
        return std::string(R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8" infinite=")") +
               (infinite ? "1" : "0") + "\">\n" + std::string(body) + "</map>\n";
    }
    // With the sheet and one layer, whose <data> is on line 7.
    static std::string with_data(std::string_view data, bool infinite = false) {
        return tmx(std::string(sheet) + " <layer name=\"Ground\" width=\"3\" height=\"2\">\n  " + std::string(data) +
                       "\n </layer>\n",
                   infinite);
    }
    // With the sheet and one layer, whose first object is on line 7.
    static std::string with_objects(std::string_view objects) {
        return tmx(std::string(sheet) + " <objectgroup name=\"Things\">\n" + std::string(objects) +
                   " </objectgroup>\n");
    }
    static std::string tsx(std::string_view body = "") {
        return R"(<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="sheet" tilewidth="8" tileheight="8" tilecount="16" columns="4">
 <image source="sheet.png" width="32" height="32"/>
)" + std::string(body) +
               "</tileset>\n";
    }

    static std::string swapped(std::string text, std::string_view from, std::string_view to) {
        return text.replace(text.find(from), from.size(), to);
    }
    static CellGrid& cells(Map& map) { return map.layers.at(0).tiles()->cells; }
    static Object& object(Map& map, std::size_t index = 0) {
        return map.layers.at(0).objects()->objects.edit().at(index).edit();
    }

    Result<LoadedMap> load(std::string_view text) const { return read_tiled_map(text, folder / "map.tmx"); }
    Map read(std::string_view text) const { return must(load(text)).map; }
    std::string refusal(std::string_view text) const { return error_of(load(text)); }
    std::string warnings(std::string_view text) const {
        std::string all;
        for (const Error& warning : must(load(text)).warnings)
            all += describe(warning) + "\n";
        return all;
    }
    std::string as_tmx(const Map& map, const WriteOptions& options = {}) const {
        return must(write_tmx(map, folder / "map.tmx", options)).files.at(0).bytes;
    }
    std::string as_tmj(const Map& map, const WriteOptions& options = {}) const {
        return must(write_tmj(map, folder / "map.tmj", options)).files.at(0).bytes;
    }

    TempFolder folder;
};

} // namespace gulch::test
