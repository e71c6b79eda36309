#include "core/modes/canyon/proof/count.hpp"

#include "core/modes/canyon/proof/shapes.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <map>
#include <ranges>
#include <unordered_map>
#include <utility>
#include <vector>

namespace gulch::canyon {

// When something happens: if the player walks in from the open side in one of these rows, or `always`.
// A band's top row never counts, which leaves a bit free.
using Trigger = Bits;
inline constexpr Trigger always = bit(63);

// The spans of one row that run up to a flank's open side.
struct FlankRow {
    Trigger run = 0;                   // The open cells at that side are entered from below.
    Trigger shot = 0;                  // The breakable just behind them is entered.
    Terrain over_run = Terrain::solid; // The best cell above each of the two spans so far.
    Terrain over_shot = Terrain::open;

    friend bool operator==(const FlankRow&, const FlankRow&) = default;
};

// Some lanes from a wall inward, as the rest of the band sees them. Bands whose flanks are equal cannot differ.
struct Flank {
    std::vector<FlankRow> rows; // Bottom first, without the top row.
    Trigger trap = 0;
    Trigger ammo_trap = 0;

    friend bool operator==(const Flank&, const Flank&) = default;
};

struct FlankHash {
    std::size_t operator()(const Flank& flank) const;
};

// A region's cells from the wall's side, row by row without the top row.
struct Strip {
    struct Cell {
        Terrain terrain;
        Terrain above;

        friend auto operator<=>(Cell, Cell) = default;
    };
    int width = 0;
    std::vector<Cell> cells;

    friend auto operator<=>(const Strip&, const Strip&) = default;
};

Strip strip_of(const Shapes& shapes, int region, bool from_right);

// Makes `wider`, which has as many rows as `flank`, the flank with one more lane.
void extend(const Flank& flank, const Strip& strip, Flank& wider);

// What a trigger comes to, given what leads to walking in at each row and what `always` stands for.
inline Bits resolve(Trigger trigger, const Bits* rows, Bits certain) {
    if (trigger & always) return certain;
    Bits result = 0;
    for (; trigger != 0; trigger &= trigger - 1)
        result |= rows[std::countr_zero(trigger)];
    return result;
}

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

namespace {

// Each with the number of choices of regions that it stands for.
using Flanks = std::unordered_map<Flank, std::uint64_t, FlankHash>;
using FlankList = std::vector<std::pair<Flank, std::uint64_t>>;
using Strips = std::vector<std::pair<Strip, std::uint64_t>>;

Strips distinct_strips(const Shapes& shapes, bool from_right) {
    std::map<Strip, std::uint64_t> strips;
    for (const int region : shapes.in_use())
        ++strips[strip_of(shapes, region, from_right)];
    return {strips.begin(), strips.end()};
}

void extend_all(const FlankList& flanks, const Strip& strip, std::uint64_t times, Flanks& into) {
    Flank wider = flanks.front().first;
    for (const auto& [flank, count] : flanks) {
        extend(flank, strip, wider);
        into[wider] += count * times;
    }
}

// The commonest first.
FlankList flanks_of(const Shapes& shapes, const Strips& strips, int lanes) {
    FlankList flanks{{Flank{std::vector<FlankRow>(shapes.height() - 1)}, 1}};
    for (int lane = 0; lane < lanes; ++lane) {
        Flanks wider;
        for (const auto& [strip, times] : strips)
            extend_all(flanks, strip, times, wider);
        flanks.clear();
        while (!wider.empty()) {
            auto node = wider.extract(wider.begin());
            flanks.emplace_back(std::move(node.key()), node.mapped());
        }
    }
    std::ranges::sort(flanks, std::greater(), &FlankList::value_type::second);
    return flanks;
}

// Up to 64 flanks, one in each bit of every word.
class FlankPack {
public:
    explicit FlankPack(std::span<const FlankList::value_type> flanks) : rows_(flanks.front().first.rows.size()) {
        count_bits_.resize(std::bit_width(flanks.front().second));
        for (int index = 0; index < std::ssize(flanks); ++index)
            add(flanks[index].first, flanks[index].second, bit(index));
    }

    // The bands made of `other` and each of these.
    BandCounts join(const Flank& other) const {
        std::array<Bits, max_band_side> from_these, from_other;
        Bits trap = 0, ammo_trap = 0;
        const auto close = [&](Bits entered, Terrain over_other, Over over_these) {
            const Bits solid = over_other == Terrain::solid ? over_these.solid : 0;
            trap |= entered & solid;
            ammo_trap |= over_other == Terrain::open ? 0 : entered & over_these.closed & ~solid;
        };
        for (std::size_t y = 0; y < rows_.size(); ++y) {
            const PackedRow& row = rows_[y];
            const FlankRow& facing = other.rows[y];
            const Bits run = row.run.given(from_other.data()), shot = row.shot.given(from_other.data());
            const Bits facing_run = resolve(facing.run, from_these.data(), ~Bits{0});
            const Bits facing_shot = resolve(facing.shot, from_these.data(), ~Bits{0});
            close(run | facing_run, facing.over_run, row.over_run);
            close(facing_shot, facing.over_shot, row.over_run);
            close(shot, facing.over_run, row.over_shot);
            from_these[y] = run | shot;
            from_other[y] = facing_run | facing_shot;
        }
        trap |= trap_.given(from_other.data()) | resolve(other.trap, from_these.data(), ~Bits{0});
        ammo_trap |= ammo_trap_.given(from_other.data()) | resolve(other.ammo_trap, from_these.data(), ~Bits{0});
        return {bands_in(trap), bands_in(ammo_trap), bands_in(trap | ammo_trap)};
    }

private:
    struct PackedTrigger {
        Bits certain = 0;
        std::vector<std::pair<int, Bits>> by_row;

