#include "core/modes/platformer/proof/bound.hpp"

#include "core/modes/platformer/proof/heights.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <queue>
#include <ranges>
#include <set>
#include <unordered_map>

namespace gulch::platformer {
namespace {

constexpr std::size_t moves_for_a_bound = 4'000'000;
constexpr std::size_t moves_for_a_strip = 5'000;

// All of a state in the air but x and the speed across. In this order, a tick nearly always leads to a greater one.
struct Flying {
    int air_jumps_used = 0;
    int vy = 0;
    Heights y;
    int coyote = 0;
    int pushed = 0; // Which tick of a wall's push comes next, from 1 up, or from -1 down for a push to the left.

    friend auto operator<=>(const Flying&, const Flying&) = default;
};

// Where some states are after the move up or down.
struct Moved {
    Heights y;
    bool on_platform = false; // Its lowest height is that of a floor which the body could pass.

    friend bool operator==(Moved, Moved) = default;
};

struct FlyingHash {
    std::size_t operator()(const Flying& key) const {
        const std::uint64_t small = ((key.vy * 16LL + key.air_jumps_used) * 128 + key.coyote) * 512 + key.pushed;
        return (small * 0x9E3779B97F4A7C15ULL + key.y.low) * 0xBF58476D1CE4E5B9ULL + key.y.high;
    }
};

// For each tick from a wall jump on, the least speed away from the wall, for as long as that limits the player.
std::vector<int> speeds_after_push(const Physics& physics) {
    constexpr std::size_t longest_push = 200;
    std::vector<int> speeds;
    for (int speed = physics.wall_push(); speed > -physics.max_speed && speeds.size() < longest_push;) {
        speeds.push_back(speed);
        speed = std::min(speed - physics.acceleration_if(false), std::max(speed - physics.braking_if(false), 0));
    }
    return speeds;
}

class Flood {
public:
    Flood(const RestPlaces& places, const BoundQuestion& question, Budget& budget)
        : places_(places), level_(places.level()), physics_(level_.physics), terrain_(*level_.terrain),
          question_(question), budget_(budget),
          speed_(std::max(physics_.max_speed, physics_.has_wall_jump() ? physics_.wall_push() : 0)),
          buckets_in_a_fall_(ceil_div<Units>(physics_.max_fall_speed, question.bucket)), skipped_(places.size()),
          reached_(places.size()), ridden_(level_.movers.size()) {
        result_.floors.resize(terrain_.floor_count());
        for (RestId id = 0; id < places.size(); ++id) {
            if (places[id].type == RestPlace::Type::bounce)
                bounces_.emplace(&terrain_.at(places[id].samples.front().x), id);
            if (places[id].mover) seats_.emplace(places[id].mover, id);
        }
    }

    Bound run() && {
        begin();
        while (result_.is_complete && (!todo_.empty() || !in_air_.empty())) {
            // All that leaves the ground goes first, so that flights from many places are flown as one.
            while (result_.is_complete && !todo_.empty())
                for (const auto& work : std::exchange(todo_, {}))
                    work();
            while (result_.is_complete && !in_air_.empty()) {
                const auto [flying, sets] = in_air_.top();
                in_air_.pop();
                for (const Interval xs : std::exchange(sets->waiting, {}))
                    if (flying.pushed == 0 || !is_flown_freely(flying, xs)) choose(flying, xs);
            }
        }
        if (question_.shades) shade();
        for (const auto& [where, heights] : beside_doors_)
            for (const auto [door, strip] = where; const Interval y : heights)
                result_.beside_doors[door].push_back(UnitRect::from_edges(strip->left, y.begin, strip->right, y.end));
        return std::move(result_);
    }

private:
    struct Sets {
        int air_jumps_used = 0;
        Intervals seen;
        Intervals waiting;
        std::unique_ptr<Sets> with_fewer_jumps;

        bool has_seen(Interval xs) const {
            const IntervalSpan all = seen;
            const auto near = first_ending_after(all, xs.begin);
            return near != all.end() && near->begin <= xs.begin && xs.end <= near->end;
        }
    };

    std::span<const Strip> strips_of(Interval xs) const {
        const Units first = std::max(xs.begin, terrain_.strips().front().left);
        const Units last = std::min(xs.end, terrain_.strips().back().right) - 1;
        return first <= last ? std::span(&terrain_.at(first), &terrain_.at(last) + 1) : std::span<const Strip>();
    }
    static Interval part_in(const Strip& strip, Interval xs) {
        return {std::max(xs.begin, strip.left), std::min(xs.end, strip.right)};
    }

