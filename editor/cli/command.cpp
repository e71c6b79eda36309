#include "editor/cli/command.hpp"

#include <algorithm>

namespace gulch::cli {
namespace {

std::vector<Command>& table() {
    static std::vector<Command> commands;
    return commands;
}

} // namespace

std::string Arguments::text(std::string_view name) const {
    const auto found = given.find(name);
    return found == given.end() || found->second.empty() ? std::string() : found->second.back();
}

std::vector<Path> Arguments::paths(std::string_view name) const {
    std::vector<Path> result;
    if (const auto found = given.find(name); found != given.end())
        for (const std::string& word : found->second)
            result.push_back(path_from_utf8(word));
    return result;
}

Registration::Registration(Command command) {
    const auto place = std::ranges::lower_bound(table(), command.name, {}, &Command::name);
    table().insert(place, std::move(command));
}

const std::vector<Command>& all_commands() {
    return table();
}

} // namespace gulch::cli
