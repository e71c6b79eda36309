#include "core/base/png/row_packer.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace gulch::png {
namespace {

constexpr int pixel_bytes = 4;
constexpr int nowhere = -2 * DeflateBlocks::window;
constexpr int long_enough = 256;       // To stop looking for a better match.
constexpr int longest_far_match = 516; // Two of deflate's longest. After that, a nearer match may do.
constexpr int farthest_single_difference = 2048;

template <class Word>
Word load(const std::uint8_t* bytes) {
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

std::size_t hash(std::uint64_t word, int bits) {
    return word * 0x9E3779B97F4A7C15 >> (64 - bits);
}

int common_length(const std::uint8_t* a, const std::uint8_t* b, int most) {
    constexpr int leap = 128;
    int length = 0;
    for (; length + 8 <= most; length += 8) {
        if (length == leap)
            while (length + leap + 8 <= most && std::memcmp(a + length, b + length, leap) == 0)
                length += leap;
        if (const auto difference = load<std::uint64_t>(a + length) ^ load<std::uint64_t>(b + length))
            return length + std::countr_zero(difference) / 8;
    }
    while (length < most && a[length] == b[length])
        ++length;
    return length;
}

// About what a match takes in the file.
int bits_of(int length, int distance) {
    return (length / 260 + 1) * (6 + std::bit_width(static_cast<unsigned>(distance)));
}

} // namespace

void RowPacker::remember(int at) {
    const auto pair = load<std::uint64_t>(&rows_[at]);
    int& last = last_pair_[hash(pair, hash_bits)];
    earlier_pair_[at / pixel_bytes % window_pixels] = last;
    last = last_pixel_[hash(static_cast<std::uint32_t>(pair), hash_bits)] = at;
}

RowPacker::Match RowPacker::longest_match(int at) const {
    const std::uint8_t* here = &rows_[at];
    int most = static_cast<int>(rows_.size()) - at;
    const int oldest = std::max(0, at - DeflateBlocks::window);
    // Each 258 bytes of a match pay for its distance again, so a long run of one colour is best copied from itself.
    if (const int run = common_length(here, here + pixel_bytes, most - pixel_bytes); run >= long_enough) {
        const bool continues =
            at >= pixel_bytes && load<std::uint32_t>(here - pixel_bytes) == load<std::uint32_t>(here);
        return continues ? Match{(run + pixel_bytes) & -pixel_bytes, pixel_bytes} : Match{};
    }
    most = std::min(most, longest_far_match);
    Match best;
    const auto consider = [&](int from) {
        if (best.length + pixel_bytes > most) return;
        if (load<std::uint32_t>(here + best.length) != load<std::uint32_t>(&rows_[from + best.length])) return;
        const Match match{common_length(here, &rows_[from], most) & -pixel_bytes, at - from};
        if (match.length * bits_of(best.length, best.distance) > best.length * bits_of(match.length, match.distance))
            best = match;
    };
    if (const int from = last_pixel_[hash(load<std::uint32_t>(here), hash_bits)]; from >= oldest) consider(from);
    int from = last_pair_[hash(load<std::uint64_t>(here), hash_bits)];
    for (int tries = 0; tries < most_candidates_ && from >= oldest && best.length < long_enough; ++tries) {
        consider(from);
        from = earlier_pair_[from / pixel_bytes % window_pixels];
    }
    for (const int distance : {last_distance_, row_bytes_})
        if (distance > 0 && at - distance >= oldest && best.length < long_enough) consider(at - distance);
    return best.length == pixel_bytes && best.distance > farthest_single_ ? Match{} : best;
}

// Packs one pixel or match, and returns the place after it: that of a pixel or of a filter byte.
int RowPacker::pack_from(int at, int row_end) {
    const int last_pair = static_cast<int>(rows_.size()) - 2 * pixel_bytes;
    const Match match = at <= last_pair ? longest_match(at) : Match{};
    int end = at + std::max(match.length, pixel_bytes);
    int row_start = row_end - row_bytes_;
    if (end > row_end) {
        row_start = (end - 1) / row_bytes_ * row_bytes_;
        end -= (end - row_start - 1) % pixel_bytes;
    }
    if (match.length > 0) {
        blocks_.add_match(end - at, match.distance);
        if (match.length > 64) last_distance_ = match.distance;
    } else {
        for (int byte = at; byte < end; ++byte)
            blocks_.add_literal(rows_[byte]);
    }
    // What a long match repeats is still there at its end.
    const int first = std::max({at, row_start + 1, end - ((match.distance + pixel_bytes) & -pixel_bytes)});
    for (int place = first; place < std::min(end, last_pair + 1); place += pixel_bytes)
        remember(place);
    return end;
}

std::string RowPacker::pack(std::span<const std::uint8_t> rows, int row_bytes, bool filtered, Effort effort) {
    most_candidates_ = effort == Effort::quick ? 4 : 24;
    rows_ = rows;
    row_bytes_ = row_bytes;
    farthest_single_ = filtered ? farthest_single_difference : DeflateBlocks::window;
    last_distance_ = 0;
    last_pixel_.fill(nowhere);
    last_pair_.fill(nowhere);
    for (int at = 0; at < std::ssize(rows);) {
        if (at % row_bytes == 0) blocks_.add_literal(rows[at++]);
        const int row_end = (at / row_bytes + 1) * row_bytes;
        while (at < row_end) {
            at = pack_from(at, row_end);
            blocks_.end_block_if_full();
        }
    }
    return blocks_.finish();
}

} // namespace gulch::png
