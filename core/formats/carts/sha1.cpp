#include "core/formats/carts/sha1.hpp"

#include <bit>
#include <cstddef>
#include <vector>

namespace gulch::carts {
namespace {

using State = std::array<std::uint32_t, 5>;
constexpr std::size_t block_size = 64;

std::uint32_t mixed(int round, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    if (round < 20) return ((b & c) | (~b & d)) + 0x5A827999;
    if (round < 40) return (b ^ c ^ d) + 0x6ED9EBA1;
    if (round < 60) return ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDC;
    return (b ^ c ^ d) + 0xCA62C1D6;
}

void take_block(State& state, std::span<const std::uint8_t> block) {
    std::array<std::uint32_t, 80> words{};
    for (std::size_t index = 0; index < block_size; ++index)
        words[index / 4] = words[index / 4] << 8 | block[index];
    State next = state;
    for (int round = 0; round < std::ssize(words); ++round) {
        if (round >= 16)
            words[round] = std::rotl(words[round - 3] ^ words[round - 8] ^ words[round - 14] ^ words[round - 16], 1);
        const auto [a, b, c, d, e] = next;
        next = {std::rotl(a, 5) + mixed(round, b, c, d) + e + words[round], a, std::rotl(b, 30), c, d};
    }
    for (std::size_t index = 0; index < state.size(); ++index)
        state[index] += next[index];
}

} // namespace

std::array<std::uint8_t, 20> sha1(std::span<const std::uint8_t> message) {
    std::vector<std::uint8_t> padded(message.begin(), message.end());
    padded.push_back(0x80);
    while (padded.size() % block_size != block_size - 8)
        padded.push_back(0);
    for (int shift = 56; shift >= 0; shift -= 8)
        padded.push_back(static_cast<std::uint8_t>(std::uint64_t{message.size()} * 8 >> shift));

    State state{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
    for (std::size_t start = 0; start < padded.size(); start += block_size)
        take_block(state, std::span(padded).subspan(start, block_size));

    std::array<std::uint8_t, 20> digest{};
    for (std::size_t index = 0; index < digest.size(); ++index)
        digest[index] = static_cast<std::uint8_t>(state[index / 4] >> (24 - index % 4 * 8));
    return digest;
}

} // namespace gulch::carts
