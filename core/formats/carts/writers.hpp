#pragma once

#include "core/formats/format.hpp"

namespace gulch::carts {

Result<Output> write_p8(const Map& map, const Path& file, const WriteOptions& options);
Result<Output> write_p8_png(const Map& map, const Path& file, const WriteOptions& options);
Result<Output> write_tic(const Map& map, const Path& file, const WriteOptions& options);
Result<Output> write_tic_text(const Map& map, const Path& file, const WriteOptions& options);
Result<Output> write_tic_map(const Map& map, const Path& file, const WriteOptions& options);

} // namespace gulch::carts