    // A warp that the player is in from the beginning is not set off until it has been left.
    void begin_in(const Strip& strip, Heights y) {
        for (const Span& span : strip.sensors)
            if (span.top <= y.high && y.low < span.bottom) begun_in_.insert(level_.sensors[span.sensor].thing);
        sense(strip, y);
    }

    void begin() {
        for (const UnitRect feet : question_.seeds) {
            const Heights y{feet.y, feet.bottom() - 1};
            for (const Strip& strip : strips_of({feet.x, feet.right()})) {
                begin_in(strip, y);
                touch_ladders(strip, y);
            }
            launch({0, 0, y}, {feet.x, feet.right()});
        }
        if (!question_.seeds.empty()) return;
        const RestPlace& place = places_[question_.from];
        const State& first = place.samples.front();
        reached_[question_.from] = true;
        result_.places.push_back(question_.from);
        begin_in(terrain_.at(first.x), {first.y, first.y});
        if (place.mover) return ride(static_cast<int>(place.mover - level_.movers.data()));
        const Strip& strip = terrain_.at(first.x);
        if (first.landed) return land(strip, *strip.floor_at(first.y));
        touch_ladders(strip, {first.y, first.y});
        choose({.vy = first.vy, .y = {first.y, first.y}}, {first.x, first.x + 1});
    }

    void tell(std::optional<RestId> place) {
        if (place && std::exchange(reached_[*place], true)) return;
        if (place) result_.places.push_back(*place);
        const auto next = question_.on_reaching ? question_.on_reaching(result_, place) : BoundQuestion::Next::go_on;
        if (next == BoundQuestion::Next::stop) result_.is_complete = false;
        if (next == BoundQuestion::Next::skip_this_place) skipped_[*place] = true;
    }

    // The buckets of each vertical speed lie so that a tick takes one exactly onto the next: rounding happens only
    // where a flight begins or changes, and does not grow with its length.
    Heights bucket_of(int vy, Units y) const {
        if (const Units fall = physics_.max_fall_speed; vy == fall) {
            const Units index = floor_div(y * buckets_in_a_fall_, fall);
            return {ceil_div(index * fall, buckets_in_a_fall_), ceil_div((index + 1) * fall, buckets_in_a_fall_) - 1};
        }
        const Units gravity = physics_.gravity, rest = floor_mod<Units>(vy, gravity);
        const Units fallen = (vy * (vy + gravity) - rest * (rest + gravity)) / (2 * gravity);
        const Units low = y - floor_mod(y - fallen, question_.bucket);
        return {low, low + question_.bucket - 1};
    }

    // With `on_platform`, the lowest height is kept exactly, or some of the bucket would already be through it.
    void launch(Flying flying, Interval xs, bool on_platform = false) {
        const Heights y = flying.y;
        for (flying.y.high = y.low - 1; flying.y.high < y.high;) {
            flying.y = bucket_of(flying.vy, flying.y.high + 1);
            if (on_platform) flying.y.high = std::min(flying.y.high, y.high);
            // With more air jumps left, a player can do all that one with fewer can.
            Sets* sets = &sets_[{0, flying.vy, flying.y, flying.coyote, flying.pushed}];
            for (; sets->air_jumps_used < flying.air_jumps_used && !sets->has_seen(xs);
                 sets = sets->with_fewer_jumps.get())
                if (!sets->with_fewer_jumps) sets->with_fewer_jumps = std::make_unique<Sets>(sets->air_jumps_used + 1);
            insert(sets->seen, xs, [&](Interval fresh) {
                if (sets->waiting.empty()) in_air_.emplace(flying, sets);
                insert(sets->waiting, fresh, [](Interval) {});
            });
        }
    }

    // A player who is not pushed can do all that one who is can.
    bool is_flown_freely(const Flying& flying, Interval xs) const {
        const auto found = sets_.find({0, flying.vy, flying.y, flying.coyote});
        for (const Sets* sets = found == sets_.end() ? nullptr : &found->second;
             sets && sets->air_jumps_used <= flying.air_jumps_used; sets = sets->with_fewer_jumps.get())
            if (sets->has_seen(xs)) return true;
        return false;
    }

