#pragma once

// How other panels start something in the play panel. Each brings it to the front.

#include "core/level/report.hpp"
#include "editor/ui/workbench.hpp"

#include <string>
#include <vector>

namespace gulch::ui {

// `title` says what is being watched: "The route to the exit".
void watch_replay(Workbench& workbench, Document& document, const canyon::Replay& replay, std::string title);
void watch_replay(Workbench& workbench, Document& document, const platformer::Replay& replay, std::string title);
// Does nothing for a finding without a replay.
void watch_finding(Workbench& workbench, Document& document, const Finding& finding);

// These hand the player the keyboard.
void play_from_region(Workbench& workbench, Document& document, int region);
void play_from_bands(Workbench& workbench, Document& document, std::vector<canyon::Band> bands);
void play_from_cell(Workbench& workbench, Document& document, Point cell);

} // namespace gulch::ui
