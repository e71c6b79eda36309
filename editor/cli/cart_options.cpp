#include "editor/cli/cart_options.hpp"

namespace gulch::cli {

std::vector<Parameter> with_cart_options(std::vector<Parameter> parameters) {
    return parameters;
}

Result<LoadedMap> load_input(const Path& file, const Arguments&, const Task& task) {
    return load_map(file, task);
}

} // namespace gulch::cli
