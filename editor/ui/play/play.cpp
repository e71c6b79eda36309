#include "editor/ui/play/play.hpp"

#include "core/base/text.hpp"
#include "editor/ui/play/session.hpp"
#include "playtest/canyon/game.hpp"

#include <utility>

namespace gulch::ui {

void watch_replay(Workbench& workbench, Document& document, const canyon::Replay& replay, std::string title) {
    watch(workbench, document, play::recording_of(replay), std::move(title));
}

void watch_replay(Workbench& workbench, Document& document, const platformer::Replay& replay, std::string title) {
    watch(workbench, document, play::recording_of(replay), std::move(title));
}

void watch_finding(Workbench& workbench, Document& document, const Finding& finding) {
    const std::string title = finding.kind == FindingKind::no_route    ? "As close as a player gets"
                              : finding.kind == FindingKind::no_return ? "The way past the point of no return"
                                                                       : "The way into the trap";
    if (const auto* replay = std::get_if<canyon::Replay>(&finding.replay))
        watch_replay(workbench, document, *replay, title);
    if (const auto* replay = std::get_if<platformer::Replay>(&finding.replay))
        watch_replay(workbench, document, *replay, title);
}

void play_from_region(Workbench& workbench, Document& document, int region) {
    play_with(workbench, document, formatted("From region {}", region),
              [region](const play::Playable& playable, const play::Setup& setup) -> Result<play::Setup> {
                  const canyon::Pool* pool = playable.pool();
                  if (!pool || std::cmp_greater_equal(region, pool->regions.size()))
                      return fail(formatted("there is no region {}", region));
                  return play::from_region(setup, *pool, region);
              });
}

void play_from_bands(Workbench& workbench, Document& document, std::vector<canyon::Band> bands) {
    play_with(workbench, document, "From the chosen regions",
              [bands = std::move(bands)](const play::Playable&, play::Setup setup) {
                  setup.bands = bands;
                  return setup;
              });
}

void play_from_cell(Workbench& workbench, Document& document, Point cell) {
    play_with(workbench, document, formatted("From cell {}, {}", cell.x, cell.y),
              [cell](const play::Playable&, const play::Setup&) { return play::Setup{.start = cell}; });
}

} // namespace gulch::ui
