#include "core/modes/canyon/proof/search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>

namespace gulch::canyon {
namespace {

constexpr int nobody = -1;
constexpr int left = 0, right = 1;

// Regions that close some cells of a region's row from above.
struct Lid {
    int solid = nobody;
    int breakable = nobody; // No cell is open, and at least one is breakable.
};

// The part of a span that lies in one region.
struct Piece {
    int region = 0;
    Bits cells = 0;
    bool breakable_lid = false;
    bool is_new = false; // The pool before the edits lacks it.
};

// How a span that runs up to one edge of a region can go on.
struct Beyond {
    bool can_stop = false; // Some neighbour's first cell is not open.
    bool stop_is_new = false;
    bool has_news = false; // That, or a new piece.
    std::vector<Piece> pieces;
    // By the number of lanes before the wall: whether the span can be closed at all, and under a breakable.
    std::vector<bool> can_close;
    std::vector<bool> can_close_breakable;
};

struct Span {
    Lanes lanes;
    Bits cells = 0;
    Goal goal;
    std::array<bool, 2> goes_on{}; // On each side: it runs up to a lane that is not chosen yet.
    bool breakable_lid = false;
    bool is_new = false;
};

class RowSearch {
public:
    RowSearch(const Reach& reach, int y, FindingKind kind, std::span<const int> among, const PocketVisitor& visitor,
              Effort& effort)
        : reach_(reach), shapes_(reach.shapes()), y_(y), kind_(kind), among_(among), visitor_(visitor), effort_(effort),
          band_(shapes_.lanes()), beyond_{look_beyond(left), look_beyond(right)} {}

    bool run() {
        for (const int region : among_) {
            home_ = region;
            const Row row = shapes_.row(region, y_);
            for (Bits entries = row.passable(); entries != 0;) {
                const Bits cell = bit(std::countr_zero(entries)), cells = spread(cell, row.open);
                const Bits entry = cell & row.open ? cells : cell;
                entries &= ~entry;
                if (const auto piece = closed_piece(region, cells); piece && !start_from(*piece, entry)) return false;
            }
        }
        return true;
    }

private:
    bool is_seam() const { return y_ == shapes_.height() - 1; }
    Bits edge(int side) const { return side == left ? 1 : bit(shapes_.width() - 1); }
    int lanes_beyond(Lanes lanes, int side) const {
        return side == left ? lanes.first : shapes_.lanes() - 1 - lanes.last;
    }

    Lid lid_of(const Shapes& shapes, int region, Bits cells) {
        const auto note = [&](Lid& lid, int above, int y) {
            const Terrain best = best_of(shapes.row(above, y), cells);
            int& closer = best == Terrain::solid ? lid.solid : lid.breakable;
            if (best != Terrain::open && closer == nobody) closer = above;
        };
        if (!is_seam()) {
            Lid lid;
            note(lid, region, y_ + 1);
            return lid;
        }
        const auto [known, is_new] = seam_lids_.try_emplace({&shapes == &shapes_, cells});
        if (is_new)
            for (const int above : shapes_.in_use())
                note(known->second, above, 0);
        return known->second;
    }

    std::optional<Piece> closed_piece_in(const Shapes& shapes, int region, Bits cells) {
        const Lid lid = lid_of(shapes, region, cells);
        const bool breakable = kind_ == FindingKind::ammo_trap && lid.breakable != nobody;
        if (lid.solid == nobody && !breakable) return std::nullopt;
        return Piece{region, cells, breakable};
    }

    std::optional<Piece> closed_piece(int region, Bits cells) {
        std::optional<Piece> piece = closed_piece_in(shapes_, region, cells);
        if (!piece || !visitor_.before) return piece;
        const Shapes& before = visitor_.before->shapes();
        const Row is = shapes_.row(region, y_), was = before.row(region, y_);
        const Bits changed =
            ((is.open ^ was.open) & (cells | cells << 1 | cells >> 1)) | ((is.breakable ^ was.breakable) & cells);
        const std::optional<Piece> old = closed_piece_in(before, region, cells);
        piece->is_new = changed != 0 || !old || old->breakable_lid != piece->breakable_lid;
        return piece;
    }

    bool can_stop_in(const Shapes& shapes, Bits facing) const {
        return std::ranges::any_of(shapes.in_use(),
                                   [&](int region) { return (shapes.row(region, y_).open & facing) == 0; });
    }

    Beyond look_beyond(int side) {
        const Bits facing = edge(1 - side);
        Beyond beyond{.can_stop = can_stop_in(shapes_, facing), .can_close = {true}, .can_close_breakable = {false}};
        for (const int region : among_) {
            const Bits open = shapes_.row(region, y_).open;
            if ((open & facing) == 0) continue;
            if (const auto piece = closed_piece(region, spread(facing, open))) beyond.pieces.push_back(*piece);
        }
        beyond.stop_is_new = visitor_.before && beyond.can_stop && !can_stop_in(visitor_.before->shapes(), facing);
        beyond.has_news = beyond.stop_is_new || std::ranges::any_of(beyond.pieces, &Piece::is_new);
        for (int lanes = 1; lanes < shapes_.lanes(); ++lanes) {
            bool any = beyond.can_stop, breakable = false;
            for (const Piece& piece : beyond.pieces) {
                const bool crosses = (piece.cells & edge(side)) != 0;
                if (crosses && !beyond.can_close.back()) continue;
                any = true;
                breakable = breakable || piece.breakable_lid || (crosses && beyond.can_close_breakable.back());
            }
            beyond.can_close.push_back(any);
            beyond.can_close_breakable.push_back(breakable);
        }
        return beyond;
    }