        void add(Trigger trigger, Bits flank) {
            if (trigger & always) certain |= flank;
            for (Bits rows = trigger & ~always; rows != 0; rows &= rows - 1) {
                const int y = std::countr_zero(rows);
                const auto term = std::ranges::find(by_row, y, &std::pair<int, Bits>::first);
                (term == by_row.end() ? by_row.emplace_back(y, 0) : *term).second |= flank;
            }
        }
        Bits given(const Bits* walks_in) const {
            Bits result = certain;
            for (const auto& [y, flanks] : by_row)
                result |= flanks & walks_in[y];
            return result;
        }
    };
    struct Over {
        Bits solid = 0;
        Bits closed = 0;

        void add(Terrain best, Bits flank) {
            if (best == Terrain::solid) solid |= flank;
            if (best != Terrain::open) closed |= flank;
        }
    };
    struct PackedRow {
        PackedTrigger run, shot;
        Over over_run, over_shot;
    };

    void add(const Flank& flank, std::uint64_t count, Bits slot) {
        for (std::size_t y = 0; y < rows_.size(); ++y) {
            rows_[y].run.add(flank.rows[y].run, slot);
            rows_[y].shot.add(flank.rows[y].shot, slot);
            rows_[y].over_run.add(flank.rows[y].over_run, slot);
            rows_[y].over_shot.add(flank.rows[y].over_shot, slot);
        }
        trap_.add(flank.trap, slot);
        ammo_trap_.add(flank.ammo_trap, slot);
        for (; count != 0; count &= count - 1)
            count_bits_[std::countr_zero(count)] |= slot;
    }

    std::uint64_t bands_in(Bits flanks) const {
        std::uint64_t bands = 0;
        for (std::size_t power = 0; flanks != 0 && power < count_bits_.size(); ++power)
            bands += static_cast<std::uint64_t>(std::popcount(flanks & count_bits_[power])) << power;
        return bands;
    }

    std::vector<PackedRow> rows_;
    PackedTrigger trap_, ammo_trap_;
    std::vector<Bits> count_bits_; // The flanks whose count has each binary digit.
};

std::vector<FlankPack> packed(const FlankList& flanks) {
    std::vector<FlankPack> packs;
    for (std::size_t first = 0; first < flanks.size(); first += 64)
        packs.emplace_back(std::span(flanks).subspan(first, std::min<std::size_t>(64, flanks.size() - first)));
    return packs;
}

} // namespace

std::optional<std::uint64_t> number_of_bands(const Shapes& shapes) {
    std::uint64_t bands = 1;
    for (int lane = 0; lane < shapes.lanes(); ++lane) {
        if (bands > (std::uint64_t{1} << 53) / shapes.in_use().size()) return std::nullopt;
        bands *= shapes.in_use().size();
    }
    return bands;
}

std::optional<BandCounts> count_bands(const Shapes& shapes, const Task& task) {
    if (number_of_bands(shapes).value_or(~std::uint64_t{0}) > max_counted_bands) return std::nullopt;
    const int right_lanes = shapes.lanes() / 2;
    const Strips strips = distinct_strips(shapes, false);
    const FlankList left = flanks_of(shapes, strips, shapes.lanes() - right_lanes - 1);
    const std::vector<FlankPack> right = packed(flanks_of(shapes, distinct_strips(shapes, true), right_lanes));

    // The middle lane is added one region at a time, which keeps memory to the square root of the bands.
    std::vector<BandCounts> by_strip(strips.size());
    std::atomic<std::size_t> done = 0;
    parallel_for(strips.size(), [&](std::size_t index) {
        if (task.should_stop()) return;
        Flanks wider;
        extend_all(left, strips[index].first, strips[index].second, wider);
        BandCounts counts;
        for (const FlankPack& pack : right) {
            if (wider.size() > 64 && task.should_stop()) return;
            for (const auto& [flank, count] : wider)
                counts.add(pack.join(flank), count);
        }
        by_strip[index] = counts;
        task.report(static_cast<double>(++done) / static_cast<double>(strips.size()));
    });
    if (done < strips.size()) return std::nullopt;
    BandCounts total;
    for (const BandCounts& counts : by_strip)
        total.add(counts, 1);
    return total;
}

} // namespace gulch::canyon
