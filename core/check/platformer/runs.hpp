#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Sets of horizontal states. A state is a speed and a position, both in steps of the acceleration, packed into one
// number that sorts by speed and then by position. So a set is one sorted list of runs, and a set of positions alone,
// a mask, is a set whose speed is 0.
namespace gulch::platformer {

using Packed = std::int64_t;
inline constexpr Packed one_speed = Packed{1} << 32;
inline constexpr int max_positions = 1 << 30;

constexpr Packed pack(int speed, int position) {
    return speed * one_speed + position;
}
constexpr int speed_of(Packed state) {
    return static_cast<int>(state >> 32);
}
constexpr int position_of(Packed state) {
    return static_cast<int>(state & (one_speed - 1));
}

// From `begin` up to but not including `end`, all at one speed.
struct Run {
    Packed begin;
    Packed end;

    friend bool operator==(Run, Run) = default;
};
constexpr Run shifted(Run run, Packed offset) {
    return {run.begin + offset, run.end + offset};
}
// Sorted. No two overlap or touch.
using Runs = std::vector<Run>;
using RunSpan = std::span<const Run>;

// Adds a run that begins no earlier than the last one.
inline void extend(Runs& runs, Run run) {
    if (runs.empty() || run.begin > runs.back().end)
        runs.push_back(run);
    else if (run.end > runs.back().end)
        runs.back().end = run.end;
}

// Runs in any order, which may overlap, as a set.
Runs normalised(std::vector<Run> runs);
// Each side may be moved by an offset first.
Runs united(RunSpan a, RunSpan b, Packed a_offset = 0, Packed b_offset = 0);
// The same, written after the set's last run, which it must not touch.
void append_united(Runs& set, RunSpan a, RunSpan b, Packed a_offset = 0, Packed b_offset = 0);
void add(Runs& set, Runs more);
Runs common(RunSpan a, RunSpan b);
Runs without(RunSpan a, RunSpan b);
bool overlap(RunSpan a, RunSpan b);
bool covers(RunSpan set, RunSpan part);
bool contains(RunSpan set, Packed state);
std::uint64_t size_of(RunSpan set);

// The first run that ends after the state. Halves without a branch, since none could be predicted.
inline RunSpan::iterator first_ending_after(RunSpan set, Packed state) {
    if (set.empty()) return set.end();
    auto low = set.begin();
    for (auto count = std::ssize(set); count > 1; count -= count / 2)
        low += low[count / 2 - 1].end <= state ? count / 2 : 0;
    return low + (low->end <= state ? 1 : 0);
}
// The part whose speed is from `low` to `high`.
RunSpan speeds(RunSpan set, int low, int high);
// The mask of the positions that a set has at any speed.
Runs positions_of(RunSpan set);
// The mask with `by` more positions on both sides of each run.
Runs widened(RunSpan mask, int by);
// The states whose position is in the mask.
Runs inside(RunSpan set, RunSpan mask);
// The same, and takes them out of the set.
Runs take_inside(Runs& set, RunSpan mask);

// A stretch of the mask with every run that the set's positions could be in, and few others.
RunSpan runs_near(RunSpan mask, RunSpan set);

// Finds runs of a mask by position, quickly for positions that rise, as those of one speed do.
class MaskCursor {
public:
    explicit MaskCursor(RunSpan mask) : mask_(mask), at_(mask.begin()) {}

    // The first run that ends after the position, or the end of the mask.
    RunSpan::iterator seek(int position) {
        if (at_ != mask_.begin() && (at_ - 1)->end > position) at_ = mask_.begin();
        while (at_ != mask_.end() && at_->end <= position)
            ++at_;
        return at_;
    }

private:
    RunSpan mask_;
    RunSpan::iterator at_;
};

} // namespace gulch::platformer