    bool can_close(const Span& span) const {
        bool breakable = span.breakable_lid;
        for (const int side : {left, right}) {
            const int lanes = span.goes_on[side] ? lanes_beyond(span.lanes, side) : 0;
            if (!beyond_[side].can_close[lanes]) return false;
            breakable = breakable || beyond_[side].can_close_breakable[lanes];
        }
        return breakable == (kind_ == FindingKind::ammo_trap);
    }

    void add_piece(Span& span, const Piece& piece, int lane) {
        band_[lane] = piece.region;
        span.lanes = {std::min(span.lanes.first, lane), std::max(span.lanes.last, lane)};
        span.cells |= shapes_.in_band(piece.cells, lane);
        span.breakable_lid = span.breakable_lid || piece.breakable_lid;
        span.is_new = span.is_new || piece.is_new;
        for (const int side : {left, right})
            if (lane == (side == left ? span.lanes.first : span.lanes.last))
                span.goes_on[side] = (piece.cells & edge(side)) != 0 && lanes_beyond(span.lanes, side) > 0;
    }

    // From the middle lane on, where the player starts: the replays are shorter.
    bool start_from(const Piece& piece, Bits entry) {
        for (int turn = 0; turn < shapes_.lanes(); ++turn) {
            const int lane = (shapes_.lanes() / 2 + turn) % shapes_.lanes();
            Span span{.lanes = {lane, lane}, .goal = {y_, shapes_.in_band(entry, lane)}};
            add_piece(span, piece, lane);
            if (!grow(span)) return false;
        }
        return true;
    }

    // Whether the pool before the edits has every pocket that can grow from the span.
    bool grows_nothing_new(const Span& span) const {
        const auto meets_news = [&](int side) { return span.goes_on[side] && beyond_[side].has_news; };
        return visitor_.before && !span.is_new && !meets_news(left) && !meets_news(right) &&
               visitor_.before->is_certain(band_, span.lanes, span.goal);
    }

    bool grow(const Span& span) {
        if (!effort_.spend()) return false;
        if (grows_nothing_new(span)) return true;
        if (!can_close(span) || visitor_.skips(home_) || !reach_.is_possible(band_, span.lanes, span.goal)) return true;
        if (!span.goes_on[left] && !span.goes_on[right]) return offer(span);
        const int side = span.goes_on[left] ? left : right;
        const int lane = side == left ? span.lanes.first - 1 : span.lanes.last + 1;
        if (beyond_[side].can_stop) {
            Span stopped = span;
            stopped.goes_on[side] = false;
            stopped.is_new = span.is_new || beyond_[side].stop_is_new;
            stopped.goal.shut |= shapes_.in_band(edge(1 - side), lane);
            if (!grow(stopped)) return false;
        }
        for (const Piece& piece : beyond_[side].pieces) {
            if (visitor_.skips(home_)) break;
            Span longer = span;
            add_piece(longer, piece, lane);
            if (!grow(longer)) return false;
        }
        return true;
    }

    bool offer(const Span& span) {
        if (visitor_.before && !span.is_new && visitor_.before->complete(band_, span.lanes, span.goal, effort_))
            return true;
        PocketKey key{shapes_.map_cells(band_, span.cells, y_), kind_, is_seam()};
        if (!visitor_.wants(key)) return true;
        if (!reach_.complete(band_, span.lanes, span.goal, effort_)) return !effort_.exhausted();
        const bool shot = (span.goal.entry & shapes_.row(band_, span.lanes, y_).open) == 0;
        return visitor_.found({std::move(key), band_, is_seam() ? band_above(span) : Band{}, y_, span.cells,
                               shot ? span.goal.entry : span.cells});
    }

    Band band_above(const Span& span) {
        Band above(band_.size(), shapes_.in_use().front());
        for (int lane = span.lanes.first; lane <= span.lanes.last; ++lane) {
            const Lid lid = lid_of(shapes_, band_[lane], shapes_.in_lane(span.cells, lane));
            above[lane] = kind_ == FindingKind::ammo_trap && lid.breakable != nobody ? lid.breakable : lid.solid;
        }
        return above;
    }

