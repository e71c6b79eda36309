#include "core/base/png/deflate_blocks.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <span>
#include <utility>

namespace gulch::png {
namespace {

constexpr int end_of_block = 256, first_length_symbol = 257, longest_match_symbol = 285;
constexpr std::size_t longest_match = 258, shortest_match = 3;

struct Bits {
    std::uint32_t value = 0;
    int count = 0;
};

// Lengths and distances are a symbol, with 1 << kept_bits symbols to each doubling, and then the value's low bits.
std::pair<int, Bits> split(std::uint32_t value, int kept_bits) {
    const int extra = std::max(0, std::bit_width(value) - 1 - kept_bits);
    return {(extra << kept_bits) + static_cast<int>(value >> extra), {value & ((1U << extra) - 1), extra}};
}

int length_extra_bits(int symbol) {
    return symbol == longest_match_symbol ? 0 : std::max(0, (symbol - first_length_symbol) / 4 - 1);
}

// Huffman's method with two queues. `weights` is sorted, and gets each leaf's depth in its place.
void to_depths(std::vector<std::uint32_t>& weights) {
    const std::size_t leaves = weights.size();
    std::vector<std::size_t> parents(2 * leaves - 1);
    std::size_t leaf = 0, branch = leaves;
    const auto take_lightest = [&] {
        const bool from_leaves = leaf < leaves && (branch == weights.size() || weights[leaf] <= weights[branch]);
        const std::size_t node = from_leaves ? leaf++ : branch++;
        parents[node] = weights.size();
        return weights[node];
    };
    while (weights.size() < parents.size()) {
        const std::uint32_t first = take_lightest();
        weights.push_back(first + take_lightest());
    }
    weights.back() = 0;
    for (std::size_t node = weights.size() - 1; node-- > 0;)
        weights[node] = weights[parents[node]] + 1;
    weights.resize(leaves);
}

// A canonical code for each symbol that occurs, reversed since deflate packs bits from the low end.
std::vector<Bits> huffman_codes(std::span<const std::uint32_t> counts, std::uint32_t longest) {
    std::vector<std::pair<std::uint32_t, std::size_t>> used;
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol)
        if (counts[symbol] > 0) used.emplace_back(counts[symbol], symbol);
    // A code needs two symbols to be complete.
    for (std::size_t symbol = 0; used.size() < 2; ++symbol)
        if (counts[symbol] == 0) used.emplace_back(1, symbol);
    std::ranges::sort(used);

    // Counting rare symbols as more common flattens the tree until it fits.
    std::vector<std::uint32_t> depths;
    for (std::uint32_t least = 1; depths.empty() || std::ranges::max(depths) > longest; least *= 2) {
        depths.clear();
        for (const auto& [count, symbol] : used)
            depths.push_back(std::max(count, least));
        to_depths(depths);
    }
    for (std::size_t index = 0; index < used.size(); ++index)
        used[index].first = depths[index];
    std::ranges::sort(used);

    std::vector<Bits> codes(counts.size());
    std::uint32_t code = 0;
    for (const auto& [length, symbol] : used) {
        codes[symbol] = {code, static_cast<int>(length)};
        // Adds 1 to the reversed code.
        std::uint32_t bit = 1U << (length - 1);
        for (; code & bit; bit >>= 1)
            code ^= bit;
        code |= bit;
    }
    return codes;
}

// Writes into room that was made beforehand, with 8 bytes to spare.
struct BitWriter {
    char* next;
    std::uint64_t pending;
    int pending_count;

