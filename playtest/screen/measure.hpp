#pragma once

#include "core/base/task.hpp"
#include "core/render/tile_renderer.hpp"
#include "playtest/recording.hpp"

#include <array>
#include <span>

namespace gulch::play {

inline constexpr double frame_budget_us = 1e6 / ticks_per_second;
inline constexpr int max_compared_ticks = 60 * ticks_per_second;

struct Timing {
    double mean_us = 0;
    double p99_us = 0;
};

// Means over some frames.
struct FrameSummary {
    int frames = 0;
    double tiles_drawn = 0;
    double tiles_visible = 0;
    double reused_share = 0;
    Timing tiles;
    Timing frame;

    double budget_share() const { return frame.mean_us / frame_budget_us; }
};
FrameSummary summarise(std::span<const FrameStats> frames);

struct Comparison {
    std::array<FrameSummary, all_strategies.size()> summaries; // In the order of all_strategies.
    bool same_pixels = false;                                  // In every frame.
};
// Draws a frame for each tick of the recording, up to max_compared_ticks, with each strategy in turn.
Result<Comparison> compare_strategies(const SharedPlayable& playable, const Recording& recording,
                                      const Task& task = {});

} // namespace gulch::play
