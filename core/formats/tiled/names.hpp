#pragma once

#include "core/map/map.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace gulch {

// Tiled's words for the values of an enumeration, in order.
using Names = std::span<const std::string_view>;
Names tiled_names(Orientation);
Names tiled_names(RenderOrder);
Names tiled_names(StaggerAxis);
Names tiled_names(StaggerIndex);
Names tiled_names(BlendMode);
Names tiled_names(DrawOrder);
Names tiled_names(Shape);
Names tiled_names(HorizontalAlign);
Names tiled_names(VerticalAlign);
Names tiled_names(Alignment);
Names tiled_names(WangType);
Names tiled_names(PropertyType);
Names tiled_names(Encoding);

template <class Enum>
concept TiledEnum = requires(Enum value) { tiled_names(value); };

template <TiledEnum Enum>
std::string_view tiled_name(Enum value) {
    return tiled_names(value)[std::to_underlying(value)];
}

template <TiledEnum Enum>
std::optional<Enum> from_tiled_name(std::string_view name) {
    const Names names = tiled_names(Enum{});
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return std::nullopt;
    return static_cast<Enum>(found - names.begin());
}

} // namespace gulch
