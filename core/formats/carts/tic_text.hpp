#pragma once

#include "core/base/error.hpp"
#include "core/formats/carts/rom.hpp"

#include <cstddef>
#include <string>
#include <string_view>

// The sections of a TIC-80 text cart: "-- <MAP>", rows such as "-- 003:1010", and "-- </MAP>", in the comments of the
// cart's language.
namespace gulch::carts {

struct TextSection {
    std::string_view name;
    std::size_t row_bytes = 0;
    bool low_digit_first = true;
};

bool has_text_sections(std::string_view text);
// Padded with zeros to `size`.
Result<Bytes> read_section(std::string_view text, const TextSection& section, std::size_t size);
// All outside the section keeps its bytes. Rows of zeros are left out, as the console leaves them out.
Result<std::string> with_section(std::string_view text, const TextSection& section, const Bytes& content);

} // namespace gulch::carts
