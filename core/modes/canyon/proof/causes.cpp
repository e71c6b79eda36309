#include "core/modes/canyon/proof/causes.hpp"

#include <algorithm>
#include <cmath>

namespace gulch::canyon {
namespace {

// That a band is made of exactly these regions.
double chance_of_set(const Shapes& shapes, const RegionDraw& draw, const std::set<int>& regions) {
    // The coefficients of the product of (e^px - 1) over the regions.
    std::vector<double> ways(shapes.lanes() + 1);
    ways[0] = 1;
    for (const int region : regions)
        for (int lanes = shapes.lanes(); lanes >= 0; --lanes) {
            ways[lanes] = 0;
            double term = 1;
            for (int own = 1; own <= lanes; ++own)
                ways[lanes] += ways[lanes - own] * (term *= draw.chance_of(region) / own);
        }
    return ways.back() * std::tgamma(shapes.lanes() + 1);
}

// The pocket's own regions, moved from lane to lane among other neighbours.
class Trials {
public:
    Trials(const Shapes& shapes, const RegionDraw& draw, const Pocket& pocket)
        : shapes_(shapes), draw_(draw), pocket_(pocket), lanes_(shapes.lanes_of(pocket.span)),
          own_(pocket.band.begin() + lanes_.first, pocket.band.begin() + lanes_.last + 1),
          others_(shapes.lanes() - static_cast<int>(own_.size())) {}

    Causes run(int trials) {
        const int places = others_ + 1;
        const double choices = std::pow(static_cast<double>(shapes_.in_use().size()), others_);
        causes_.sampled = choices * places > trials;
        const int each = causes_.sampled ? ceil_div(trials, places) : static_cast<int>(choices);
        double share = 0;
        for (int first = 0; first < places; ++first)
            for (int trial = 0; trial < each; ++trial) {
                const double weight = deal(first, trial);
                if (try_band(first)) share += causes_.sampled ? 1.0 / each : weight;
            }
        band_ = pocket_.band;
        note_neighbours(lanes_.first);
        // No trial hit it, yet it does occur: take half a hit.
        causes_.chance = causes_.sampled ? std::max(share, 0.5 / each) : share;
        for (const int region : own_)
            causes_.chance *= draw_.chance_of(region);
        if (pocket_.key.seam) causes_.chance *= chance_of_lid();
        return causes_;
    }

private:
    // Puts the pocket's regions at lane `first`, fills the other lanes, and returns the chance of those.
    double deal(int first, std::size_t trial) {
        const std::vector<int>& regions = shapes_.in_use();
        double chance = 1;
        band_.resize(others_);
        for (int& region : band_) {
            region = causes_.sampled ? draw_.next(random_) : regions[trial % regions.size()];
            trial /= regions.size();
            chance *= draw_.chance_of(region);
        }
        band_.insert(band_.begin() + first, own_.begin(), own_.end());
        return chance;
    }

    bool holds_at(int first) const {
        if (!std::equal(own_.begin(), own_.end(), band_.begin() + first)) return false;
        const auto moved = [&](Bits columns) {
            return shapes_.in_band(columns >> (lanes_.first * shapes_.width()), first);
        };
        const Bits entry = moved(pocket_.entry);
        return spread(entry, shapes_.row(band_, shapes_.all_lanes(), pocket_.y).open) == moved(pocket_.span) &&
               (standing_below(shapes_, band_, shapes_.all_lanes(), pocket_.y) & entry) != 0;
    }

    // A band that holds the pocket twice counts once, where it holds it first.
    bool try_band(int first) {
        if (!holds_at(first)) return false;
        note_neighbours(first);
        for (int earlier = 0; earlier < first; ++earlier)
            if (holds_at(earlier)) return false;
        return true;
    }

    void note_neighbours(int first) {
        const auto note = [&](Neighbours& side, int lane) {
            if (lane < 0 || lane >= shapes_.lanes())
                side.wall = true;
            else
                side.regions.insert(band_[lane]);
        };
        note(causes_.sides[0], first - 1);
        note(causes_.sides[1], first + static_cast<int>(own_.size()));
    }

    double chance_of_lid() {
        double all_solid = 1, all_closed = 1;
        for (int lane = lanes_.first; lane <= lanes_.last; ++lane) {
            double solid = 0, closed = 0;
            for (const int region : shapes_.in_use()) {
                const Terrain best = best_of(shapes_.row(region, 0), shapes_.in_lane(pocket_.span, lane));
                if (best == Terrain::solid) solid += draw_.chance_of(region);
                if (best != Terrain::open) closed += draw_.chance_of(region);
                if (best == (is_trap() ? Terrain::solid : Terrain::breakable)) causes_.above.insert(region);
            }
            all_solid *= solid;
            all_closed *= closed;
        }
        return is_trap() ? all_solid : all_closed - all_solid;
    }

    bool is_trap() const { return pocket_.key.kind == FindingKind::trap; }

    const Shapes& shapes_;
    const RegionDraw& draw_;
    const Pocket& pocket_;
    Lanes lanes_;
    Band own_;
    int others_;
    Band band_;
    Random random_;
    Causes causes_;
};

} // namespace

Causes causes_of(const Shapes& shapes, const RegionDraw& draw, const Pocket& pocket, int trials) {
    if (pocket.y != start_row) return Trials(shapes, draw, pocket).run(trials);
    const std::set<int> regions(pocket.band.begin(), pocket.band.end());
    return {.chance = chance_of_set(shapes, draw, regions), .above = regions};
}

} // namespace gulch::canyon
