#include "editor/ui/carts/flag_fields.hpp"

#include "editor/ui/tilesets/kind_style.hpp"
#include "editor/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <vector>

namespace gulch::ui {

bool kind_choice(std::string_view name, std::optional<Kind>& kind) {
    constexpr std::array<std::optional<Kind>, 10> kinds{std::nullopt, Kind::solid, Kind::breakable, Kind::platform,
                                                        Kind::hazard, Kind::start, Kind::exit,      Kind::cow,
                                                        Kind::ammo,   Kind::none};
    std::vector<std::string_view> titles;
    titles.reserve(kinds.size());
    for (const std::optional<Kind> option : kinds)
        titles.push_back(option ? style_of(*option).title : "No kind");
    int index = static_cast<int>(std::ranges::find(kinds, kind) - kinds.begin());
    if (!choice(name, index, titles)) return false;
    kind = kinds[index];
    return true;
}

bool flag_fields(carts::KindRules& rules, const carts::Rom& rom) {
    const auto flags = rom.bytes | std::views::drop(carts::Rom::flags_start);
    if (std::ranges::max(flags) == 0) {
        wrapped("No sprite of this cart has a flag.", colour::quiet);
        return false;
    }
    if (!ImGui::BeginTable("flags", 2)) return false;
    bool changed = false;
    for (int flag = 0; flag < 8; ++flag) {
        const auto sprites = std::ranges::count_if(flags, [&](int bits) { return (bits >> flag & 1) != 0; });
        if (sprites == 0) continue;
        ImGui::TableNextColumn();
        const std::string name = formatted("Flag {}", flag);
        field_label(formatted("Flag {}:", flag), px(56));
        auto kind = rules.flags.contains(flag) ? std::optional(rules.flags.at(flag)) : std::nullopt;
        if (kind_choice(name, kind)) {
            rules.flags.erase(flag);
            if (kind) rules.flags.emplace(flag, *kind);
            changed = true;
        }
        tooltip("Set on " + count_of(sprites, "sprite"));
    }
    ImGui::EndTable();
    return changed;
}

} // namespace gulch::ui
