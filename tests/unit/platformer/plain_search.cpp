#include "tests/unit/platformer/plain_search.hpp"

#include <algorithm>
#include <stdexcept>
#include <unordered_map>
#include <utility>

namespace gulch::test {
namespace {

using namespace platformer;
using Sources = std::vector<std::vector<int>>;

struct Hash {
    std::size_t operator()(const State& state) const {
        return ((((state.x * 4099 + state.y) * 257 + state.vx) * 263 + state.vy) * 11 + state.time) * 5 +
               state.air_jumps_used;
    }
};

void spread_back(std::vector<char>& marked, const Sources& sources) {
    std::vector<int> stack;
    for (int index = 0; index < std::ssize(marked); ++index)
        if (marked[index]) stack.push_back(index);
    while (!stack.empty()) {
        const int index = stack.back();
        stack.pop_back();
        for (const int source : sources[index])
            if (!std::exchange(marked[source], 1)) stack.push_back(source);
    }
}

void add_cells_under(const Level& level, const State& state, std::set<Point>& cells) {
    const Rect body = cells_of_body(level, state);
    for (int x = body.x; x < body.right(); ++x)
        if (level.at({x, body.bottom()}).holds_feet()) cells.insert({x, body.bottom()});
}

} // namespace

PlainSearch::PlainSearch(const Level& level) : states{start_state(level)} {
    std::unordered_map<State, int, Hash> indices{{states[0], 0}};
    const bool climbs = level.physics.drop_through > 0 || !level.movers.empty() ||
                        std::ranges::contains(level.pieces, Kind::ladder, &Piece::kind);
    Sources sources(1);
    for (int index = 0; index < std::ssize(states); ++index) {
        const State state = states[index];
        bool wins = false;
        bool dies = false;
        for (int keys = 0; keys < (climbs ? 18 : state.landed || !level.is_basic ? 6 : 3); ++keys) {
            const State next = step(level, state, {keys % 3 - 1, keys % 6 >= 3, keys / 6 == 2 ? -1 : keys / 6});
            wins |= next.status == Status::won;
            dies |= next.status == Status::dead;
            if (next.status != Status::playing) continue;
            const auto [found, is_new] = indices.try_emplace(next, static_cast<int>(states.size()));
            if (is_new) {
                states.push_back(next);
                sources.emplace_back();
            }
            sources[found->second].push_back(index);
        }
        can_win.push_back(wins);
        can_die.push_back(dies);
    }
    spread_back(can_win, sources);
    spread_back(can_die, sources);

    for (std::size_t index = 0; index < states.size(); ++index) {
        const State& state = states[index];
        if (!state.landed) continue;
        ++landed_states;
        add_cells_under(level, state, footholds);
        if (!can_win[0] || can_win[index]) continue;
        if (!can_die[index]) add_cells_under(level, state, trap_cells);
        if (can_die[index] && state.vx == 0) add_cells_under(level, state, no_return_cells);
    }
}

std::size_t PlainSearch::index_of(const State& state) const {
    const auto found = std::ranges::find(states, state);
    if (found == states.end()) throw std::runtime_error("the state is not reachable");
    return static_cast<std::size_t>(found - states.begin());
}

} // namespace gulch::test