    // Up to 56 bits.
    void put(std::uint64_t value, int count) {
        pending |= value << pending_count;
        pending_count += count;
        std::memcpy(next, &pending, sizeof pending);
        next += pending_count >> 3;
        pending >>= pending_count & ~7;
        pending_count &= 7;
    }
    void put(Bits bits) { put(bits.value, bits.count); }
};

// The code lengths as symbols: 0 to 15 stand for themselves, 16 repeats the last, and 17 and 18 are runs of 0.
std::vector<std::pair<int, Bits>> run_length_coded(std::span<const Bits> codes) {
    std::vector<std::pair<int, Bits>> symbols;
    for (std::size_t at = 0; at < codes.size();) {
        const int length = codes[at].count;
        const std::uint32_t most = length == 0 ? 138 : 6;
        std::uint32_t run = 1;
        while (run < most && at + run < codes.size() && codes[at + run].count == length)
            ++run;
        if (run < 3 || (length != 0 && (at == 0 || codes[at - 1].count != length))) {
            symbols.push_back({length, {}});
            run = 1;
        } else if (length != 0) {
            symbols.push_back({16, {run - 3, 2}});
        } else {
            symbols.push_back(run < 11 ? std::pair(17, Bits{run - 3, 3}) : std::pair(18, Bits{run - 11, 7}));
        }
        at += run;
    }
    return symbols;
}

void write_header(BitWriter& out, std::vector<Bits> symbols, std::span<const Bits> distances) {
    constexpr std::array stored_order{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    constexpr int not_last_and_dynamic = 0b100;
    out.put(not_last_and_dynamic, 3);
    out.put(symbols.size() - first_length_symbol, 5);
    out.put(distances.size() - 1, 5);
    out.put(stored_order.size() - 4, 4);

    symbols.append_range(distances);
    const auto lengths = run_length_coded(symbols);
    std::array<std::uint32_t, stored_order.size()> counts{};
    for (const auto& [symbol, extra] : lengths)
        ++counts[symbol];
    const std::vector<Bits> codes = huffman_codes(counts, 7);
    for (const int symbol : stored_order)
        out.put(codes[symbol].count, 3);
    for (const auto& [symbol, extra] : lengths) {
        out.put(codes[symbol]);
        out.put(extra);
    }
}

} // namespace

void DeflateBlocks::add_match(std::size_t length, int distance) {
    const auto [distance_symbol, distance_extra] = split(distance - 1, 1);
    while (length > 0) {
        Token token{longest_match_symbol, 0, static_cast<std::uint8_t>(distance_symbol),
                    static_cast<std::uint16_t>(distance_extra.value)};
        // Never leaves a rest that is too short for a match.
        std::size_t taken = longest_match;
        if (length >= longest_match + shortest_match) {
            token.repeats = static_cast<std::uint16_t>(std::min<std::size_t>((length - shortest_match) / taken, 65535));
            taken *= token.repeats;
        } else if (length != longest_match) {
            taken = length < longest_match ? length : length - shortest_match;
            const auto [symbol, extra] = split(static_cast<std::uint32_t>(taken - shortest_match), 2);
            token.symbol = static_cast<std::uint16_t>(first_length_symbol + symbol);
            token.length_extra = static_cast<std::uint8_t>(extra.value);
        }
        symbol_counts_[token.symbol] += token.repeats;
        distance_counts_[distance_symbol] += token.repeats;
        tokens_.push_back(token);
        length -= taken;
    }
}

void DeflateBlocks::end_block() {
    constexpr std::size_t most_header_bytes = 1024, most_token_bytes = 6;
    symbol_counts_[end_of_block] = 1;
    const std::vector<Bits> symbols = huffman_codes(symbol_counts_, 15),
                            distances = huffman_codes(distance_counts_, 15);
    const std::size_t start = bytes_.size(), count = std::ranges::fold_left(symbol_counts_, std::size_t{}, std::plus());
    bytes_.resize_and_overwrite(start + most_header_bytes + count * most_token_bytes, [&](char* data, std::size_t) {
        BitWriter out{data + start, pending_, pending_count_};
        write_header(out, symbols, distances);
        for (const Token token : tokens_) {
            const Bits code = symbols[token.symbol];
            if (token.symbol < end_of_block) {
                out.put(code);
                continue;
            }
            std::uint64_t bits = code.value;
            int used = code.count;
            for (const Bits part :
                 {Bits{token.length_extra, length_extra_bits(token.symbol)}, distances[token.distance_symbol],
                  Bits{token.distance_extra, std::max(0, token.distance_symbol / 2 - 1)}})
                bits |= std::uint64_t{part.value} << std::exchange(used, used + part.count);
            for (int repeat = 0; repeat < token.repeats; ++repeat)
                out.put(bits, used);
        }
        out.put(symbols[end_of_block]);
        pending_ = out.pending;
        pending_count_ = out.pending_count;
        return out.next - data;
    });
    tokens_.clear();
    symbol_counts_ = {};
    distance_counts_ = {};
}

std::string DeflateBlocks::finish() {
    end_block();
    // An empty stored block: three zero bits, zeros up to a whole byte, then its length and the length's complement.
    bytes_ += static_cast<char>(std::exchange(pending_, 0));
    if (std::exchange(pending_count_, 0) + 3 > 8) bytes_ += '\0';
    bytes_.append("\0\0\xFF\xFF", 4);
    bytes_.shrink_to_fit();
    return std::exchange(bytes_, {});
}

} // namespace gulch::png
