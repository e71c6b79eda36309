#pragma once

#include "core/base/png/deflate_blocks.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <string>

namespace gulch::png {

enum class Effort { quick, thorough };

// Compresses PNG rows of four-byte pixels. A general compressor hashes every byte, even in the long repeats that
// make up a tile map; this one looks for matches only between pixels, and leaps over long ones.
class RowPacker {
public:
    // Each row is a filter byte and then its pixels. Returns deflate blocks that refer to nothing before them.
    std::string pack(std::span<const std::uint8_t> rows, int row_bytes, bool filtered, Effort effort);

private:
    struct Match {
        int length = 0;
        int distance = 0;
    };
    Match longest_match(int at) const;
    void remember(int at);
    int pack_from(int at, int row_end);

    static constexpr int hash_bits = 13;
    static constexpr int window_pixels = DeflateBlocks::window / 4;

    std::span<const std::uint8_t> rows_;
    int row_bytes_ = 0;
    int farthest_single_ = 0; // How far back a match of one pixel is worth its bits.
    int most_candidates_ = 0;
    int last_distance_ = 0;
    std::array<int, 1 << hash_bits> last_pixel_;
    std::array<int, 1 << hash_bits> last_pair_;
    std::array<int, window_pixels> earlier_pair_;
    DeflateBlocks blocks_;
};

} // namespace gulch::png
