#include "core/level/mode.hpp"

#include "core/base/text.hpp"
#include "core/modes/canyon/proof/check.hpp"
#include "core/modes/canyon/proof/fix.hpp"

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

} // namespace

ModeRow canyon_row() {
    return {.mode = Mode::canyon,
            .name = "canyon",
            .properties = {lanes_property, ammo_property, weight_property},
            .weigh = [](KindSet claims) { return claims.has(Kind::solid) ? claims.without(Kind::breakable) : claims; },
            .read_rules = [](const Map& map) -> Result<std::any> { return read_pool(map).transform([](Pool pool) { return std::any(std::move(pool)); }); },
            .check = canyon::check,
            .fixes_for = canyon::fixes_for,
            .fix_all = fix_all,
            .add_report_json = add_report_json,
            .add_finding_json = add_finding_json,
            .replay_text = replay_text};
}

} // namespace gulch
