#include "core/edit/automap/apply.hpp"
#include "core/formats/tiled/automap_rules.hpp"
#include "tests/fuzz/tiled_map.hpp"

#include <cstddef>

// As a rules.txt, each line that is read must read the same alone. As a rule map, it must apply to itself.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gulch;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    for (const RulesEntry& entry : read_rules_list(bytes, fuzz::map_file).value_or(std::vector<RulesEntry>{})) {
        const auto again = fuzz::expect(read_rules_list("\n" + entry.file.written, fuzz::map_file));
        if (again.size() != 1 || again.front().file != entry.file) std::abort();
    }
    auto loaded = read_tiled_map(bytes, fuzz::map_file);
    if (!loaded || area(cell_bounds(loaded->map).size()) > 1 << 10) return 0;
    if (const auto rules = automap::read_rules(loaded->map))
        std::ignore = automap::apply_rules(loaded->map, {&*rules, 1});
    return 0;
}
