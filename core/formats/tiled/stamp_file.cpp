#include "core/formats/tiled/stamp_file.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/json.hpp"
#include "core/formats/tiled/tiled.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace gulch {
namespace {

using nlohmann::json;

constexpr int stamp_version = 1;
constexpr std::int64_t most_copied_cells = 1 << 24;
constexpr std::size_t most_copied_bytes = 1 << 23; // X11 ends a program that hands over much more at once.

// A copy's references start at the root, so they mean the same to every window.
constexpr std::string_view copy_file = "/clipboard";

} // namespace

Result<NamedStamp> read_stamp(std::string_view bytes, const Path& file) try {
    // This reader names the line, and refuses endless nesting.
    if (const auto checked = tiled::parse_json(bytes); !checked)
        return fail(checked.error().cause, file, checked.error().line);
    const json root = json::parse(bytes);
    if (root.value("version", 1.0) > stamp_version) return fail("a newer Gulch wrote this stamp", file);
    const int key = floor_to_int(root.value("quickStampIndex", -1.0)) + 1;
    NamedStamp stamp{root.value("name", ""), key >= 1 && key <= 9 ? key : 0};
    for (const json& variation : root.at("variations")) {
        const Result<LoadedMap> loaded = read_tiled_map(variation.at("map").dump(), file);
        if (!loaded) return fail(loaded.error().cause, file);
        if (Stamp cells = stamp_from_map(loaded->map); !cells.empty())
            stamp.variations.push_back(
                {std::move(cells), grid_of(loaded->map), std::max(0.0, variation.value("probability", 1.0))});
    }
    if (stamp.variations.empty()) return fail("the stamp holds no tiles", file);
    return stamp;
} catch (const json::exception&) {
    return fail("this is not a Tiled stamp", file);
}

Result<std::string> write_stamp(const NamedStamp& stamp, const Path& file) {
    json root{{"version", stamp_version}, {"name", stamp.name}, {"variations", json::array()}};
    if (stamp.key != 0) root["quickStampIndex"] = stamp.key - 1;
    for (const Variation& variation : stamp.variations) {
        if (area(variation.stamp.size) > most_copied_cells) return fail("the stamp is too large to keep", file);
        const Map map = with_saved_tilesets(stamp_as_map(variation.stamp, variation.grid));
        GULCH_LET(output, write_tmj(map, file, {.encoding = Encoding::zlib}));
        root["variations"].push_back(
            {{"probability", variation.probability}, {"map", json::parse(output.files.front().bytes)}});
    }
    return root.dump(1, ' ', false, json::error_handler_t::replace) + "\n";
}

Result<std::string> write_copy(const Copied& copied, const Map& grid) {
    const Map map = with_saved_tilesets(copy_as_map(copied, grid));
    if (area(map.size) > most_copied_cells) return fail("it is too large");
    GULCH_LET(output, write_tmx(map, copy_file, {.encoding = Encoding::zstd}));
    if (output.files.front().bytes.size() > most_copied_bytes) return fail("it is too large");
    return std::move(output.files.front().bytes);
}

Result<Copied> read_copy(std::string_view text) {
    if (!text.starts_with("<?xml") || !text.contains(copy_property)) return {};
    const Result<LoadedMap> loaded = read_tiled_map(text, copy_file);
    if (!loaded) return fail(loaded.error().cause);
    return copy_from_map(loaded->map);
}

} // namespace gulch
