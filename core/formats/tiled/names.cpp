#include "core/formats/tiled/names.hpp"

#include <array>

namespace gulch {

Names tiled_names(Orientation) {
    static constexpr std::string_view names[]{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    return names;
}

Names tiled_names(RenderOrder) {
    static constexpr std::string_view names[]{"right-down", "right-up", "left-down", "left-up"};
    return names;
}

Names tiled_names(StaggerAxis) {
    static constexpr std::string_view names[]{"y", "x"};
    return names;
}

Names tiled_names(StaggerIndex) {
    static constexpr std::string_view names[]{"odd", "even"};
    return names;
}

Names tiled_names(BlendMode) {
    static constexpr std::string_view names[]{"normal",     "add",        "multiply",    "screen",     "overlay",
                                              "darken",     "lighten",    "color-dodge", "color-burn", "hard-light",
                                              "soft-light", "difference", "exclusion"};
    return names;
}

Names tiled_names(DrawOrder) {
    static constexpr std::string_view names[]{"topdown", "index"};
    return names;
}

Names tiled_names(Shape) {
    static constexpr std::string_view names[]{"rectangle", "ellipse",  "capsule", "point",
                                              "polygon",   "polyline", "text"};
    return names;
}

Names tiled_names(HorizontalAlign) {
    static constexpr std::string_view names[]{"left", "center", "right", "justify"};
    return names;
}

Names tiled_names(VerticalAlign) {
    static constexpr std::string_view names[]{"top", "center", "bottom"};
    return names;
}

Names tiled_names(Alignment) {
    static constexpr std::string_view names[]{"unspecified", "topleft", "top",        "topright", "left",
                                              "center",      "right",   "bottomleft", "bottom",   "bottomright"};
    return names;
}

Names tiled_names(WangType) {
    static constexpr std::string_view names[]{"corner", "edge", "mixed"};
    return names;
}

Names tiled_names(Encoding) {
    static constexpr std::string_view names[]{"csv", "xml", "base64", "zlib", "gzip", "zstd"};
    return names;
}

Names tiled_names(PropertyType) {
    static const auto names = [] {
        std::array<std::string_view, std::to_underlying(PropertyType::list) + 1> all;
        for (std::size_t index = 0; index < all.size(); ++index)
            all[index] = tiled_name(static_cast<PropertyType>(index));
        return all;
    }();
    return names;
}

} // namespace gulch
