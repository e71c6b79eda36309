#pragma once

#include "core/base/error.hpp"
#include "core/formats/tiled/node.hpp"

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

namespace gulch::tiled {

// The tree's `bulk` points into `text`, which is UTF-8.
Result<Node> parse_xml(std::string_view text);
// Warns of what XML cannot hold.
std::string print_xml(const Node& root, Warnings& warnings);

// A file with its cell text taken out. tinyxml2 would copy that text and walk it twice, byte by byte, and it
// forgets how tags were spaced.
struct XmlOutline {
    std::string markup; // The root element, with every line where it was.
    // By the number of an element or a comment, from 1 in file order.
    std::map<std::size_t, std::string_view> bulks;
    std::map<std::size_t, Typing> typings;
    FileLayout layout;
};
Result<XmlOutline> outline_xml(std::string_view text);

} // namespace gulch::tiled
