#pragma once

#include "core/base/error.hpp"
#include "core/formats/tiled/node.hpp"

#include <string>
#include <string_view>

namespace gulch::tiled {

// The tree's `bulk` points into `text`, which is UTF-8.
Result<Node> parse_xml(std::string_view text);
// Warns of what XML cannot hold.
std::string print_xml(const Node& root, Warnings& warnings);

} // namespace gulch::tiled