    // A tick in the air, with all that the jump key can do at its start.
    void choose(const Flying& flying, Interval xs) {
        if (flying.coyote > 0) launch({0, -physics_.jump_speed, flying.y}, xs);
        if (physics_.release_speed != unset && flying.vy < -physics_.release_speed)
            launch({flying.air_jumps_used, -physics_.release_speed, flying.y, 0, flying.pushed}, xs);
        if (flying.air_jumps_used < physics_.air_jumps)
            launch({flying.air_jumps_used + 1, -physics_.air_jump(), flying.y}, xs);
        fly(flying, xs);
    }

    // Elsewhere a flight passes many strips at once.
    const Intervals& busy_strips(int row) {
        const auto [entry, is_new] = busy_.try_emplace(row);
        if (is_new) entry->second = busy_strips_in(level_, row);
        return entry->second;
    }

    // Calls visit(strip, its part, heights outside its solids) for all that one move across leads to. A part may go on
    // over further strips, where all are empty from `y` to `y.moved(vy)`.
    template <class Visit>
    void across(Interval xs, Heights y, int vy, Visit visit) {
        const std::span<const Strip> sources = strips_of(xs), all = terrain_.strips();
        if (sources.empty()) return;
        const Interval wide{xs.begin - speed_, xs.end + speed_};
        const Strip* strip = &sources.front();
        if (outside_solids(*strip, y))
            while (strip != &all.front() && strip->left > wide.begin && outside_solids(*(strip - 1), y))
                --strip;
        Packed busy_until = 0;
        const auto next_busy = [&](Packed index) {
            Packed first = std::ssize(all);
            for (int row = level_.row_of(y.low + std::min(vy, 0)); row <= level_.row_of(y.high + std::max(vy, 0));
                 ++row)
                if (const IntervalSpan busy = busy_strips(row); first_ending_after(busy, index) != busy.end())
                    if (const Interval found = *first_ending_after(busy, index); found.begin < first) {
                        first = found.begin;
                        busy_until = found.end;
                    }
            return first;
        };
        std::size_t visited = 0;
        for (; strip <= &all.back() && strip->left < wide.end; ++strip, ++visited) {
            const Packed index = strip - all.data();
            if (const Packed busy = index < busy_until ? index : next_busy(index); busy > index) {
                const Strip& first = *std::exchange(strip, &all[busy - 1]);
                visit(first, Interval{std::max(wide.begin, first.left), std::min(wide.end, strip->right)}, y);
            } else if (const auto open = outside_solids(*strip, y)) {
                visit(*strip, part_in(*strip, wide), *open);
            } else if (strip >= &sources.back()) {
                break;
            }
        }
        moves_ += 8 + visited;
        if (!budget_.spend(visited) || moves_ > moves_for_a_bound + moves_for_a_strip * all.size())
            result_.is_complete = false;
    }

    void fly(const Flying& flying, Interval xs) {
        const int vy = std::min(flying.vy + physics_.gravity, physics_.max_fall_speed);
        const int push_tick = std::abs(flying.pushed), away = flying.pushed < 0 ? -1 : 1;
        const Flying next{flying.air_jumps_used,
                          vy,
                          {},
                          std::max(flying.coyote - 1, 0),
                          push_tick > 0 && push_tick < std::ssize(pushed_speeds_) ? flying.pushed + away : 0};
        // Neighbouring strips mostly lead to the same heights, and are launched together.
        struct {
            Interval xs{};
            Moved arrival;
        } run;
        const auto flush = [&] {
            if (run.xs.begin < run.xs.end)
                launch({next.air_jumps_used, vy, run.arrival.y, next.coyote, next.pushed}, run.xs,
                       run.arrival.on_platform);
        };
        across(xs, flying.y, vy, [&](const Strip& strip, Interval part, Heights y) {
            if (push_tick > 0) {
                stop_at_wall(strip, part, y, next, away);
                if (push_tick > 1)
                    use_walls(strip, {std::max(part.begin, xs.begin), std::min(part.end, xs.end)}, y, next);
                const int least = pushed_speeds_[push_tick - 1];
                part = away > 0 ? Interval{std::max(part.begin, xs.begin + least), part.end}
                                : Interval{part.begin, std::min(part.end, xs.end - least)};
                if (part.begin >= part.end) return;
            }
            if (physics_.has_wall_jump() || physics_.wall_slide_speed != unset) use_walls(strip, part, y, next);
            auto arrival = move_up_or_down(strip, part, y, next);
            if (!arrival) return;
            // Along a slope each strip has other heights. Solids are taken out again at the next tick.
            if (!arrival->on_platform && arrival->y != flying.y.moved(vy))
                arrival->y = {bucket_of(vy, arrival->y.low).low, bucket_of(vy, arrival->y.high).high};
            if (run.xs.end != part.begin || run.arrival != *arrival) {
                flush();
                run = {part, *arrival};
            }
            run.xs.end = part.end;
        });
        flush();
    }

