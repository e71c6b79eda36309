#pragma once

#include "core/level/fix.hpp"

#include <nlohmann/json_fwd.hpp>

#include <any>
#include <span>

namespace gulch {

// All that the library asks of a mode. A function that is called optional may be null.
struct ModeRow {
    Mode mode;
    std::string_view name;                    // As `gulch.mode` spells it.
    std::vector<std::string_view> properties; // The `gulch.*` properties that only this mode reads.

    // What is left of a cell's kinds where they disagree.
    KindSet (*weigh)(KindSet claims);
    // The map as the mode's step function takes it.
    Result<std::any> (*read_rules)(const Map&);

    Result<Report> (*check)(const Map&, const Task&);
    // Optional: adds by how much the player can weaken.
    void (*add_margin)(Report&, const Map&, const Task&);
    Result<std::vector<Fix>> (*fixes_for)(const Map&, const Report&, const Finding&, const Task&);
    // Optional: one fix for all findings, in place of one for each in turn.
    Result<Fix> (*fix_all)(const Map&, const Task&);

    void (*add_report_json)(nlohmann::ordered_json&, const Report&);
    void (*add_finding_json)(nlohmann::ordered_json&, const Finding&);
    // Optional: a finding's replay, for the terminal.
    std::string (*replay_text)(const Finding&);
};

std::span<const ModeRow> mode_table();

inline const ModeRow& row_of(Mode mode) {
    return mode_table()[std::to_underlying(mode)];
}

// Cells are [x, y] in JSON.
void to_json(nlohmann::ordered_json& json, Point cell);

} // namespace gulch
