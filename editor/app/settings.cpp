#include "editor/app/settings.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"

#include <nlohmann/json.hpp>

namespace gulch::app {

Settings Settings::read(const Path& file) {
    Settings settings;
    try {
        nlohmann::json::parse(read_file(file).value_or("{}")).get_to(settings.values_);
    } catch (const nlohmann::json::exception&) {
        return {};
    }
    return settings;
}

Result<> Settings::write(const Path& file) {
    Settings stored = read(file);
    for (auto& [name, values] : std::exchange(changes_, {}))
        stored.set_list(name, std::move(values));
    std::error_code reported_below;
    std::filesystem::create_directories(file.parent_path(), reported_below);
    return write_file(file,
                      nlohmann::json(stored.values_).dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::vector<std::string> Settings::list(std::string_view name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? std::vector<std::string>() : found->second;
}

std::string Settings::text(std::string_view name, std::string_view otherwise) const {
    const auto found = values_.find(name);
    return found == values_.end() || found->second.empty() ? std::string(otherwise) : found->second.front();
}

double Settings::number(std::string_view name, double otherwise) const {
    return parse_real(text(name)).value_or(otherwise);
}

void Settings::set_list(std::string_view name, std::vector<std::string> values) {
    if (list(name) == values) return;
    const std::string key(name);
    changes_[key] = values;
    if (values.empty())
        values_.erase(key);
    else
        values_[key] = std::move(values);
}

void Settings::set_number(std::string_view name, double value) {
    set_text(name, formatted("{}", value));
}

} // namespace gulch::app
