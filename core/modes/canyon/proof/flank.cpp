#include "core/modes/canyon/proof/flank.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gulch::canyon {
namespace {

Trigger simplified(Trigger trigger) {
    return trigger & always ? always : trigger;
}

// Forgets what can no longer matter, so that more flanks are equal.
FlankRow simplified(FlankRow row) {
    if (row.over_run == Terrain::open) row.run |= std::exchange(row.shot, 0);
    row.run = simplified(row.run);
    row.shot = simplified(row.shot);
    if (row.over_shot == Terrain::open) row.shot = row.run == always ? 0 : row.shot & ~row.run;
    if (row.shot == 0) row.over_shot = Terrain::open;
    return row;
}

} // namespace

std::size_t FlankHash::operator()(const Flank& flank) const {
    Bits hash = flank.trap + 3 * flank.ammo_trap;
    for (const FlankRow& row : flank.rows) {
        const Bits over = std::to_underlying(row.over_run) * 4 + std::to_underlying(row.over_shot);
        hash = (std::rotl(hash, 23) ^ (row.run + std::rotl(row.shot, 32) + (over << 24))) * 0x9E3779B97F4A7C15;
    }
    return hash ^ (hash >> 32);
}

Strip strip_of(const Shapes& shapes, int region, bool from_right) {
    Strip strip{shapes.width()};
    for (int y = 0; y + 1 < shapes.height(); ++y)
        for (int step = 0; step < shapes.width(); ++step) {
            const int x = from_right ? shapes.width() - 1 - step : step;
            const Terrain above = shapes.row(region, y + 1).at(x);
            const bool no_obstacle = above == Terrain::breakable && shapes.ammo() == endless_ammo;
            strip.cells.push_back({shapes.row(region, y).at(x), no_obstacle ? Terrain::open : above});
        }
    return strip;
}

void extend(const Flank& flank, const Strip& strip, Flank& wider) {
    std::array<Trigger, max_band_side> standing, outward, into_flank;
    std::array<Trigger, 3> ended{}; // The spans that end in this lane, by the best cell above them.
    const int width = strip.width;
    std::fill_n(standing.begin(), width, always);
    const Strip::Cell* cells = strip.cells.data();
    for (int y = 0; y < std::ssize(flank.rows); ++y, cells += width) {
        FlankRow row = flank.rows[y];
        row.run = resolve(row.run, into_flank.data(), always);
        row.shot = resolve(row.shot, into_flank.data(), always);
        for (int x = 0; x < width; ++x) {
            const auto [terrain, above] = cells[x];
            if (terrain == Terrain::open) {
                row = {row.run | standing[x], row.shot, std::max(row.over_run, above), std::max(row.over_shot, above)};
            } else {
                ended[std::to_underlying(row.over_run)] |= row.run;
                ended[std::to_underlying(row.over_shot)] |= row.shot;
                if (terrain == Terrain::solid) standing[x] = 0;
                row = {0, standing[x], Terrain::solid, std::max(row.over_run, above)};
            }
            outward[x] = row.run | row.shot;
        }
        Trigger inward = bit(y);
        for (int x = width - 1; x >= 0; --x) {
            inward = (cells[x].terrain == Terrain::open ? inward : 0) | standing[x];
            standing[x] = inward | outward[x];
        }
        into_flank[y] = inward;
        wider.rows[y] = simplified(row);
    }
    const auto pockets = [&](Trigger earlier, Terrain above) {
        return simplified(resolve(earlier, into_flank.data(), always) | ended[std::to_underlying(above)]);
    };
    wider.trap = pockets(flank.trap, Terrain::solid);
    wider.ammo_trap = pockets(flank.ammo_trap, Terrain::breakable);
    if (wider.trap == always && wider.ammo_trap == always) std::ranges::fill(wider.rows, FlankRow{});
}

} // namespace gulch::canyon
