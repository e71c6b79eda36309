// The whole platformer proof beside just the forward pass of a search state by state. The proof gives the verdict,
// findings, footholds and route. `gulch check` and the editor also take the state count, so it is timed both ways.
//
//     platformer_bench [--no-baseline] [MAP...]
//
// With no map it takes the samples, the mine at ten times its width, the tower at ten times its height, and the real
// level if GULCH_TEST_DATA is set. The baseline leaves out levels of more than 500 million states.

#include "core/base/text.hpp"
#include "core/formats/format.hpp"
#include "core/modes/platformer/proof/proof.hpp"
#include "tests/bench/timing.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace {

using namespace gulch;
using namespace gulch::platformer;

// Breadth first, with a bit for each state, and all that depends only on the height or the position in tables.
class Baseline {
public:
    explicit Baseline(const Level& level) : level_(&level), top_(level.physics.max_speed / level.physics.acceleration) {
        const State start = start_state(level);
        const int half = level.physics.half_width();
        const int stride = level.physics.acceleration;
        const int before = static_cast<int>((start.x - half - level.left_of(level.bounds.x)) / stride);
        for (Units x = start.x - Units{before} * stride; x + half <= level.left_of(level.bounds.right()); x += stride)
            columns_.push_back({level.column_of(x - half), level.column_of(x), level.column_of(x + half - 1)});
        visit(height_at(start.y, 0, false), 0, before);
    }

    // Returns the number of states that it went through.
    std::uint64_t run() {
        std::uint64_t count = 0;
        while (!next_.empty()) {
            std::swap(front_, next_);
            next_.clear();
            for (const Node node : front_)
                expand(*node.height, node.speed, node.position);
            count += front_.size();
        }
        return count;
    }

private:
    enum Flag : std::uint8_t { wall = 1, ends_run = 2 };
    struct Height;
    struct Fall {
        Height* free = nullptr;
        Height* stopped = nullptr;
        const std::uint8_t* stops = nullptr; // By position. Null if no new row is entered.
    };
    struct Height {
        Units y;
        int vy;
        bool landed;
        const std::uint8_t* flags; // By position.
        std::array<Fall, 2> falls; // Without and with a jump.
        std::vector<std::uint64_t> seen;
    };
    struct Node {
        Height* height;
        int speed;
        int position;
    };
    struct Columns {
        int left;
        int middle;
        int right;
    };

    template <class Flags>
    const std::uint8_t* table(std::tuple<int, int, int> key, Flags flags_of) {
        std::vector<std::uint8_t>& flags = tables_[key];
        if (flags.empty())
            for (const Columns columns : columns_)
                flags.push_back(flags_of(columns));
        return flags.data();
    }

    Cell all_in(Columns columns, int top, int bottom) const {
        Cell all;
        for (int y = top; y <= bottom; ++y)
            for (int x = columns.left; x <= columns.right; ++x) {
                const Cell cell = level_->at({x, y});
                all = {all.solid || cell.solid, all.platform || cell.platform, all.hazard || cell.hazard};
            }
        return all;
    }

    int head_row(Units y) const { return level_->row_of(y - level_->physics.body_height + 1); }

    Height* height_at(Units y, int vy, bool landed) {
        const int head = head_row(y);
        const int feet = level_->row_of(y);
        const std::uint8_t* flags = table({0, head, feet}, [&](Columns columns) {
            const Cell all = all_in(columns, head, feet);
            const bool ends = all.hazard || feet >= level_->bounds.bottom() || level_->at({columns.middle, feet}).exit;
            return (all.solid ? wall : 0) | (ends ? ends_run : 0);
        });
        return &heights_.try_emplace({y, vy, landed}, y, vy, landed, flags).first->second;
    }

    Fall fall_from(const Height& from, bool jump) {
        const Physics& physics = level_->physics;
        const int vy = std::min((jump ? -physics.jump_speed : from.vy) + physics.gravity, physics.max_fall_speed);
        const Units y = from.y + vy;
        Fall fall{height_at(y, vy, false)};
        if (const int feet = level_->row_of(y); feet > level_->row_of(from.y)) {
            fall.stopped = height_at(level_->top_of(feet) - 1, 0, true);
            fall.stops = table({1, feet, feet}, [&](Columns at) { return all_in(at, feet, feet).holds_feet(); });
        } else if (const int head = head_row(y); head < head_row(from.y)) {
            fall.stopped = height_at(level_->top_of(head + 1) + physics.body_height - 1, 0, false);
            fall.stops = table({2, head, head}, [&](Columns at) { return all_in(at, head, head).solid; });
        }
        return fall;
    }

    void visit(Height* height, int speed, int position) {
        if (height->seen.empty()) height->seen.resize(columns_.size() * (2 * top_ + 1) / 64 + 1);
        const std::size_t bit = static_cast<std::size_t>(position) * (2 * top_ + 1) + (speed + top_);
        std::uint64_t& word = height->seen[bit / 64];
        if (word >> bit % 64 & 1) return;
        word |= std::uint64_t{1} << bit % 64;
        next_.push_back({height, speed, position});
    }

    void move(Height& height, int speed, int from) {
        const auto blocked = [&](int at) { return at < 0 || at >= std::ssize(columns_) || (height.flags[at] & wall); };
        int position = from + speed;
        if (blocked(position)) {
            const int way = speed > 0 ? 1 : -1;
            for (position = from; !blocked(position + way);)
                position += way;
            speed = 0;
        }
        for (int jump = 0; jump <= static_cast<int>(height.landed); ++jump) {
            Fall& fall = height.falls[jump];
            if (!fall.free) fall = fall_from(height, jump);
            Height* next = fall.stops && fall.stops[position] ? fall.stopped : fall.free;
            if (!(next->flags[position] & ends_run)) visit(next, speed, position);
        }
    }

