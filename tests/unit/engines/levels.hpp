#pragma once

#include "core/base/image_io.hpp"
#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "tests/support/support.hpp"

#include <string>
#include <string_view>

namespace gulch::test {

// A folder with a sheet of 4x2 tiles of 8 pixels, and small maps on it.
class EngineTest : public testing::Test {
protected:
    EngineTest() { folder.write("tiles.png", encode_png(Image({32, 16}, 0xFFFF00FF).view())); }

    // `tiles` goes inside the tileset. The map is 3x2.
    Map map_with(std::string_view layers, std::string_view tiles = {},
                 std::string_view attributes = R"(orientation="orthogonal")") {
        const std::string text = formatted(R"(<map {} width="3" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8"><image source="tiles.png"/>{}</tileset>
{}</map>)",
                                           attributes, tiles, layers);
        return must(load_map(folder.write("map.tmx", text))).map;
    }

    static std::string layer(std::string_view name, std::string_view cells, std::string_view properties = {}) {
        return formatted(R"(<layer name="{}" width="3" height="2">{}<data encoding="csv">{}</data></layer>)", name,
                         properties, cells);
    }

    static std::string kind(std::string_view name) {
        return formatted(R"(<properties><property name="gulch.kind" value="{}"/></properties>)", name);
    }

    static Map sample(const Path& name) { return must(load_map(source_file("samples" / name))).map; }

    Result<Output> try_export(const Map& map, const Path& name, std::string_view format = {}) const {
        return must(find_format(name, format))->write(map, folder / name, {});
    }

    std::string text_of(const Map& map, const Path& name, std::string_view format = {}) const {
        return must(try_export(map, name, format)).files.front().bytes;
    }

    // A line each.
    std::string warnings_of(const Map& map, const Path& name, std::string_view format = {}) const {
        std::string lines;
        for (const Error& warning : must(try_export(map, name, format)).warnings)
            lines += warning.cause + "\n";
        return lines;
    }

    TempFolder folder;
};

} // namespace gulch::test