    // Where a player is beside it, if `part` gets there and a wall, or with `or_edge` the level's edge, is on that
    // side.
    std::optional<Interval> beside_wall(const Strip& strip, Interval part, Heights y, int side, bool or_edge) const {
        const Units wall = side < 0 ? strip.left - 1 : std::max(strip.right, part.end), stride = level_.stride();
        if (part.begin >= part.end || part.begin > wall + stride || part.end <= wall - stride) return std::nullopt;
        if (terrain_.holds(wall) ? !span_within(terrain_.at(wall).solids, y.low, y.high) : !or_edge)
            return std::nullopt;
        return side < 0 ? Interval{wall + 1, wall + 1 + stride} : Interval{wall - stride, wall};
    }

    void move_beside_wall(Interval beside, Heights y, Flying next) {
        for (const Strip& near : strips_of(beside))
            if (const auto arrival = move_up_or_down(near, part_in(near, beside), y, next)) {
                next.y = arrival->y;
                launch(next, part_in(near, beside), arrival->on_platform);
            }
    }

    // What stops a pushed player ends the push.
    void stop_at_wall(const Strip& strip, Interval part, Heights y, Flying next, int side) {
        next.pushed = 0;
        if (const auto beside = beside_wall(strip, part, y, side, true)) {
            use_walls(strip, *beside, y, next);
            move_beside_wall(*beside, y, next);
        }
    }

    void use_walls(const Strip& strip, Interval part, Heights y, const Flying& next) {
        for (const int side : {-1, 1}) {
            const auto beside = beside_wall(strip, part, y, side, false);
            if (!beside) continue;
            if (physics_.has_wall_jump())
                launch({next.air_jumps_used, -physics_.wall_jump_speed, y, 0, pushed_speeds_.empty() ? 0 : -side},
                       *beside);
            Flying sliding = next;
            sliding.vy = physics_.wall_slide_speed;
            if (sliding.vy != unset && next.vy > sliding.vy) move_beside_wall(*beside, y, sliding);
        }
    }

    // Meets all that lies on the way at the speed of `next`. Nothing if no state stays in the air.
    std::optional<Moved> move_up_or_down(const Strip& strip, Interval xs, Heights from, const Flying& next) {
        Moved arrival{from.moved(next.vy)};
        Heights& to = arrival.y;
        const auto stop_at = [&](Units y, bool is_solid) {
            if (y < from.high || y >= to.high) return;
            to.high = y;
            arrival.on_platform = !is_solid;
        };
        if (next.vy > 0) {
            for (auto floor = strip.floor_from(from.low); floor != strip.floors.end() && floor->y < to.high; ++floor) {
                land(strip, *floor);
                if (floor->solid || physics_.drop_through <= 0) stop_at(floor->y, floor->solid);
            }
            for (const Span& spring : strip.springs)
                if (const Units top = spring.top - 1; top >= from.low && top <= to.high) {
                    touch(strip, xs, {top, top}, false);
                    bounce(strip, xs, {top, top}, spring);
                    stop_at(top, false);
                }
        }
        for (const int mover : strip.movers)
            if (!ridden_[mover] && comes_under(mover, xs, from.low, to.high)) ride(mover);
        for (auto solid = first_below(strip.solids, to.low); solid != strip.solids.end() && solid->bottom <= from.high;
             ++solid) {
            const Heights bump{solid->bottom, solid->bottom};
            if (touch(strip, xs, bump, true)) launch({next.air_jumps_used, 0, bump, next.coyote}, xs);
            if (solid->bottom <= from.low) to.low = solid->bottom;
        }
        return to.low <= to.high && touch(strip, xs, to, next.vy >= 0) ? std::optional(arrival) : std::nullopt;
    }