    void expand(Height& height, int speed, int position) {
        const int loss = std::min(level_->physics.friction, std::abs(speed));
        move(height, std::min(speed + 1, top_), position);
        move(height, std::max(speed - 1, -top_), position);
        if (loss != 1) move(height, speed > 0 ? speed - loss : speed + loss, position);
    }

    const Level* level_;
    int top_;
    std::vector<Columns> columns_;
    std::map<std::tuple<int, int, int>, std::vector<std::uint8_t>> tables_;
    std::map<std::tuple<Units, int, bool>, Height> heights_;
    std::vector<Node> front_;
    std::vector<Node> next_;
};

bool is_near_seam(int at, int period, int copies) {
    constexpr int reach = 6;
    return at >= reach && at < period * copies - reach && (at + reach) % period < 2 * reach;
}

// Copies of a level side by side or one above the other, with the first one's start and the last one's exits.
// A ladder of platforms leads from each into the next.
Level repeated(const Level& level, Size times) {
    Level big = level;
    const Size size = level.bounds.size();
    big.bounds = {0, 0, size.width * times.width, size.height * times.height};
    big.start = level.start + Point{0, size.height * (times.height - 1)};
    big.cells.clear();
    big.exits.clear();
    for (int y = 0; y < big.bounds.height; ++y)
        for (int x = 0; x < big.bounds.width; ++x) {
            Cell cell = level.at({x % size.width, y % size.height});
            cell.exit = cell.exit && x / size.width == times.width - 1 && y < size.height;
            const bool is_rung = (y + big.start.y) % 2 == 1;
            if (is_near_seam(x, size.width, times.width) && y > 0 && y + 1 < size.height)
                cell = {.platform = is_rung && x % size.width > size.width / 2};
            if (is_near_seam(y, size.height, times.height)) cell = {.platform = is_rung};
            big.cells.push_back(cell);
            if (cell.exit) big.exits.push_back({x, y});
        }
    big.prepare();
    return big;
}

// Each side gets the best of as many runs.
constexpr int runs = 3;

template <class Work>
double seconds_of(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Case {
    std::string name;
    Level level;
    double seconds = std::numeric_limits<double>::infinity();
    double seconds_with_census = seconds;
    std::uint64_t states = 0;
};

Case load(const Path& file) {
    const Result<Level> level = load_map(file).and_then([](const LoadedMap& loaded) { return read_level(loaded.map); });
    if (level) return {file.filename().string(), *level};
    std::fprintf(stderr, "%s\n", describe(level.error()).c_str());
    std::exit(2);
}

std::vector<Case> default_cases() {
    const char* source = std::getenv("GULCH_SOURCE");
    const Path samples = Path(source ? source : ".") / "samples/platformer";
    std::vector<Case> cases;
    if (const char* data = std::getenv("GULCH_TEST_DATA"))
        cases.push_back(load(Path(data) / "levels/super-sam-world/level.tmx"));
    const Case mine = load(samples / "mine.tmx");
    const Case tower = load(samples / "tower.tmx");
    cases.append_range(std::array{load(samples / "pit.tmx"), mine, tower});
    cases.push_back({"mine, 10x as wide", repeated(mine.level, {10, 1})});
    cases.push_back({"tower, 10x as tall", repeated(tower.level, {1, 10})});
    return cases;
}

void time_proof(Case& timed) {
    Proof proof;
    for (int round = 0; round < runs; ++round) {
        timed.seconds = std::min(timed.seconds, seconds_of([&] { proof = prove(timed.level, {}, {}, Extras::none); }));
        timed.seconds_with_census =
            std::min(timed.seconds_with_census, seconds_of([&] { proof = prove(timed.level); }));
    }
    timed.states = proof.facts.states;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf(
        "%-20s proof %8.1f ms (%.1f with the state count)  %14s states  route of %4zu key runs  %zu dead ends  peak "
        "so far %ld MB\n",
        timed.name.c_str(), timed.seconds * 1000, timed.seconds_with_census * 1000, with_commas(timed.states).c_str(),
        proof.facts.route.size(), proof.traps.size() + proof.no_return.size(), usage.ru_maxrss / 1024);
}

// False if it counts other states than the proof.
bool time_baseline(const Case& timed) {
    std::uint64_t states = 0;
    double seconds = std::numeric_limits<double>::infinity();
    for (int round = 0; round < runs; ++round)
        seconds = std::min(seconds, seconds_of([&] { states = Baseline(timed.level).run(); }));
    std::printf("%-20s baseline %5.2f s  %5.0fx (%.0fx with the state count)\n", timed.name.c_str(), seconds,
                seconds / timed.seconds, seconds / timed.seconds_with_census);
    return states == timed.states;
}

} // namespace

int main(int argc, char** argv) {
    print_threads();
    std::uint64_t most_for_baseline = 500'000'000;
    std::vector<Case> cases;
    for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
        if (argument == "--no-baseline")
            most_for_baseline = 0;
        else
            cases.push_back(load(argument));
    }
    if (cases.empty()) cases = default_cases();
    // All proofs come first, so that the peak of memory is theirs.
    for (Case& timed : cases)
        time_proof(timed);
    for (const Case& timed : cases)
        if (timed.states <= most_for_baseline && !time_baseline(timed)) {
            std::fprintf(stderr, "the baseline and the proof count different states\n");
            return 1;
        }
}
