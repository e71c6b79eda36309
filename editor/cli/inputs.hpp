#pragma once

#include "core/formats/map_loader.hpp"
#include "editor/cli/command.hpp"

#include <memory>
#include <vector>

// The maps that a command's words stand for: maps, carts, folders, projects and worlds.
namespace gulch::cli {

struct Input {
    Path file;                              // From where the user named it.
    Path name;                              // From the folder, project or world that it was found in.
    bool is_named = false;                  // The user named this very file.
    std::shared_ptr<const Project> project; // The one that lists it. It counts for a map that lies in none.
};

struct Inputs {
    std::vector<Input> maps; // In the order of the words, and then by name. A map that is found twice is there once.
    std::vector<Error> problems;

    bool is_one_map() const { return problems.empty() && maps.size() == 1 && maps.front().is_named; }
};

Inputs find_inputs(const std::vector<Path>& paths);
Result<LoadedMap> load_input(const Input& input, const MapLoader& loader, const Arguments& arguments);

} // namespace gulch::cli
