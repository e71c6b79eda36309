#pragma once

#include "core/base/error.hpp"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gulch::app {

// What the editor remembers between starts, by name.
class Settings {
public:
    // A missing or damaged file gives the defaults.
    static Settings read(const Path& file);
    // Writes what was set here over what the file holds now, so that two editors keep each other's settings.
    Result<> write(const Path& file);

    std::vector<std::string> list(std::string_view name) const;
    std::string text(std::string_view name, std::string_view otherwise = {}) const;
    double number(std::string_view name, double otherwise) const;
    bool flag(std::string_view name, bool otherwise = false) const { return number(name, otherwise ? 1 : 0) != 0; }

    // An empty list forgets the name.
    void set_list(std::string_view name, std::vector<std::string> values);
    void set_text(std::string_view name, std::string value) { set_list(name, {std::move(value)}); }
    void set_number(std::string_view name, double value);
    void set_flag(std::string_view name, bool value) { set_number(name, value ? 1 : 0); }

    void forget_changes() { changes_.clear(); }
    bool has_changes() const { return !changes_.empty(); }

private:
    using Values = std::map<std::string, std::vector<std::string>, std::less<>>;
    Values values_;
    Values changes_;
};

} // namespace gulch::app
