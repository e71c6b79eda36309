#include "core/formats/carts/link.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/cell_codec.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace gulch::carts {
namespace {

constexpr std::string_view cart_property = "gulch.cart";
constexpr std::string_view base_property = "gulch.cart.base";
constexpr std::string_view floor_property = "gulch.cart.floor";
constexpr std::string_view group_property = "gulch.cart.group";
constexpr std::string_view id_property = "gulch.cart.id";
constexpr std::string_view kinds_property = "gulch.cart.kinds";
constexpr std::string_view lower_half_property = "gulch.cart.lower_half";
constexpr std::string_view count_property = "gulch.cart.region_count";
constexpr std::string_view region_property = "gulch.cart.regions";

std::string text_of(const Map& map, std::string_view name) {
    const Property* property = find_property(map.properties, name);
    return property ? property->value : "";
}

Result<std::optional<int>> number_of(const Map& map, std::string_view name) {
    if (!find_property(map.properties, name)) return std::nullopt;
    GULCH_LET(number, whole_setting(map.properties, name, 0));
    return static_cast<int>(std::clamp<std::int64_t>(number, -max_coordinate, max_coordinate));
}

Result<Link> link_of(const Map& map) {
    auto base = unpacked(text_of(map, base_property), Rom::size);
    if (!base) return fail(formatted("{} is missing or damaged", base_property));
    GULCH_LET(group, number_of(map, group_property));
    GULCH_LET(floor, number_of(map, floor_property));
    GULCH_LET(count, number_of(map, count_property));
    GULCH_LET(kinds, parse_kind_rules(text_of(map, kinds_property)));
    const std::string size = text_of(map, region_property);
    GULCH_LET(region, size.empty() ? Size{} : parse_size(size));
    const Cut cut{text_of(map, lower_half_property) == "true", group.value_or(1), region, floor, count, kinds};
    GULCH_TRY(validate(cut));
    return Link{cart_of(map), cut, {*std::move(base)}, text_of(map, id_property)};
}

} // namespace

// As a zlib layer's data is, four bytes to a cell.
std::string packed(const Bytes& bytes) {
    std::vector<Gid> words(bytes.size() / 4);
    for (std::size_t address = 0; address < bytes.size(); ++address)
        words[address / 4].bits |= std::uint32_t{bytes[address]} << (address % 4 * 8);
    return pack_cells(words, Encoding::zlib);
}

std::optional<Bytes> unpacked(std::string_view text, std::size_t size) {
    std::vector<Gid> words(size / 4);
    if (!unpack_cells(text, Encoding::zlib, words)) return std::nullopt;
    Bytes bytes(size);
    for (std::size_t address = 0; address < size; ++address)
        bytes[address] = static_cast<std::uint8_t>(words[address / 4].bits >> (address % 4 * 8));
    return bytes;
}

void set_file_property(Properties& properties, std::string_view name, const Path& file) {
    set_property(properties, name, "", PropertyType::file);
    std::ranges::find(properties, name, &Property::name)->file = FileRef::to(file);
}

Path cart_of(const Map& map) {
    const Property* property = find_property(map.properties, cart_property);
    return property ? property->file->path : Path();
}

Result<std::optional<Link>> read_link(const Map& map) {
    if (cart_of(map).empty()) return std::nullopt;
    auto link = link_of(map);
    if (link) return *std::move(link);
    return fail("the map no longer knows how its cart was cut: " + link.error().cause, {},
                find_property(map.properties, cart_property)->origin.line);
}

void write_link(Map& map, const Link& link) {
    const auto set_text = [&](std::string_view name, std::string value, PropertyType type = PropertyType::string) {
        if (value.empty())
            remove_property(map.properties, name);
        else
            set_property(map.properties, name, std::move(value), type);
    };
    const auto set_number = [&](std::string_view name, std::optional<int> value) {
        set_text(name, value ? std::to_string(*value) : "", PropertyType::integer);
    };
    if (cart_of(map) != link.cart) set_file_property(map.properties, cart_property, link.cart);
    const Cut& cut = link.cut;
    set_text(base_property, packed(link.base.bytes));
    set_text(id_property, link.id);
    set_text(kinds_property, to_text(cut.kinds));
    set_text(lower_half_property, cut.lower_half ? "true" : "false", PropertyType::boolean);
    set_text(region_property, cut.region.empty() ? "" : formatted("{}x{}", cut.region.width, cut.region.height));
    set_number(group_property, cut.group);
    set_number(floor_property, cut.floor);
    set_number(count_property, cut.region_count);
}

} // namespace gulch::carts
