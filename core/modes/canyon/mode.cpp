#include "core/level/mode.hpp"

#include "core/base/text.hpp"
#include "core/formats/engines/c_writer.hpp"
#include "core/formats/engines/game_data.hpp"
#include "core/formats/engines/table_writer.hpp"
#include "core/level/setup/setup.hpp"
#include "core/modes/canyon/cart.hpp"
#include "core/modes/canyon/proof/check.hpp"
#include "core/modes/canyon/proof/fix.hpp"
#include "core/modes/canyon/rules/workshop.hpp"

#include <nlohmann/json.hpp>

namespace gulch {
namespace {

using namespace canyon;
using Json = nlohmann::ordered_json;

void add_report_json(Json& json, const Report& report) {
    const auto count = [](std::optional<std::uint64_t> number) { return number ? Json(*number) : Json(); };
    const Facts& facts = *report.facts_as<Facts>();
    json["bands"] = count(facts.bands);
    json["bands_with_trap"] = count(facts.bands_with_trap);
    json["bands_with_ammo_trap"] = count(facts.bands_with_ammo_trap);
}

void add_finding_json(Json& json, const Finding& finding) {
    json["seam"] = finding.seam;
    json["replay"]["bands"] = finding.replay_as<Replay>()->bands;
    json["replay"]["moves"] = finding.replay_as<Replay>()->moves;
}

std::string replay_text(const Finding& finding) {
    const Replay& replay = *finding.replay_as<Replay>();
    std::string text = replay.bands.size() == 1 ? "band" : "bands";
    for (const Band& band : replay.bands)
        for (std::size_t lane = 0; lane < band.size(); ++lane)
            text += formatted("{}{}", lane == 0 ? " " : "|", band[lane]);
    return replay.moves.empty() ? text : formatted("{}, moves {}", text, replay.moves);
}

void write_rules(engines::TableWriter& out, const std::any& rules) {
    const auto& pool = std::any_cast<const Pool&>(rules);
    out.field("lanes", pool.lanes);
    out.field("ammo", pool.ammo);
    if (pool.floor) out.key("floor").short_table([&] { write_rect(out, *pool.floor); });
    out.key("regions").list([&] {
        for (const Region& region : pool.regions)
            out.short_table([&] {
                out.field("name", region.name);
                write_rect(out, region.cells);
                out.field("weight", region.weight);
            });
    });
}

constexpr std::string_view c_types = R"(typedef struct gulch_region {
    const char *name;
    gulch_rect area;
    double weight;
} gulch_region;

typedef struct gulch_canyon {
    int lanes, ammo;
    gulch_rect floor; /* Of no size if there is none. */
    const gulch_region *regions;
    int region_count;
} gulch_canyon;

)";

std::string c_rules(engines::CWriter& out, const std::any& rules) {
    using engines::fields;
    const auto& pool = std::any_cast<const Pool&>(rules);
    const auto region = [](const Region& item) { return fields({item.name, item.cells, item.weight}); };
    return fields({pool.lanes, pool.ammo, pool.floor.value_or(Rect{}), out.array("region", pool.regions, region)}).text;
}

Result<Map> blank_level(Size, Size tile) {
    constexpr int regions = 6;
    constexpr Size region = default_region_size;
    GULCH_LET(map, setup::empty_level(Mode::canyon, {regions * (region.width + 1) - 1, region.height}, tile));
    GULCH_TRY(add_regions_from_grid(map, {.gap = {1, 0}, .skip_empty = false}));
    return map;
}

} // namespace

ModeRow canyon_row() {
    return {.mode = Mode::canyon,
            .name = "canyon",
            .properties = {lanes_property, ammo_property, weight_property},
            .weigh = [](KindSet claims) { return claims.has(Kind::solid) ? claims.without(Kind::breakable) : claims; },
            .read_rules = [](const Map& map) -> Result<std::any> {
                return read_pool(map).transform([](Pool pool) { return std::any(std::move(pool)); });
            },
            .check = canyon::check,
            .fixes_for = canyon::fixes_for,
            .fix_all = fix_all,
            .add_report_json = add_report_json,
            .add_finding_json = add_finding_json,
            .replay_text = replay_text,
            .rules_title = "the regions",
            .write_rules = write_rules,
            .c_types = c_types,
            .c_rules = c_rules,
            .cart_stitching = cart_stitching,
            .read_cart_code = read_cart_code,
            .blank_level = blank_level};
}

} // namespace gulch
