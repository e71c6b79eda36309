#include "playtest/screen/measure.hpp"

#include "playtest/screen/screen.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <string_view>
#include <vector>

namespace gulch::play {
namespace {

template <class Field>
double mean_of(std::span<const FrameStats> frames, Field field) {
    const double sum = std::transform_reduce(frames.begin(), frames.end(), 0.0, std::plus{}, std::mem_fn(field));
    return sum / static_cast<double>(frames.size());
}

Timing timing_of(std::span<const FrameStats> frames, double FrameStats::* field) {
    std::vector<double> times(frames.size());
    std::ranges::transform(frames, times.begin(), field);
    const auto rank = times.begin() + ceil_div(std::ssize(times) * 99, std::ptrdiff_t{100}) - 1;
    std::ranges::nth_element(times, rank);
    return {mean_of(frames, field), *rank};
}

std::size_t hash_of(const Image& image) {
    const auto bytes = std::as_bytes(image.pixels());
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

} // namespace

FrameSummary summarise(std::span<const FrameStats> frames) {
    if (frames.empty()) return {};
    return {.frames = static_cast<int>(frames.size()),
            .tiles_drawn = mean_of(frames, &FrameStats::tiles_drawn),
            .tiles_visible = mean_of(frames, &FrameStats::tiles_visible),
            .reused_share = mean_of(frames, &FrameStats::reused_share),
            .tiles = timing_of(frames, &FrameStats::tiles_us),
            .frame = timing_of(frames, &FrameStats::frame_us)};
}

Result<Comparison> compare_strategies(const SharedPlayable& playable, const Recording& recording, const Task& task) {
    if (recording.keys.empty()) return fail("there is nothing to compare yet: play a little, or open a replay");
    const auto keys = std::span(recording.keys).first(std::min<std::size_t>(recording.keys.size(), max_compared_ticks));
    Comparison comparison;
    std::array<std::vector<std::size_t>, all_strategies.size()> pictures;
    for (std::size_t index = 0; index < all_strategies.size(); ++index) {
        GULCH_LET(game, start_of(recording, playable));
        Screen screen(all_strategies[index]);
        screen.draw(game); // The first frame decodes images and fills the buffer, whatever the strategy.
        std::vector<FrameStats> frames;
        for (const Keys tick_keys : keys) {
            if (task.should_stop()) return fail("the comparison was stopped");
            task.report(static_cast<double>(index * keys.size() + frames.size()) /
                        static_cast<double>(all_strategies.size() * keys.size()));
            game.advance(tick_keys);
            screen.draw(game);
            frames.push_back(screen.stats());
            pictures[index].push_back(hash_of(screen.frame()));
        }
        comparison.summaries[index] = summarise(frames);
    }
    comparison.same_pixels = std::ranges::count(pictures, pictures.front()) == std::ssize(pictures);
    return comparison;
}

} // namespace gulch::play
