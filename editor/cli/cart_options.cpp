#include "editor/cli/cart_options.hpp"

#include "core/base/text.hpp"
#include "core/formats/carts/source.hpp"

#include <array>
#include <optional>
#include <utility>

namespace gulch::cli {
namespace {

constexpr std::array<Parameter, 8> cart_options{{
    {.name = "--lower-half",
     .help = "PICO-8: what the shared half holds, sprites (the default) or map",
     .value = "WHAT"},
    {.name = "--group", .help = "PICO-8: make each tile from this many cells, 2x2 or 4x4", .value = "SIZE"},
    {.name = "--regions", .help = "Cart: cut the map into slots of this many tiles, such as 4x16", .value = "SIZE"},
    {.name = "--floor", .help = "Cart: the slot that is the floor, counted from 0", .value = "SLOT"},
    {.name = "--region-count", .help = "Cart: only the first so many slots are regions", .value = "N"},
    {.name = "--kinds", .help = "Cart: kinds by sprite or flag, such as 32=solid,flag1=breakable", .value = "RULES"},
    {.name = "--lanes", .help = "Cart: how many regions stand side by side (3)", .value = "N"},
    {.name = "--ammo", .help = "Cart: the size of the gun (6); 0 for none, -1 for endless bullets", .value = "N"},
}};

Result<std::optional<int>> number_of(const Arguments& arguments, std::string_view name) {
    if (!arguments.has(name)) return std::nullopt;
    const auto number = parse_integer(arguments.text(name));
    if (!number || *number < -max_coordinate || *number > max_coordinate)
        return fail(formatted("{} takes a whole number, not {:?}", name, arguments.text(name)));
    return static_cast<int>(*number);
}

Result<carts::Cut> cut_of(const Arguments& arguments, const carts::Source& source) {
    const std::string half = lowered(arguments.text("--lower-half"));
    if (arguments.has("--lower-half") && half != "map" && half != "sprites")
        return fail(formatted("--lower-half takes map or sprites, not {:?}", half));
    GULCH_LET(group, arguments.has("--group") ? carts::parse_size(arguments.text("--group")) : Size{1, 1});
    if (group.width != group.height) return fail("--group takes a square, such as 2x2");
    GULCH_LET(region, arguments.has("--regions") ? carts::parse_size(arguments.text("--regions")) : Size{});
    GULCH_LET(floor, number_of(arguments, "--floor"));
    GULCH_LET(count, number_of(arguments, "--region-count"));
    GULCH_LET(kinds, carts::parse_kind_rules(arguments.text("--kinds")));
    if (arguments.has("--lower-half") || arguments.has("--group") || arguments.has("--regions"))
        return carts::Cut{half == "map", group.width, region, floor, count, kinds, source.tic.has_value()};
    carts::Cut cut = source.usual_cut();
    if (floor) cut.floor = floor;
    if (count) cut.region_count = count;
    if (arguments.has("--kinds")) cut.kinds = kinds;
    return cut;
}

Result<LoadedMap> cut_cart(const Path& file, const Arguments& arguments) {
    GULCH_LET(source, carts::load_source(file));
    GULCH_LET(cut, cut_of(arguments, source));
    GULCH_LET(loaded, carts::import_source(source, cut));
    for (const auto& [option, property] : {std::pair{"--lanes", "gulch.lanes"}, {"--ammo", "gulch.ammo"}}) {
        GULCH_LET(number, number_of(arguments, option));
        if (number) set_property(loaded.map.properties, property, std::to_string(*number), PropertyType::integer);
    }
    return std::move(loaded);
}

} // namespace

std::vector<Parameter> with_cart_options(std::vector<Parameter> parameters) {
    parameters.append_range(cart_options);
    return parameters;
}

Result<LoadedMap> import_input(const Path& file, const Arguments& arguments) {
    return cut_cart(file, arguments).transform_error([&](Error error) {
        return Error{std::move(error.cause), file, error.line};
    });
}

Result<LoadedMap> load_input(const Path& file, const Arguments& arguments, const Task& task, const MapLoader& loader) {
    if (carts::is_cart(file)) return import_input(file, arguments);
    auto loaded = loader.load(file, task);
    for (const Parameter& option : cart_options)
        if (loaded && arguments.has(option.name))
            loaded->warnings.push_back({formatted("{} is for carts, and does nothing here", option.name), file});
    return loaded;
}

} // namespace gulch::cli
