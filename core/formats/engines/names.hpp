#pragma once

#include <map>
#include <string>
#include <string_view>

// A designer's text, made safe for the place where it is written.
namespace gulch::engines {

// String literals, with their quotes. Python and Godot read JSON's too.
std::string json_string(std::string_view text);
std::string lua_string(std::string_view text);
std::string c_string(std::string_view text);
// Quoted only if it needs to be.
std::string csv_field(std::string_view text);

bool is_identifier(std::string_view text);
// ASCII letters, digits and single underscores, starting with a letter. `fallback` goes in front where needed.
std::string identifier(std::string_view text, std::string_view fallback);
// With an underscore for each control character and each of `reserved`.
std::string without(std::string_view text, std::string_view reserved);
// Part of a file's name on any system.
std::string file_name_part(std::string_view text);

// Hands out names that differ, whatever their letter case: "walls", "walls_2".
class UniqueNames {
public:
    std::string take(const std::string& wish);

private:
    std::map<std::string, int> last_number_;
};

} // namespace gulch::engines
