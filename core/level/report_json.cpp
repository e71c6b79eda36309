#include "core/modes/platformer/proof/json.hpp"
#include "core/level/check.hpp"

#include <nlohmann/json.hpp>

namespace gulch {
namespace {

using Json = nlohmann::ordered_json;

Json cell_json(Point cell) {
    return Json::array({cell.x, cell.y});
}

Json count_json(std::optional<std::uint64_t> count) {
    return count ? Json(*count) : Json(nullptr);
}

void add_fields(Json& json, const canyon::Facts& facts) {
    json["bands"] = count_json(facts.bands);
    json["bands_with_trap"] = count_json(facts.bands_with_trap);
    json["bands_with_ammo_trap"] = count_json(facts.bands_with_ammo_trap);
}

Json finding_json(const Finding& finding, Mode mode) {
    Json json;
    json["kind"] = name_of(finding.kind);
    json["severity"] = name_of(finding.severity);
    if (mode == Mode::canyon) json["seam"] = finding.seam;
    json["cells"] = Json::array();
    for (const Point cell : finding.cells)
        json["cells"].push_back(cell_json(cell));
    if (const auto* replay = std::get_if<canyon::Replay>(&finding.replay)) {
        json["replay"]["bands"] = replay->bands;
        json["replay"]["moves"] = replay->moves;
    }
    if (const auto* replay = std::get_if<platformer::Replay>(&finding.replay))
        json["replay"] = platformer::replay_json(*replay);
    if (finding.chance) json["chance"] = *finding.chance;
    if (finding.line > 0) json["line"] = finding.line;
    json["message"] = finding.message;
    return json;
}

Json assumptions_json(const Assumptions& assumptions) {
    Json json;
    for (const KindCount& count : assumptions.counts)
        json["cells"][name_of(count.kind)] = count.cells;
    json["tiles_without_kind"] = Json::array();
    for (const TileWithoutKind& tile : assumptions.tiles_without_kind)
        json["tiles_without_kind"].push_back(
            {{"gid", tile.gid.bits}, {"name", tile.name}, {"uses", tile.uses}, {"cell", cell_json(tile.first_cell)}});
    json["assumptions"] = assumptions.sentences;
    return json;
}

// Names in a map need not be valid UTF-8.
std::string line_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace

std::string to_json(const Report& report, const Path& file) {
    Json json;
    json["map"] = to_utf8(file);
    json["mode"] = name_of(report.mode());
    json["verdict"] = name_of(report.verdict());
    json["summary"] = report.summary;
    std::visit([&](const auto& facts) { add_fields(json, facts); }, report.facts);
    json["findings"] = Json::array();
    for (const Finding& finding : report.findings)
        json["findings"].push_back(finding_json(finding, report.mode()));
    if (report.cut || (!report.finished && !report.findings.empty())) json["cut"] = true;
    json["basis"] = assumptions_json(report.assumptions);
    return line_of(json);
}

std::string to_json(const Error& error, const Path& file) {
    return line_of({{"map", to_utf8(file)}, {"error", describe(error)}});
}

} // namespace gulch