    // False if the player surely goes no further in this map.
    bool sense(const Strip& strip, Heights y) {
        bool goes_on = true;
        for (const Span& span : strip.sensors) {
            if (span.top > y.high || y.low >= span.bottom) continue;
            const Sensor& sensor = level_.sensors[span.sensor];
            result_.things.insert(sensor.thing);
            if (sensor.kind == Kind::door)
                insert(beside_doors_[{sensor.thing, &strip}],
                       {std::max(y.low, span.top), std::min(y.high + 1, span.bottom)}, [](Interval) {});
            const bool ends = sensor.thing == question_.ends_at || (sensor.kind == Kind::warp && !sensor.needs_up);
            goes_on =
                goes_on && !(ends && span.top <= y.low && y.high < span.bottom && !begun_in_.contains(sensor.thing));
        }
        return goes_on;
    }

    // What a tick that ends there may come to. False if the run surely ends.
    bool touch(const Strip& strip, Interval xs, Heights y, bool feels_springs) {
        if (!result_.may_win && span_within(strip.exit_cells, y.low, y.high) &&
            span_within(strip.exits, y.low, y.high)) {
            result_.may_win = true;
            tell({});
        }
        const Units abyss = level_.top_of(level_.bounds.bottom());
        const Span* hazard = span_within(strip.hazards, y.low, y.high);
        if ((hazard || y.high >= abyss) && !std::exchange(result_.may_die, true)) tell({});
        const auto fills = [&](const Span* span) { return span && span->top <= y.low && y.high < span->bottom; };
        if (!sense(strip, y) || y.low >= abyss || fills(hazard) ||
            (fills(span_at(strip.exit_cells, y.low)) && fills(span_at(strip.exits, y.low))))
            return false;

        bool is_thrown = false;
        for (const Span& spring : strip.springs)
            if (feels_springs && spring.top - 1 <= y.high && y.low < spring.bottom) {
                bounce(strip, xs, {std::max(y.low, spring.top - 1), std::min(y.high, spring.bottom - 1)}, spring);
                is_thrown |= fills(&spring);
            }
        touch_ladders(strip, y);
        return !is_thrown;
    }

    void bounce(const Strip& strip, Interval xs, Heights y, const Span& spring) {
        for (auto [place, end] = bounces_.equal_range(&strip); place != end; ++place)
            if (const Units at = places_[place->second].samples.front().y; at >= spring.top - 1 && at < spring.bottom)
                tell(place->second);
        launch({0, -spring.speed, y}, xs);
    }

    void touch_ladders(const Strip& strip, Heights y) {
        for (const Span& ladder : strip.ladders) {
            // Each stretch between two solids is climbed on its own.
            for (Units top = std::max(y.low, ladder.top); top <= y.high && top < ladder.bottom;) {
                const auto below = first_below(strip.solids, top);
                const bool has_ground = below != strip.solids.end();
                const Heights climbed{
                    std::max(ladder.top, below == strip.solids.begin() ? ladder.top : (below - 1)->bottom),
                    std::min(ladder.bottom + physics_.climb(),
                             has_ground ? below->top : ladder.bottom + physics_.climb()) -
                        1};
                if (top <= climbed.high && climbed_.emplace(&strip, climbed).second)
                    todo_.emplace_back([this, &strip, climbed] { hold(strip, {strip.left, strip.right}, climbed, 0); });
                top = has_ground ? below->bottom : ladder.bottom;
            }
        }
    }

    // The player may be anywhere here on a ladder or a mover, and jump or fall from there.
    void hold(const Strip& strip, Interval xs, Heights y, int coyote) {
        for (auto floor = strip.floor_from(y.low); floor != strip.floors.end() && floor->y <= y.high; ++floor)
            land(strip, *floor);
        touch(strip, xs, y, true);
        launch({0, 0, y, coyote}, xs);
        launch({0, -physics_.jump_speed, y}, xs);
    }

    const std::vector<SeatStretch>& stretches_of(int mover) {
        std::vector<SeatStretch>& stretches = stretches_[mover];
        if (stretches.empty()) stretches = seat_stretches(level_, level_.movers[mover], question_.bucket);
        return stretches;
    }

    bool comes_under(int mover, Interval xs, Units from, Units to) {
        return std::ranges::any_of(stretches_of(mover), [&](const SeatStretch& seat) {
            return seat.xs.begin < xs.end && xs.begin < seat.xs.end && seat.y.high >= from && seat.y.low <= to;
        });
    }

