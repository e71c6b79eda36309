#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace gulch::png {

// Turns literals and matches into deflate blocks (RFC 1951). None is marked as the last, and the output ends on a
// whole byte, so that the outputs of several threads join into one stream.
class DeflateBlocks {
public:
    static constexpr int window = 32768;

    void add_literal(std::uint8_t byte) {
        ++symbol_counts_[byte];
        tokens_.push_back({byte});
    }
    // `length` is at least 4, and may be more than one match holds.
    void add_match(std::size_t length, int distance);
    // Starts a block with codes of its own if this one is long.
    void end_block_if_full() {
        if (tokens_.size() >= tokens_in_a_block) end_block();
    }
    std::string finish();

private:
    static constexpr std::size_t tokens_in_a_block = 1 << 15;
    struct Token {
        std::uint16_t symbol = 0;
        std::uint8_t length_extra = 0;
        std::uint8_t distance_symbol = 0;
        std::uint16_t distance_extra = 0;
        std::uint16_t repeats = 1;
    };
    void end_block();

    std::vector<Token> tokens_;
    std::array<std::uint32_t, 286> symbol_counts_{};
    std::array<std::uint32_t, 30> distance_counts_{};
    std::string bytes_;
    std::uint64_t pending_ = 0; // The bits after the last whole byte.
    int pending_count_ = 0;
};

} // namespace gulch::png
