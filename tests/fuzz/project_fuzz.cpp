#include "core/formats/tiled/project_file.hpp"
#include "core/level/resolved.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdlib>

// Seeds: any .tiled-project, such as one that `gulch setup` wrote.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gulch;
    Project project = read_project({reinterpret_cast<const char*>(data), size}, "/nowhere/game.tiled-project");
    Map map{.home = {.project = std::make_shared<const Project>(project)}};
    if (!project.types.empty()) map.class_name = project.types.front().name;
    if (resolved(map) && project.problem) std::abort();

    set_property(project.properties, "gulch.lanes", "2", PropertyType::integer);
    for (CustomType& type : project.types)
        type.colour = rgb(0x102030);
    if (const auto bytes = write_project(project); bytes && read_project(*bytes, project.file).problem) std::abort();
    return 0;
}
