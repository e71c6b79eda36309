#include "core/formats/carts/tic_chunks.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace gulch::carts {
namespace {

constexpr std::size_t header_size = 4;
constexpr int binary_chunk = 19;

// Each with its header.
Result<std::vector<std::string_view>> chunks_of(std::string_view cart) {
    std::vector<std::string_view> chunks;
    if (cart.starts_with("\x89PNG")) return fail("this is a picture, not a TIC-80 .tic cart");
    for (std::size_t start = 0; start < cart.size(); start += chunks.back().size()) {
        const std::string_view rest = cart.substr(start);
        const auto byte = [&](std::size_t index) {
            return index < rest.size() ? static_cast<std::uint8_t>(rest[index]) : 0;
        };
        const int type = byte(0) & 31;
        std::size_t length = byte(1) | byte(2) << 8;
        if (length == 0 && (type == std::to_underlying(Chunk::code) || type == binary_chunk)) length = 1 << 16;
        if (header_size + length > rest.size())
            return fail(formatted("this is not a whole TIC-80 cart: the chunk at byte {} runs past its end", start));
        chunks.push_back(rest.substr(0, header_size + length));
    }
    return chunks;
}

// The bank is in the top bits of the first byte.
bool is_chunk(std::string_view chunk, Chunk type) {
    return static_cast<std::uint8_t>(chunk.front()) == std::to_underlying(type);
}

} // namespace

Result<Bytes> read_chunk(std::string_view cart, Chunk type, std::size_t size) {
    GULCH_LET(chunks, chunks_of(cart));
    Bytes content(size);
    for (const std::string_view chunk : chunks)
        if (is_chunk(chunk, type)) std::ranges::copy(chunk.substr(header_size, size), content.begin());
    return content;
}

Result<std::string> with_chunk(std::string_view cart, Chunk type, const Bytes& content) {
    GULCH_LET(chunks, chunks_of(cart));
    std::string fresh(content.begin(), content.end());
    if (type != Chunk::palette) fresh.erase(fresh.find_last_not_of('\0') + 1);
    if (!fresh.empty() || type == Chunk::defaults)
        fresh.insert(
            0, {static_cast<char>(type), static_cast<char>(fresh.size()), static_cast<char>(fresh.size() >> 8), 0});
    std::string result;
    for (const std::string_view chunk : chunks)
        result += is_chunk(chunk, type) ? std::exchange(fresh, {}) : std::string(chunk);
    return result + fresh;
}

} // namespace gulch::carts
