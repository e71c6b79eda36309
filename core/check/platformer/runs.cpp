#include "core/check/platformer/runs.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace gulch::platformer {
namespace {

// Calls in(Run) and out(Run) for the pieces of the set inside and outside the mask, in order.
template <class In, class Out>
void split(RunSpan set, RunSpan mask, In in, Out out) {
    MaskCursor cursor(mask);
    for (Run run : set) {
        const int position = position_of(run.begin);
        const Packed base = run.begin - position;
        for (auto part = cursor.seek(position); part != mask.end() && base + part->begin < run.end; ++part) {
            const Run piece{std::max(run.begin, base + part->begin), std::min(run.end, base + part->end)};
            if (run.begin < piece.begin) out(Run{run.begin, piece.begin});
            in(piece);
            run.begin = piece.end;
        }
        if (run.begin < run.end) out(run);
    }
}

bool touches(RunSpan set, RunSpan mask) {
    if (mask.empty()) return false;
    MaskCursor cursor(mask);
    return std::ranges::any_of(set, [&](Run run) {
        const auto part = cursor.seek(position_of(run.begin));
        return part != mask.end() && part->begin < position_of(run.end);
    });
}

} // namespace

Runs normalised(std::vector<Run> runs) {
    std::ranges::sort(runs, {}, &Run::begin);
    Runs set;
    for (const Run run : runs)
        extend(set, run);
    return set;
}

Runs united(RunSpan a, RunSpan b, Packed a_offset, Packed b_offset) {
    Runs set;
    append_united(set, a, b, a_offset, b_offset);
    return set;
}

void append_united(Runs& set, RunSpan a, RunSpan b, Packed a_offset, Packed b_offset) {
    if (a.empty() && b.empty()) return;
    set.reserve(set.size() + a.size() + b.size());
    constexpr Packed none = std::numeric_limits<Packed>::max();
    const Packed first =
        std::min(a.empty() ? none : a.front().begin + a_offset, b.empty() ? none : b.front().begin + b_offset);
    Run open{first, first};
    const auto put = [&](Run run) {
        if (run.begin > open.end)
            set.push_back(std::exchange(open, run));
        else
            open.end = std::max(open.end, run.end);
    };
    auto left = a.begin();
    auto right = b.begin();
    while (left != a.end() && right != b.end()) {
        const Run one = shifted(*left, a_offset);
        const Run other = shifted(*right, b_offset);
        if (one.end < other.begin) {
            put(one);
            ++left;
        } else if (other.end < one.begin) {
            put(other);
            ++right;
        } else { // By far the most common: neighbouring speeds are much alike.
            put({std::min(one.begin, other.begin), std::max(one.end, other.end)});
            ++left;
            ++right;
        }
    }
    for (; left != a.end(); ++left)
        put(shifted(*left, a_offset));
    for (; right != b.end(); ++right)
        put(shifted(*right, b_offset));
    set.push_back(open);
}

void add(Runs& set, Runs more) {
    if (!more.empty()) set = set.empty() ? std::move(more) : united(set, more);
}

Runs common(RunSpan a, RunSpan b) {
    Runs set;
    for (auto left = a.begin(), right = b.begin(); left != a.end() && right != b.end();) {
        const Run both{std::max(left->begin, right->begin), std::min(left->end, right->end)};
        if (both.begin < both.end) {
            if (set.empty()) set.reserve(std::min(a.size(), b.size()));
            set.push_back(both);
        }
        ++(left->end < right->end ? left : right);
    }
    return set;
}

Runs without(RunSpan a, RunSpan b) {
    Runs set;
    auto first = b.begin();
    for (Run run : a) {
        while (first != b.end() && first->end <= run.begin)
            ++first;
        for (auto hole = first; hole != b.end() && hole->begin < run.end; ++hole) {
            if (run.begin < hole->begin) set.push_back({run.begin, hole->begin});
            run.begin = hole->end;
        }
        if (run.begin < run.end) set.push_back(run);
    }
    return set;
}

bool overlap(RunSpan a, RunSpan b) {
    for (auto left = a.begin(), right = b.begin(); left != a.end() && right != b.end();) {
        if (std::max(left->begin, right->begin) < std::min(left->end, right->end)) return true;
        ++(left->end < right->end ? left : right);
    }
    return false;
}

bool covers(RunSpan set, RunSpan part) {
    auto around = set.begin();
    for (const Run run : part) {
        while (around != set.end() && around->end < run.end)
            ++around;
        if (around == set.end() || around->begin > run.begin) return false;
    }
    return true;
}

bool contains(RunSpan set, Packed state) {
    const auto run = first_ending_after(set, state);
    return run != set.end() && run->begin <= state;
}

std::uint64_t size_of(RunSpan set) {
    std::uint64_t size = 0;
    for (const Run run : set)
        size += static_cast<std::uint64_t>(run.end - run.begin);
    return size;
}

RunSpan speeds(RunSpan set, int low, int high) {
    return {first_ending_after(set, pack(low, 0)), first_ending_after(set, pack(high + 1, 0))};
}

Runs positions_of(RunSpan set) {
    Runs mask;
    Runs merged;
    for (auto run = set.begin(); run != set.end(); std::swap(mask, merged)) {
        const Packed base = pack(speed_of(run->begin), 0);
        const auto first = run;
        run = std::find_if(run, set.end(), [&](Run later) { return later.begin >= base + one_speed; });
        merged.clear();
        append_united(merged, mask, {first, run}, 0, -base);
    }
    return mask;
}

Runs widened(RunSpan mask, int by) {
    Runs wide;
    for (const Run run : mask)
        extend(wide, {std::max<Packed>(run.begin - by, 0), run.end + by});
    return wide;
}

RunSpan runs_near(RunSpan mask, RunSpan set) {
    if (mask.size() <= 2) return mask;
    if (set.empty()) return {};
    int begin = max_positions;
    int end = 0;
    for (const Run run : set) {
        begin = std::min(begin, position_of(run.begin));
        end = std::max(end, position_of(run.end));
    }
    const auto first = first_ending_after(mask, begin);
    return {first, std::find_if(first, mask.end(), [&](Run run) { return run.begin >= end; })};
}

Runs inside(RunSpan set, RunSpan mask) {
    Runs in;
    in.reserve(set.size());
    split(set, runs_near(mask, set), [&](Run run) { in.push_back(run); }, [](Run) {});
    return in;
}

Runs take_inside(Runs& set, RunSpan mask) {
    mask = runs_near(mask, set);
    if (!touches(set, mask)) return {};
    Runs in;
    Runs out;
    in.reserve(set.size());
    out.reserve(set.size());
    split(set, mask, [&](Run run) { in.push_back(run); }, [&](Run run) { out.push_back(run); });
    set = std::move(out);
    return in;
}

} // namespace gulch::platformer
