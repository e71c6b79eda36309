#include "core/modes/canyon/proof/count.hpp"

#include "core/modes/canyon/proof/flank.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <ranges>
#include <unordered_map>

namespace gulch::canyon {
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
