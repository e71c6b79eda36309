#pragma once

#include "core/formats/format.hpp"

// The rows of engine_formats(). docs/exports.md has the layouts.
namespace gulch::engines {

Result<Output> write_phaser(const Map& map, const Path& file, const WriteOptions& options);
Result<Output> write_lua(const Map& map, const Path& file, const WriteOptions& options);
Result<Output> write_python(const Map& map, const Path& file, const WriteOptions& options);
Result<Output> write_c_header(const Map& map, const Path& file, const WriteOptions& options);
Result<Output> write_godot_scene(const Map& map, const Path& file, const WriteOptions& options);
Result<Output> write_ldtk(const Map& map, const Path& file, const WriteOptions& options);
Result<Output> write_csv(const Map& map, const Path& file, const WriteOptions& options);

} // namespace gulch::engines
