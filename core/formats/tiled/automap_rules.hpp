#pragma once

#include "core/edit/automap/example.hpp"
#include "core/edit/automap/rule_map.hpp"
#include "core/formats/format.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The files that hold AutoMapping's rules.
namespace gulch {

// A line of a rules.txt that names a rule map or another such list.
struct RulesEntry {
    FileRef file;
    int line = 0;
    std::optional<std::string> filter; // For the names of maps. With none, that of the including list holds.
};
Result<std::vector<RulesEntry>> read_rules_list(std::string_view bytes, const Path& file);

// The rules.txt beside a map's file, or else its project's rules. Empty if there are neither.
Path rules_file_for(const Map& map, const Path& map_file);

struct LoadedRules {
    Result<std::vector<automap::RuleMap>> rule_maps;
    Warnings warnings;
    std::map<Path, std::optional<FileStamp>> stamps; // Of all that was read or missed.

    bool is_outdated() const;
};
// `file` is a list or one rule map. Only what applies to `map_file` is loaded.
LoadedRules load_rules(const Path& file, const Path& map_file);

// The files that change if the example becomes a rule for this map: the rule map first, and a list that lacks it.
Result<Output> output_for_rule(const Map& map, const Path& map_file, const automap::Example& example);

} // namespace gulch
