#pragma once

#include "core/base/error.hpp"
#include "core/map/layer.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace gulch {

// "csv", "xml", "base64", "zlib", "gzip" or "zstd".
std::string_view name_of(Encoding encoding);
std::optional<Encoding> parse_encoding(std::string_view name);

std::string to_base64(std::string_view bytes);
// White space is skipped. Nothing if the text is not base64.
std::optional<std::string> from_base64(std::string_view text);

// Cells as base64 text, compressed first unless `encoding` is Encoding::base64. Level -1 is the default.
std::string pack_cells(std::span<const Gid> cells, Encoding encoding, int level = -1);
// The reverse. It is an error if the text holds more or fewer cells than `cells`.
Result<> unpack_cells(std::string_view text, Encoding encoding, std::span<Gid> cells);

} // namespace gulch
