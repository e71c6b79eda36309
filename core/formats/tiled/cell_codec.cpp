#include "core/formats/tiled/cell_codec.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/names.hpp"

#include <libdeflate.h>
#include <simdutf.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <memory>

namespace gulch {
namespace {

static_assert(std::endian::native == std::endian::little, "cells are stored as they lie in memory");

constexpr int default_deflate_level = 4;

// Coders are kept for each thread: an infinite map has thousands of small chunks.
template <class Coder, auto Release>
using Owned = std::unique_ptr<Coder, std::integral_constant<decltype(Release), Release>>;

std::string deflated(std::string_view bytes, Encoding encoding, int level) {
    thread_local std::map<int, Owned<libdeflate_compressor, libdeflate_free_compressor>> compressors;
    level = level < 0 ? default_deflate_level : std::clamp(level, 1, 9); // Tiled compresses at level 0 too.
    auto& compressor = compressors[level];
    if (!compressor) compressor.reset(libdeflate_alloc_compressor(level));
    const auto compress = encoding == Encoding::gzip ? libdeflate_gzip_compress : libdeflate_zlib_compress;
    const std::size_t room = libdeflate_gzip_compress_bound(compressor.get(), bytes.size());
    std::string packed;
    packed.resize_and_overwrite(room, [&](char* data, std::size_t) {
        return compress(compressor.get(), bytes.data(), bytes.size(), data, room);
    });
    return packed;
}

std::string zstd_compressed(std::string_view bytes, int level) {
    thread_local const Owned<ZSTD_CCtx, ZSTD_freeCCtx> context(ZSTD_createCCtx());
    const std::size_t room = ZSTD_compressBound(bytes.size());
    std::string packed;
    packed.resize_and_overwrite(room, [&](char* data, std::size_t) {
        const std::size_t size = ZSTD_compressCCtx(context.get(), data, room, bytes.data(), bytes.size(),
                                                   level < 0 ? ZSTD_CLEVEL_DEFAULT : level);
        return ZSTD_isError(size) ? 0 : size;
    });
    return packed;
}

// Each gives the unpacked size, any size above `room` if it does not fit, or nothing if the data is damaged.
std::optional<std::size_t> inflate(std::string_view packed, std::span<std::byte> room) {
    thread_local const Owned<libdeflate_decompressor, libdeflate_free_decompressor> decompressor(
        libdeflate_alloc_decompressor());
    // Like Tiled, go by the data's own header: files mix the two names up.
    const auto decompress = packed.starts_with("\x1f\x8b") ? libdeflate_gzip_decompress : libdeflate_zlib_decompress;
    std::size_t size = 0;
    const auto result = decompress(decompressor.get(), packed.data(), packed.size(), room.data(), room.size(), &size);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) return room.size() + 1;
    return result == LIBDEFLATE_SUCCESS ? std::optional(size) : std::nullopt;
}

std::optional<std::size_t> zstd_decompress(std::string_view packed, std::span<std::byte> room) {
    thread_local const Owned<ZSTD_DCtx, ZSTD_freeDCtx> context(ZSTD_createDCtx());
    const std::size_t size = ZSTD_decompressDCtx(context.get(), room.data(), room.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return room.size() + 1;
    return ZSTD_isError(size) ? std::nullopt : std::optional(size);
}

std::optional<std::size_t> unpack(std::string_view packed, Encoding encoding, std::span<std::byte> room) {
    if (encoding == Encoding::zstd) return zstd_decompress(packed, room);
    if (encoding != Encoding::base64) return inflate(packed, room);
    if (packed.size() == room.size() && !room.empty()) std::memcpy(room.data(), packed.data(), room.size());
    return packed.size();
}

} // namespace

std::string_view name_of(Encoding encoding) {
    return tiled_name(encoding);
}

std::optional<Encoding> parse_encoding(std::string_view name) {
    return from_tiled_name<Encoding>(name);
}

std::string to_base64(std::string_view bytes) {
    std::string text;
    text.resize_and_overwrite(simdutf::base64_length_from_binary(bytes.size()), [&](char* data, std::size_t) {
        return simdutf::binary_to_base64(bytes.data(), bytes.size(), data);
    });
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    std::string bytes;
    bool valid = false;
    bytes.resize_and_overwrite(text.size() / 4 * 3 + 3, [&](char* data, std::size_t) {
        const simdutf::result result = simdutf::base64_to_binary(text.data(), text.size(), data);
        valid = result.error == simdutf::SUCCESS;
        return valid ? result.count : 0;
    });
    if (!valid) return std::nullopt;
    return bytes;
}

std::string pack_cells(std::span<const Gid> cells, Encoding encoding, int level) {
    const std::string_view bytes(reinterpret_cast<const char*>(cells.data()), cells.size_bytes());
    if (encoding == Encoding::base64) return to_base64(bytes);
    return to_base64(encoding == Encoding::zstd ? zstd_compressed(bytes, level) : deflated(bytes, encoding, level));
}

Result<> unpack_cells(std::string_view text, Encoding encoding, std::span<Gid> cells) {
    const auto packed = from_base64(text);
    if (!packed) return fail("the data is not valid base64");
    const auto size = unpack(*packed, encoding, std::as_writable_bytes(cells));
    if (!size) return fail(formatted("the {} data is damaged or cut short", tiled_name(encoding)));
    if (*size == cells.size_bytes()) return {};
    if (*size > cells.size_bytes() && encoding != Encoding::base64)
        return fail(
            formatted("the data unpacks to more than the {} that it should hold", count_of(cells.size(), "cell")));
    return fail(formatted("the data holds {}{} but should hold {}", count_of(*size / sizeof(Gid), "cell"),
                          *size % sizeof(Gid) == 0 ? "" : " and a part of one,", with_commas(cells.size())));
}

} // namespace gulch
