#pragma once

#include "core/formats/carts/cut.hpp"

#include <optional>
#include <string>

namespace gulch::carts {

// What a map remembers of its cart, in its `gulch.cart` properties.
struct Link {
    Path cart;
    Cut cut;
    Rom base;       // The cart as the map last took it in: what differs from this is somebody's edit.
    std::string id; // Tells apart two maps that were imported from one cart.
};

// Empty for a map that remembers none.
Path cart_of(const Map& map);
// Nothing for a map that remembers no cart; an error if its properties are damaged.
Result<std::optional<Link>> read_link(const Map& map);
void write_link(Map& map, const Link& link);

// Memory as a property's text, and back. Nothing if the text does not hold `size` bytes.
std::string packed(const Bytes& bytes);
std::optional<Bytes> unpacked(std::string_view text, std::size_t size);
void set_file_property(Properties& properties, std::string_view name, const Path& file);

} // namespace gulch::carts
