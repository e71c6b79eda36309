#include "core/modes/platformer/proof/json.hpp"

#include "core/modes/platformer/rules/designer_units.hpp"

#include <nlohmann/json.hpp>

#include <utility>

namespace gulch::platformer {
namespace {

using Json = nlohmann::ordered_json;

double pixels(Units units) {
    return static_cast<double>(units) / units_per_pixel;
}

Json cell_json(Point cell) {
    return Json::array({cell.x, cell.y});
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
            {"exit", cell_json(closest.exit)},
            {"gap", Json::array({pixels(closest.gap.x), pixels(closest.gap.y)})}};
}

Json slack_json(const Slack& slack) {
    Json json = {{"now", pixels(slack.now)}, {"weakest", pixels(slack.weakest)}, {"first_failure", nullptr}};
    if (slack.first_failure)
        json["first_failure"] = {{"from", cell_json(slack.first_failure->from)},
                                 {"to", cell_json(slack.first_failure->to)},
                                 {"kind", slack.opens_trap ? "trap" : "no-route"}};
    return json;
}

} // namespace

Json replay_json(const Replay& replay) {
    Json json = Json::array();
    for (const KeyRun& run : replay)
        json.push_back(Json::array({keys_text(run.input), run.ticks}));
    return json;
}

void add_fields(Json& report, const Facts& facts) {
    report["exit_reachable"] = facts.exit_reachable ? Json(*facts.exit_reachable) : Json();
    report["route"] = facts.route.empty() ? Json() : replay_json(facts.route);
    Json footholds = Json::array();
    for (const Point cell : facts.footholds)
        footholds.push_back(cell_json(cell));
    report["footholds"] = std::move(footholds);
    if (facts.closest) report["closest"] = closest_json(*facts.closest);
    if (facts.margin)
        report["margin"] = {{"jump_speed", slack_json(facts.margin->jump)},
                            {"max_speed", slack_json(facts.margin->run)}};
    report["states"] = facts.states > 0 ? Json(facts.states) : Json();
    report["landed_states"] = facts.states > 0 ? Json(facts.landed_states) : Json();
    report["physics"] = physics_json(facts);
    report["ignored_classes"] = facts.ignored_classes;
}

} // namespace gulch::platformer
