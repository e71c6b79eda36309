#include "core/level/mode.hpp"

#include "core/modes/platformer/rules/designer_units.hpp"
#include "core/modes/platformer/proof/check.hpp"
#include "core/modes/platformer/proof/fix.hpp"
#include "core/modes/platformer/proof/margin.hpp"

#include <nlohmann/json.hpp>

#include <utility>

namespace gulch {
namespace {

using namespace platformer;
using Json = nlohmann::ordered_json;

double pixels(Units units) {
    return static_cast<double>(units) / units_per_pixel;
}

Json physics_json(const Facts& facts) {
    Json json = {{"default", facts.default_physics}};
    for (const PhysicsProperty& figure : physics_properties) {
        const int value = facts.physics.*figure.field;
        json[figure.name.substr(figure.name.find('.') + 1)] =
            figure.scale == Scale::none ? Json(value) : Json(pixels(value));
    }
    const Jump jump = jump_of(facts.physics, facts.tile);
    json["jump_height_tiles"] = jump.height;
    json["jump_length_tiles"] = jump.length;
    return json;
}

Json closest_json(const Approach& closest) {
    return {{"position", Json::array({pixels(closest.state.x), pixels(closest.state.y)})},
            {"exit", closest.exit},
            {"gap", Json::array({pixels(closest.gap.x), pixels(closest.gap.y)})}};
}

Json slack_json(const Slack& slack) {
    Json json = {{"now", pixels(slack.now)}, {"weakest", pixels(slack.weakest)}, {"first_failure", nullptr}};
    if (slack.first_failure)
        json["first_failure"] = {{"from", slack.first_failure->from},
                                 {"to", slack.first_failure->to},
                                 {"kind", slack.opens_trap ? "trap" : "no-route"}};
    return json;
}

Json replay_json(const Replay& replay) {
    Json json = Json::array();
    for (const KeyRun& run : replay)
        json.push_back(Json::array({keys_text(run.input), run.ticks}));
    return json;
}

void add_report_json(Json& report, const Report& source) {
    const Facts& facts = *source.facts_as<Facts>();
    report["exit_reachable"] = facts.exit_reachable ? Json(*facts.exit_reachable) : Json();
    report["route"] = facts.route.empty() ? Json() : replay_json(facts.route);
    report["footholds"] = facts.footholds;
    if (facts.closest) report["closest"] = closest_json(*facts.closest);
    if (facts.margin)
        report["margin"] = {{"jump_speed", slack_json(facts.margin->jump)},
                            {"max_speed", slack_json(facts.margin->run)}};
    report["states"] = facts.states > 0 ? Json(facts.states) : Json();
    report["landed_states"] = facts.states > 0 ? Json(facts.landed_states) : Json();
    report["physics"] = physics_json(facts);
    report["ignored_classes"] = facts.ignored_classes;
}

void add_finding_json(Json& json, const Finding& finding) {
    if (const auto* replay = finding.replay_as<Replay>()) json["replay"] = replay_json(*replay);
}

KindSet weigh(KindSet claims) {
    if (claims.has(Kind::solid) || claims.has(Kind::breakable)) claims = claims.with(Kind::solid).without(Kind::platform);
    return claims.has(Kind::hazard) || claims.has(Kind::exit) ? claims.without(Kind::solid) : claims;
}

} // namespace

ModeRow platformer_row() {
    return {.mode = Mode::platformer,
            .name = "platformer",
            .properties = {std::from_range, physics_properties | std::views::transform(&PhysicsProperty::name)},
            .weigh = weigh,
            .read_rules = [](const Map& map) { return read_level(map).transform([](Level level) { return std::any(std::move(level)); }); },
            .check = [](const Map& map, const Task& task) { return check(map, task); },
            .add_margin = add_margin,
            .fixes_for = platformer::fixes_for,
            .add_report_json = add_report_json,
            .add_finding_json = add_finding_json};
}

} // namespace gulch
