#include "core/modes/platformer/proof/intervals.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace gulch::platformer {
namespace {

// Calls in(Interval) and out(Interval) for the pieces of the set inside and outside the mask, in order.
template <class In, class Out>
void split(IntervalSpan set, IntervalSpan mask, In in, Out out) {
    MaskCursor cursor(mask);
    for (Interval interval : set) {
        const int position = position_of(interval.begin);
        const Packed base = interval.begin - position;
        for (auto part = cursor.seek(position); part != mask.end() && base + part->begin < interval.end; ++part) {
            const Interval piece{std::max(interval.begin, base + part->begin),
                                 std::min(interval.end, base + part->end)};
            if (interval.begin < piece.begin) out(Interval{interval.begin, piece.begin});
            in(piece);
            interval.begin = piece.end;
        }
        if (interval.begin < interval.end) out(interval);
    }
}

bool touches(IntervalSpan set, IntervalSpan mask) {
    if (mask.empty()) return false;
    MaskCursor cursor(mask);
    return std::ranges::any_of(set, [&](Interval interval) {
        const auto part = cursor.seek(position_of(interval.begin));
        return part != mask.end() && part->begin < position_of(interval.end);
    });
}

} // namespace

Intervals normalised(std::vector<Interval> intervals) {
    std::ranges::sort(intervals, {}, &Interval::begin);
    Intervals set;
    for (const Interval interval : intervals)
        extend(set, interval);
    return set;
}

Intervals united(IntervalSpan a, IntervalSpan b, Packed a_offset, Packed b_offset) {
    Intervals set;
    append_united(set, a, b, a_offset, b_offset);
    return set;
}

void append_united(Intervals& set, IntervalSpan a, IntervalSpan b, Packed a_offset, Packed b_offset) {
    if (a.empty() && b.empty()) return;
    set.reserve(set.size() + a.size() + b.size());
    constexpr Packed none = std::numeric_limits<Packed>::max();
    const Packed first =
        std::min(a.empty() ? none : a.front().begin + a_offset, b.empty() ? none : b.front().begin + b_offset);
    Interval open{first, first};
    const auto put = [&](Interval interval) {
        if (interval.begin > open.end)
            set.push_back(std::exchange(open, interval));
        else
            open.end = std::max(open.end, interval.end);
    };
    auto left = a.begin();
    auto right = b.begin();
    while (left != a.end() && right != b.end()) {
        const Interval one = shifted(*left, a_offset);
        const Interval other = shifted(*right, b_offset);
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

void add(Intervals& set, Intervals more) {
    if (!more.empty()) set = set.empty() ? std::move(more) : united(set, more);
}

Intervals common(IntervalSpan a, IntervalSpan b) {
    Intervals set;
    for (auto left = a.begin(), right = b.begin(); left != a.end() && right != b.end();) {
        const Interval both{std::max(left->begin, right->begin), std::min(left->end, right->end)};
        if (both.begin < both.end) {
            if (set.empty()) set.reserve(std::min(a.size(), b.size()));
            set.push_back(both);
        }
        ++(left->end < right->end ? left : right);
    }
    return set;
}

Intervals without(IntervalSpan a, IntervalSpan b) {
    Intervals set;
    auto first = b.begin();
    for (Interval interval : a) {
        while (first != b.end() && first->end <= interval.begin)
            ++first;
        for (auto hole = first; hole != b.end() && hole->begin < interval.end; ++hole) {
            if (interval.begin < hole->begin) set.push_back({interval.begin, hole->begin});
            interval.begin = hole->end;
        }
        if (interval.begin < interval.end) set.push_back(interval);
    }
    return set;
}

bool overlap(IntervalSpan a, IntervalSpan b) {
    for (auto left = a.begin(), right = b.begin(); left != a.end() && right != b.end();) {
        if (std::max(left->begin, right->begin) < std::min(left->end, right->end)) return true;
        ++(left->end < right->end ? left : right);
    }
    return false;
}

bool covers(IntervalSpan set, IntervalSpan part) {
    auto around = set.begin();
    for (const Interval interval : part) {
        while (around != set.end() && around->end < interval.end)
            ++around;
        if (around == set.end() || around->begin > interval.begin) return false;
    }
    return true;
}

bool contains(IntervalSpan set, Packed state) {
    const auto interval = first_ending_after(set, state);
    return interval != set.end() && interval->begin <= state;
}

std::uint64_t size_of(IntervalSpan set) {
    std::uint64_t size = 0;
    for (const Interval interval : set)
        size += static_cast<std::uint64_t>(interval.end - interval.begin);
    return size;
}

IntervalSpan speeds(IntervalSpan set, int low, int high) {
    return {first_ending_after(set, pack(low, 0)), first_ending_after(set, pack(high + 1, 0))};
}

Intervals positions_of(IntervalSpan set) {
    Intervals mask;
    Intervals merged;
    for (auto interval = set.begin(); interval != set.end(); std::swap(mask, merged)) {
        const Packed base = pack(speed_of(interval->begin), 0);
        const auto first = interval;
        interval = std::find_if(interval, set.end(), [&](Interval later) { return later.begin >= base + one_speed; });
        merged.clear();
        append_united(merged, mask, {first, interval}, 0, -base);
    }
    return mask;
}

Intervals widened(IntervalSpan mask, int by) {
    Intervals wide;
    for (const Interval interval : mask)
        extend(wide, {std::max<Packed>(interval.begin - by, 0), interval.end + by});
    return wide;
}

IntervalSpan intervals_near(IntervalSpan mask, IntervalSpan set) {
    if (mask.size() <= 2) return mask;
    if (set.empty()) return {};
    int begin = max_positions;
    int end = 0;
    for (const Interval interval : set) {
        begin = std::min(begin, position_of(interval.begin));
        end = std::max(end, position_of(interval.end));
    }
    const auto first = first_ending_after(mask, begin);
    return {first, std::find_if(first, mask.end(), [&](Interval interval) { return interval.begin >= end; })};
}

Intervals inside(IntervalSpan set, IntervalSpan mask) {
    Intervals in;
    in.reserve(set.size());
    split(set, intervals_near(mask, set), [&](Interval interval) { in.push_back(interval); }, [](Interval) {});
    return in;
}

Intervals take_inside(Intervals& set, IntervalSpan mask) {
    mask = intervals_near(mask, set);
    if (!touches(set, mask)) return {};
    Intervals in;
    Intervals out;
    in.reserve(set.size());
    out.reserve(set.size());
    split(
        set, mask, [&](Interval interval) { in.push_back(interval); },
        [&](Interval interval) { out.push_back(interval); });
    set = std::move(out);
    return in;
}

} // namespace gulch::platformer
