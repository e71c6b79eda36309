#include "core/formats/tiled/world_file.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdlib>

// Seeds: any .world file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gulch;
    Result<WorldFile> world = read_world({reinterpret_cast<const char*>(data), size}, "/nowhere/land.world");
    if (!world) return 0;
    world->maps.push_back({FileRef::to("/nowhere/new.tmx"), {1, 2, 3, 4}});
    if (maps_of(*world).empty()) std::abort();
    if (const auto bytes = write_world(*world); bytes && !read_world(*bytes, world->file)) std::abort();
    return 0;
}
