#pragma once

#include <cstdint>

// Readers refuse more, so edits must not make more. Files are bounded by max_file_bytes, images by max_image_pixels,
// and whole numbers and a finite map's side in pixels by max_coordinate. Compressed cells never unpack past the size of
// their layer or chunk.
namespace gulch::limits {

inline constexpr int map_side = 1 << 20;                           // In cells; also of a layer or a chunk.
inline constexpr std::int64_t layer_cells = std::int64_t{1} << 28; // 16,384 square.
inline constexpr std::int64_t map_cells = std::int64_t{1}
                                          << 30; // In all layers together, sides rounded up to whole chunks.
inline constexpr int layers = 10'000;
inline constexpr int tilesets = 10'000;
inline constexpr int tile_side = 1 << 16; // In pixels; also of margins, spacing and tile offsets.
inline constexpr int wang_colours = 255;  // In one set.
inline constexpr int nesting = 64;        // Of groups, and of class and list values.
inline constexpr int markup_depth = 400;  // Of XML elements and JSON values, whatever they mean.
inline constexpr int attributes = 1'000;  // On one XML element.
inline constexpr int warnings = 200;      // More are not listed.

} // namespace gulch::limits
