#include "core/base/text.hpp"
#include "core/formats/tiled/attribute_text.hpp"
#include "core/formats/tiled/tmj.hpp"

#include <algorithm>
#include <unordered_set>

namespace gulch::tiled {
namespace {

bool is_xml_name(std::string_view name) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
    const auto may_follow = [&](char c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '.'; };
    return !name.empty() && is_letter(name.front()) && std::ranges::all_of(name, may_follow);
}

// A copy that does not point into the file's bytes.
Json detached(Json value) {
    if (!value.bulk.empty()) {
        value.kind = Json::Kind::literal;
        value.text = "[" + std::string(std::exchange(value.bulk, {})) + "]";
    }
    for (Json& item : value.items)
        item = detached(std::move(item));
    return value;
}

} // namespace

ValueType type_of_attribute(std::string_view name) {
    static const std::unordered_set<std::string_view> numbers{"columns",
                                                              "compressionlevel",
                                                              "duration",
                                                              "firstgid",
                                                              "gid",
                                                              "height",
                                                              "hexsidelength",
                                                              "id",
                                                              "imageheight",
                                                              "imagewidth",
                                                              "margin",
                                                              "nextlayerid",
                                                              "nextobjectid",
                                                              "offsetx",
                                                              "offsety",
                                                              "opacity",
                                                              "parallaxoriginx",
                                                              "parallaxoriginy",
                                                              "parallaxx",
                                                              "parallaxy",
                                                              "pixelsize",
                                                              "probability",
                                                              "rotation",
                                                              "skewx",
                                                              "skewy",
                                                              "spacing",
                                                              "tile",
                                                              "tilecount",
                                                              "tileheight",
                                                              "tileid",
                                                              "tilewidth",
                                                              "width",
                                                              "x",
                                                              "y"};
    static const std::unordered_set<std::string_view> flags{
        "bold",    "dflip",   "hflip",  "infinite",  "italic",    "kerning", "locked",  "preferuntransformed",
        "repeatx", "repeaty", "rotate", "strikeout", "underline", "vflip",   "visible", "wrap"};
    return numbers.contains(name) ? ValueType::number : flags.contains(name) ? ValueType::flag : ValueType::text;
}

Json json_value(std::string_view text, ValueType type) {
    if (bool flag = false; type == ValueType::flag && parse(text, flag)) return Json::literal(flag ? "true" : "false");
    if (type != ValueType::number) return Json::string(text);
    if (const auto whole = parse_integer(text)) return Json::literal(std::to_string(*whole));
    if (double number = 0; parse(text, number)) return Json::literal(spell(number));
    return Json::string(text);
}

void add_attribute(Node& node, const Json& member) {
    const ValueType type = type_of_attribute(member.key);
    const bool is_null = member.kind == Json::Kind::literal && member.text == "null";
    if (is_null && type != ValueType::text) return;
    const bool plain = member.kind == Json::Kind::string
                           ? is_xml_name(member.key)
                           : member.is_scalar() && !is_null && (type != ValueType::text || member.key == "version");
    Attribute attribute{member.key, plain ? member.text : "", member.line};
    if (!plain) attribute.json = std::make_shared<const Json>(detached(member));
    if (bool flag = false; type == ValueType::flag && parse(attribute.value, flag)) attribute.value = spell(flag);
    std::erase_if(node.attributes, [&](const Attribute& other) { return other.name == member.key; });
    node.attributes.push_back(std::move(attribute));
}

void add_member(Json& object, const Attribute& attribute) {
    const ValueType type = type_of_attribute(attribute.name);
    if (attribute.json)
        object.set(attribute.name, *attribute.json);
    else if (type == ValueType::text || !attribute.value.empty())
        object.set(attribute.name, json_value(attribute.value, type));
}

bool ChildRule::applies_to(std::string_view parent) const {
    for (std::string_view rest = parents; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1))
        if (rest.starts_with(parent) && rest[parent.size()] == ' ') return true;
    return parents.empty();
}

std::span<const ChildRule> child_rules() {
    using enum ChildRule::Form;
    static constexpr ChildRule rules[]{
        {"map tileset ", "editorsettings"},
        {"editorsettings ", "chunksize"},
        {"editorsettings ", "export"},
        {"tileset ", "tileoffset"},
        {"tileset ", "grid"},
        {"tileset ", "transformations"},
        {"imagelayer ", "image", image},
        {"wangset ", "colors", list, "wangcolor"},
        {"wangset ", "edgecolors", list, "wangedgecolor"},
        {"wangset ", "cornercolors", list, "wangcornercolor"},
        {"wangset ", "wangtiles", list, "wangtile"},
        {"", "properties", properties},
        {"tileset tile ", "image", image},
        {"tileset ", "terrains", list, "terrain", "terraintypes"},
        {"tileset ", "tiles", list, "tile"},
        {"tileset ", "wangsets", list, "wangset", "wangsets"},
        {"tile ", "objectgroup"},
        {"tile ", "animation", list, "frame", "animation"},
        {"map ", "tilesets", list, "tileset"},
        {"map group ", "layers", layers},
        {"objectgroup ", "objects", list, "object"},
        {"object ", "text"},
        {"template ", "tileset"},
        {"template ", "object"},
    };
    return rules;
}

std::span<const DefaultRule> default_rules(const Node& node) {
    static constexpr DefaultRule map[]{{"compressionlevel", "-1"}};
    static constexpr DefaultRule tileset[]{{"margin", "0"}, {"spacing", "0"}};
    static constexpr DefaultRule layer[]{{"name", ""}, {"opacity", "1"}, {"visible", "1"},
                                         {"x", "0"},   {"y", "0"},       {"draworder", "topdown"}};
    static constexpr DefaultRule object[]{{"name", ""},      {"width", "0"},   {"height", "0"},
                                          {"rotation", "0"}, {"visible", "1"}, {"type", ""}};
    if (node.name == "map") return map;
    if (node.name == "tileset" && !node.find("source")) return tileset;
    if (node.is_layer()) return std::span(layer).first(std::size(layer) - (node.name != "objectgroup"));
    if (node.name == "object" && !node.find("template"))
        return std::span(object).first(std::size(object) - (node.find("class") != nullptr));
    return {};
}

} // namespace gulch::tiled