    const Reach& reach_;
    const Shapes& shapes_;
    int y_;
    FindingKind kind_;
    std::span<const int> among_;
    const PocketVisitor& visitor_;
    Effort& effort_;
    std::map<std::pair<bool, Bits>, Lid> seam_lids_; // Of the pool as it is, or as it was.
    Band band_;
    std::array<Beyond, 2> beyond_;
    int home_ = 0; // The region in which the span is entered.
};

// The start row is closed by any band of regions with no open cell in their bottom rows. Each set of them is a finding.
class StartSearch {
public:
    StartSearch(const Shapes& shapes, FindingKind kind, std::span<const int> among, const PocketVisitor& visitor,
                Effort& effort)
        : shapes_(shapes), kind_(kind), among_(among), visitor_(visitor), effort_(effort) {}

    bool run() {
        if (kind_ == FindingKind::ammo_trap) add_closers(Terrain::breakable);
        const std::size_t breakable = closers_.size();
        add_closers(Terrain::solid);
        const std::size_t leaders = kind_ == FindingKind::ammo_trap ? breakable : closers_.size();
        for (std::size_t size = 1; size <= std::min<std::size_t>(shapes_.lanes(), closers_.size()); ++size)
            if (!choose({}, 0, leaders, size)) return false;
        return true;
    }

private:
    void add_closers(Terrain best) {
        for (const int region : among_)
            if (best_of(shapes_.row(region, 0), ~Bits{0}) == best) closers_.push_back(region);
    }

    // Adds one of the closers from `first` up to `end`, and then others until the band holds `size` regions.
    bool choose(Band band, std::size_t first, std::size_t end, std::size_t size) {
        if (band.size() == size) return offer(std::move(band));
        band.emplace_back();
        for (std::size_t index = first; index < end && closers_.size() - index > size - band.size(); ++index) {
            band.back() = closers_[index];
            if (!effort_.spend()) return false;
            if (!visitor_.skips(band.front()) && !choose(band, index + 1, closers_.size(), size)) return false;
        }
        return true;
    }

    bool offer(Band band) {
        band.resize(shapes_.lanes(), band.back());
        const Bits row = low_bits(shapes_.lanes() * shapes_.width());
        PocketKey key{shapes_.map_cells(band, row, 0), kind_, true};
        return !visitor_.wants(key) || visitor_.found({std::move(key), std::move(band), {}, start_row, row, row});
    }

    const Shapes& shapes_;
    FindingKind kind_;
    std::span<const int> among_;
    const PocketVisitor& visitor_;
    Effort& effort_;
    std::vector<int> closers_;
};

// The lowest row whose pockets may differ between the two.
int first_changed_row(const Shapes& a, const Shapes& b) {
    int y = 0;
    while (y < a.height() && std::ranges::all_of(a.in_use(), [&](int it) { return a.row(it, y) == b.row(it, y); }))
        ++y;
    return y - 1;
}

} // namespace

std::span<const FindingKind> pocket_kinds(const Shapes& shapes) {
    static constexpr std::array kinds{FindingKind::trap, FindingKind::ammo_trap};
    return std::span(kinds).first(shapes.ammo() > 0 ? 2 : 1);
}

bool search_row(const Reach& reach, int y, FindingKind kind, const PocketVisitor& visitor, Effort& effort) {
    // To lay out a row for one region is far less than a step.
    if (!effort.spend(1 + std::ssize(reach.shapes().in_use()) / 4)) return false;
    return search_row_among(reach, y, kind, reach.shapes().in_use(), visitor, effort);
}

bool search_row_among(const Reach& reach, int y, FindingKind kind, std::span<const int> among,
                      const PocketVisitor& visitor, Effort& effort) {
    if (y == start_row) return StartSearch(reach.shapes(), kind, among, visitor, effort).run();
    return RowSearch(reach, y, kind, among, visitor, effort).run();
}

bool search_pool(const Reach& reach, const PocketVisitor& visitor, Effort& effort) {
    const int first = visitor.before ? first_changed_row(reach.shapes(), visitor.before->shapes()) : start_row;
    for (int y = first; y < reach.shapes().height(); ++y)
        for (const FindingKind kind : pocket_kinds(reach.shapes()))
            if (!search_row(reach, y, kind, visitor, effort)) return false;
    return true;
}

std::optional<Pocket> find_pocket(const Reach& reach, const PocketKey& key, Effort& effort) {
    const Shapes& shapes = reach.shapes();
    std::vector<int> among;
    std::set<int> rows;
    if (key.seam) rows = {start_row, shapes.height() - 1};
    for (const int region : shapes.in_use())
        for (const Point cell : key.cells) {
            const Point local = cell - shapes.map_cell(region, 0, 0);
            if (!Rect{0, 0, shapes.width(), shapes.height()}.contains(Point{local.x, -local.y})) continue;
            if (among.empty() || among.back() != region) among.push_back(region);
            if (!key.seam) rows.insert(-local.y);
        }
    std::optional<Pocket> found;
    const PocketVisitor visitor{[&](const PocketKey& other) { return other == key; },
                                [&](Pocket pocket) {
                                    found = std::move(pocket);
                                    return false;
                                }};
    for (const int y : rows)
        if (!search_row_among(reach, y, key.kind, among, visitor, effort)) break;
    return found;
}

} // namespace gulch::canyon
