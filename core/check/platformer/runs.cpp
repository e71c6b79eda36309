#include "core/check/platformer/runs.hpp"

#include <algorithm>
#include <utility>

namespace gulch::platformer {
namespace {

RunSpan::iterator first_ending_after(RunSpan set, Packed state) {
    return std::ranges::upper_bound(set, state, {}, &Run::end);
}

// Calls in(Run) and out(Run) for the pieces of the set inside and outside the mask, in order.
template <class In, class Out>
void split(RunSpan set, RunSpan mask, In in, Out out) {
    if (set.empty()) return;
    MaskCursor cursor(mask, position_of(set.front().begin));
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
    if (set.empty() || mask.empty()) return false;
    MaskCursor cursor(mask, position_of(set.front().begin));
    return std::ranges::any_of(set, [&](Run run) {
        const auto part = cursor.seek(position_of(run.begin));
        return part != mask.end() && part->begin < position_of(run.end);
    });
}

} // namespace

MaskCursor::MaskCursor(RunSpan mask, int position) : mask_(mask), at_(first_ending_after(mask, position)) {}

Runs normalised(std::vector<Run> runs) {
    std::ranges::sort(runs, {}, &Run::begin);
    Runs set;
    for (const Run run : runs)
        extend(set, run);
    return set;
}

Runs united(RunSpan a, RunSpan b, Packed a_offset, Packed b_offset) {
    Runs set(a.size() + b.size());
    if (set.empty()) return set;
    auto left = a.begin();
    auto right = b.begin();
    const auto take_earlier = [&] {
        const bool from_left =
            right == b.end() || (left != a.end() && left->begin + a_offset < right->begin + b_offset);
        const Packed offset = from_left ? a_offset : b_offset;
        const Run run = from_left ? *left++ : *right++;
        return Run{run.begin + offset, run.end + offset};
    };
    auto out = set.begin();
    Run open = take_earlier();
    for (std::size_t count = set.size() - 1; count > 0; --count) {
        const Run run = take_earlier();
        if (run.begin > open.end)
            *out++ = std::exchange(open, run);
        else
            open.end = std::max(open.end, run.end);
    }
    *out++ = open;
    set.erase(out, set.end());
    return set;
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
        merged.clear();
        auto known = mask.begin();
        for (; run != set.end() && run->begin < base + one_speed; ++run) {
            for (; known != mask.end() && known->begin < run->begin - base; ++known)
                extend(merged, *known);
            extend(merged, {run->begin - base, run->end - base});
        }
        for (; known != mask.end(); ++known)
            extend(merged, *known);
    }
    return mask;
}

Runs widened(RunSpan mask, int by) {
    Runs wide;
    for (const Run run : mask)
        extend(wide, {std::max<Packed>(run.begin - by, 0), run.end + by});
    return wide;
}

Runs inside(RunSpan set, RunSpan mask) {
    Runs in;
    in.reserve(set.size());
    split(set, mask, [&](Run run) { in.push_back(run); }, [](Run) {});
    return in;
}

Runs take_inside(Runs& set, RunSpan mask) {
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
