#include "core/edit/terrain/solver.hpp"

#include "core/base/random.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

namespace gulch::terrain {
namespace {

using Pattern = Palette::Pattern;

std::uint64_t packed(Point point) {
    return std::bit_cast<std::uint64_t>(point);
}

int slot_in(Point square, Node node) {
    return static_cast<int>(std::ranges::find(slot_offsets, node - centre_of(square)) - slot_offsets.begin());
}

// The terrains that a square's places have been given so far.
struct Demand {
    WangId colours{};
    WangId mask{}; // 255 for a place that has one.

    bool allows(const WangId& candidate) const {
        using Bits = std::uint64_t;
        return (std::bit_cast<Bits>(candidate) & std::bit_cast<Bits>(mask)) == std::bit_cast<Bits>(colours);
    }
};

struct Square {
    Point position;
    bool on_map = false;
    std::optional<WangId> old; // Nothing for a tile that is not in the set.
    Demand demand;
    int ring = -1; // How many squares from the brush. Negative unless it has to be chosen anew.
};

// A depth-first search outward from the brush, which tries the smallest change first.
class Solver {
public:
    // `reach` is how many squares from the brush may change.
    Solver(const Palette& palette, const Wish& wish, const SquareReader& read, int reach)
        : palette_(palette), wish_(wish), read_(read), reach_(reach) {}

    std::optional<std::vector<Choice>> run() {
        start();
        std::size_t tries_left = 2000 + 20 * queue_.size();
        std::vector<Step> steps;
        while (steps.size() < queue_.size()) {
            steps.push_back({candidates(*queue_[steps.size()]), trail_.size(), queue_.size()});
            while (!advance(*queue_[steps.size() - 1], steps.back(), tries_left)) {
                steps.pop_back();
                if (steps.empty() || tries_left == 0) return std::nullopt;
            }
        }
        std::vector<Choice> choices;
        choices.reserve(steps.size());
        for (std::size_t index = 0; index < steps.size(); ++index)
            choices.push_back({queue_[index]->position, steps[index].candidates[steps[index].tried - 1]});
        return choices;
    }

private:
    struct Step {
        std::vector<const Pattern*> candidates;
        std::size_t trail_size = 0;
        std::size_t queue_size = 0;
        std::size_t tried = 0;
    };

    Square& square_at(Point position) {
        const auto [entry, is_new] = squares_.try_emplace(packed(position));
        if (is_new) {
            const std::optional<Gid> gid = read_(position);
            entry->second = {position, gid.has_value(), gid ? palette_.colours_of(*gid) : std::nullopt};
        }
        return entry->second;
    }

    // Calls visit(square, the node's slot in it) for the squares of the map at a node.
    template <class Visit>
    void around(Node node, Visit&& visit) {
        const Rect area = squares_at(node);
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x)
                if (Square& square = square_at({x, y}); square.on_map) visit(square, slot_in({x, y}, node));
    }

    void enqueue(Square& square, int ring) {
        if (square.ring >= 0) return;
        square.ring = ring;
        queue_.push_back(&square);
    }

    void start() {
        for (const auto& [node, colour] : wish_.nodes)
            around(node, [&](Square& square, int slot) {
                square.demand.colours[slot] = colour;
                square.demand.mask[slot] = 255;
                enqueue(square, 0);
            });
        std::ranges::stable_sort(queue_, {},
                                 [](const Square* square) { return std::ranges::count(square->demand.mask, 0); });
    }

    // The terrain that a place would keep if it could.
    ColourId resting_colour(const Square& square, int slot) {
        if (square.old) return (*square.old)[slot];
        ColourId colour = palette_.background().value_or(wish_.colour);
        around(node_of(square.position, slot), [&](const Square& other, int other_slot) {
            if (other.old) colour = (*other.old)[other_slot];
        });
        return colour;
    }