    void ride(int number) {
        ridden_[number] = true;
        result_.movers.push_back(&level_.movers[number]);
        for (auto [seat, end] = seats_.equal_range(&level_.movers[number]); seat != end; ++seat)
            tell(seat->second);
        todo_.emplace_back([this, number] {
            for (const auto& [xs, y] : stretches_of(number)) {
                for (const Strip& strip : strips_of(xs))
                    if (const auto open = outside_solids(strip, y)) hold(strip, part_in(strip, xs), *open, coyote_);
                step_from(xs, y);
            }
        });
    }

    // A walk of one tick may end on any floor that is near, and leave the ground after passing it.
    void step_from(Interval xs, Heights y) {
        const Units step = physics_.highest_step(level_.tile);
        across(xs, {y.low - step, y.high + step}, 0, [&](const Strip& strip, Interval part, Heights open) {
            for (auto floor = strip.floor_from(open.low); floor != strip.floors.end() && floor->y <= open.high;
                 ++floor) {
                land(strip, *floor);
                if (result_.floors[strip.number_of(*floor)]) continue;
                insert(passed_[strip.number_of(*floor)], part, [&](Interval fresh) {
                    todo_.emplace_back([this, fresh, y = floor->y] { walk_off(fresh, y); });
                });
            }
        });
    }

    void walk_off(Interval xs, Units y) { fly({0, 0, {y, y}, coyote_}, xs); }

    void land(const Strip& strip, const Floor& floor) {
        const int number = strip.number_of(floor);
        if (result_.floors[number] || !touch(strip, {strip.left, strip.right}, {floor.y, floor.y}, true)) return;
        result_.floors[number] = true;
        if (const auto place = places_.of_floor(number)) {
            tell(place);
            if (skipped_[*place]) return;
        }
        todo_.emplace_back([this, &strip, y = floor.y] {
            fly({0, -physics_.jump_speed, {y, y}}, {strip.left, strip.right});
            walk_off({strip.left, strip.right}, y);
            step_from({strip.left, strip.right}, {y, y});
        });
    }

    void shade() {
        const Units side = question_.bucket;
        std::map<Units, Intervals> rows;
        for (const auto& [flying, sets] : sets_) {
            Intervals& row = rows[floor_div((flying.y.low + flying.y.high) / 2, side)];
            for (const Sets* some = &sets; some; some = some->with_fewer_jumps.get())
                for (const Interval xs : some->seen)
                    insert(row, xs, [](Interval) {});
        }
        const auto pixels = [](Units units) { return static_cast<double>(units) / units_per_pixel; };
        for (const auto& [row, intervals] : rows)
            for (const Interval xs : intervals)
                result_.flight.push_back(
                    {pixels(xs.begin), pixels(row * side), pixels(xs.end - xs.begin), pixels(side)});
    }

    const RestPlaces& places_;
    const Level& level_;
    const Physics& physics_;
    const Terrain& terrain_;
    const BoundQuestion& question_;
    Budget& budget_;
    Units speed_; // The most across.
    Units buckets_in_a_fall_;
    int coyote_ = physics_.coyote_ticks > 0 ? physics_.coyote_ticks + 1 : 0; // Before the tick that leaves the ground.
    std::vector<int> pushed_speeds_ = question_.follows_pushes ? speeds_after_push(physics_) : std::vector<int>();
    std::multimap<const Strip*, RestId> bounces_;
    std::multimap<const Mover*, RestId> seats_;
    std::map<int, std::vector<SeatStretch>> stretches_;
    std::unordered_map<int, Intervals> busy_;

    Bound result_;
    std::size_t moves_ = 0;
    std::vector<char> skipped_;
    std::vector<char> reached_;
    std::vector<char> ridden_;
    std::set<std::pair<const Strip*, Heights>> climbed_;
    std::set<int> begun_in_; // Things.
    std::map<std::pair<int, const Strip*>, Intervals> beside_doors_;
    std::map<int, Intervals> passed_; // By floor, for those on which no tick can end.
    std::unordered_map<Flying, Sets, FlyingHash> sets_;
    std::priority_queue<std::pair<Flying, Sets*>, std::vector<std::pair<Flying, Sets*>>, std::greater<>> in_air_;
    std::vector<std::function<void()>> todo_;
};

} // namespace

Bound bound(const RestPlaces& places, const BoundQuestion& question, Budget& budget) {
    return Flood(places, question, budget).run();
}

} // namespace gulch::platformer
