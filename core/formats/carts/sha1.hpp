#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace gulch::carts {

// FIPS 180-4. It is the checksum of a .p8.png, and no defence against anyone.
std::array<std::uint8_t, 20> sha1(std::span<const std::uint8_t> message);

} // namespace gulch::carts