    int cost_of_change(ColourId from, ColourId to) const {
        if (from == to) return 0;
        return 4 * palette_.distance(from, to) + (from == wish_.colour ? 2 : 0) - (to == wish_.colour ? 1 : 0);
    }

    std::vector<const Pattern*> candidates(const Square& square) {
        WangId resting{};
        for (int slot = 0; slot < 8; ++slot)
            if (uses_slot(palette_.type(), slot)) resting[slot] = resting_colour(square, slot);
        std::vector<std::pair<std::pair<int, double>, const Pattern*>> ranked;
        std::uint64_t seed = wish_.seed;
        for (const Pattern& pattern : palette_.patterns()) {
            if (!square.demand.allows(pattern.colours)) continue;
            int cost = 0;
            for (int slot = 0; slot < 8; ++slot)
                cost += cost_of_change(resting[slot], pattern.colours[slot]);
            // Among equal costs, each comes first as often as its weight says.
            ranked.push_back({{cost, -std::log1p(-luck_at(square.position, ++seed)) / pattern.weight}, &pattern});
        }
        std::ranges::sort(ranked);
        std::vector<const Pattern*> patterns;
        patterns.reserve(ranked.size());
        for (const auto& entry : ranked)
            patterns.push_back(entry.second);
        return patterns;
    }

    bool can_be_met(const Demand& demand) const {
        return std::ranges::any_of(palette_.patterns(),
                                   [&](const Pattern& pattern) { return demand.allows(pattern.colours); });
    }

    // False if that leaves a neighbour with no tile.
    bool assign(Square& square, const Pattern& pattern) {
        const std::size_t first_change = trail_.size();
        bool in_reach = true;
        for (int slot = 0; slot < 8; ++slot) {
            if (!uses_slot(palette_.type(), slot) || square.demand.mask[slot] != 0) continue;
            const ColourId colour = pattern.colours[slot];
            // Tiles that did not match before are left so: they may be meant that way.
            const bool changes = colour != resting_colour(square, slot);
            around(node_of(square.position, slot), [&](Square& other, int other_slot) {
                trail_.emplace_back(&other, other.demand);
                other.demand.colours[other_slot] = colour;
                other.demand.mask[other_slot] = 255;
                if (!changes || !other.old || (*other.old)[other_slot] == colour) return;
                enqueue(other, square.ring + 1);
                in_reach = in_reach && other.ring <= reach_;
            });
        }
        return in_reach && std::ranges::all_of(std::span(trail_).subspan(first_change), [&](const auto& change) {
                   return change.first->ring < 0 || can_be_met(change.first->demand);
               });
    }

    void undo(const Step& step) {
        for (; trail_.size() > step.trail_size; trail_.pop_back())
            trail_.back().first->demand = trail_.back().second;
        for (; queue_.size() > step.queue_size; queue_.pop_back())
            queue_.back()->ring = -1;
    }

    // Gives the square its next candidate that works.
    bool advance(Square& square, Step& step, std::size_t& tries_left) {
        for (undo(step); step.tried < step.candidates.size() && tries_left > 0; undo(step)) {
            --tries_left;
            if (assign(square, *step.candidates[step.tried++])) return true;
        }
        return false;
    }

    const Palette& palette_;
    const Wish& wish_;
    const SquareReader& read_;
    int reach_;
    std::unordered_map<std::uint64_t, Square> squares_;
    std::vector<Square*> queue_;
    std::vector<std::pair<Square*, Demand>> trail_; // Each demand as it was before a change.
};

} // namespace

std::optional<std::vector<Choice>> solve(const Palette& palette, const Wish& wish, const SquareReader& read) {
    // A short reach finds its dead ends sooner, and keeps the change small.
    for (int reach = 0; reach <= palette.widest_transition() + 4; ++reach)
        if (auto choices = Solver(palette, wish, read, reach).run()) return choices;
    return std::nullopt;
}

double luck_at(Point square, std::uint64_t seed) {
    return Random(Random(seed).next() ^ packed(square)).fraction();
}

} // namespace gulch::terrain
