#pragma once

#include "core/base/error.hpp"
#include "core/formats/tiled/node.hpp"
#include "core/formats/tiled/text_builder.hpp"

#include <string_view>

// The text of one <data> or <chunk>, in every encoding.
namespace gulch::tiled {

// Fills `area` of `cells`. An error's line counts from 0 at the start of `text`.
Result<> decode_cells(std::string_view text, Encoding encoding, Rect area, CellGrid& cells);

// Whether every cell of `area` is 0.
bool is_clear(const CellGrid& cells, Rect area);

// `text` must have been decoded without error.
CellStyle style_of(std::string_view text, Encoding encoding, int width);

// "\n" in the style becomes `line_end`.
void encode_cells(TextBuilder& out, const std::shared_ptr<const CellBlock>& block, const CellStyle& style,
                  std::string_view line_end);

} // namespace gulch::tiled
