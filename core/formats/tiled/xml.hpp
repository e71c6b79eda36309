#pragma once

#include "core/base/error.hpp"
#include "core/formats/tiled/node.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace gulch::tiled {

// The tree's `bulk` points into `text`, which is UTF-8.
Result<Node> parse_xml(std::string_view text);
// Warns of what XML cannot hold.
std::string print_xml(const Node& root, Warnings& warnings);

// A file with its cell text taken out. tinyxml2 would copy that text and walk it twice, byte by byte.
struct XmlOutline {
    struct Bulk {
        std::size_t element = 0; // Counted in file order.
        std::string_view text;
    };
    std::string markup; // The root element, with every line where it was.
    std::vector<Bulk> bulks;
    FileLayout layout;
};
Result<XmlOutline> outline_xml(std::string_view text);

} // namespace gulch::tiled
