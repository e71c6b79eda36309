#include "core/edit/automap/matching.hpp"

#include "core/base/task.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <deque>
#include <set>

namespace gulch::automap {
namespace {

using chunks::Bits;
using chunks::side;

// Conditions this near a rule's corner are tested for a whole chunk at once, and the rest one place at a time.
constexpr int margin = 8;
constexpr int window_side = side + margin;

// A chunk of one layer with its margin to the right and below.
using Window = std::array<Gid, window_side * window_side>;
// Which of those cells fit a pattern.
struct Plane {
    std::array<std::uint32_t, window_side> inner;
    std::array<std::uint32_t, window_side> outer; // The margin's columns.
};

Plane plane_of(const Window& cells, Pattern pattern) {
    static_assert(std::endian::native == std::endian::little && margin == 8);
    std::array<std::uint8_t, std::tuple_size_v<Window>> fits;
    for (std::size_t place = 0; place < fits.size(); ++place)
        fits[place] = pattern.fits(cells[place]);
    // One product gathers the low bits of eight bytes.
    const auto eight_at = [&](int place) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, &fits[place], sizeof bytes);
        return static_cast<std::uint32_t>(bytes * 0x0102040810204080 >> 56);
    };
    Plane plane;
    for (int y = 0, row = 0; y < window_side; ++y, row += window_side) {
        plane.inner[y] = eight_at(row) | eight_at(row + 8) << 8 | eight_at(row + 16) << 16 | eight_at(row + 24) << 24;
        plane.outer[y] = eight_at(row + side);
    }
    return plane;
}

bool is_none(const Bits& bits) {
    std::uint32_t any = 0;
    for (const std::uint32_t row : bits)
        any |= row;
    return any == 0;
}

class ChunkMatcher {
public:
    ChunkMatcher(const Scene& scene, Point index) : scene_(scene), index_(index) {}

    Bits matches(const Rule& rule, Bits places) {
        if (rule.options.period != Point{1, 1})
            keep(places, [&](Point place) { return is_in_step(rule.options, place); });
        Bits found{};
        for (const Input& input : rule.inputs) {
            Bits left = places;
            for (const Condition& condition : input) {
                if (is_none(left)) break;
                narrow(left, condition);
            }
            for (int y = 0; y < side; ++y)
                found[y] |= left[y];
        }
        return found;
    }

private:
    template <class Test>
    void keep(Bits& places, Test test) const {
        chunks::for_each_bit(index_, Bits(places), [&](int place, Point cell) {
            if (!test(cell)) places[place / side] &= ~(std::uint32_t{1} << (place % side));
        });
    }

    void narrow(Bits& places, const Condition& condition) {
        const auto [dx, dy] = condition.cell;
        if (dx > margin || dy > margin)
            return keep(places, [&](Point place) { return scene_.holds(condition, place); });
        Bits fits{};
        for (const std::size_t pattern : condition.patterns) {
            const Plane& cells = plane(pattern);
            for (int y = 0; y < side; ++y)
                fits[y] |= cells.inner[y + dy] >> dx | cells.outer[y + dy] << 1 << (side - 1 - dx);
        }
        const std::uint32_t flip = condition.excludes ? ~std::uint32_t{0} : 0;
        for (int y = 0; y < side; ++y)
            places[y] &= fits[y] ^ flip;
    }

    const Plane& plane(std::size_t number) {
        if (planes_.empty()) planes_.resize(scene_.patterns.size());
        if (planes_[number]) return *planes_[number];
        const Pattern pattern = scene_.patterns[number];
        return *(planes_[number] = &store_.emplace_back(plane_of(window(pattern.layer), pattern)));
    }

    const Window& window(std::size_t layer) {
        const auto [entry, is_new] = windows_.try_emplace(layer);
        Window& cells = entry->second;
        if (!is_new) return cells;
        for (const Point part : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
            const chunks::Cells& chunk = scene_.layers[layer]->chunk(index_ + part);
            for (int y = 0; y < (part.y == 0 ? side : margin); ++y) {
                Gid* row = &cells[(part.y * side + y) * window_side];
                if (part.x == 0)
                    std::copy_n(&chunk[y * side], side, row);
                else
                    std::copy_n(&chunk[y * side], margin, row + side);
            }
        }
        const Rect area = Rect::at(index_ * side, {window_side, window_side}), inside = Rect::at({}, scene_.size);
        if (scene_.border >= Border::repeated && !inside.contains(area))
            for (int place = 0; place < std::ssize(cells); ++place)
                if (const Point cell = area.origin() + Point{place % window_side, place / window_side};
                    !inside.contains(cell))
                    cells[place] = scene_.at(layer, cell);
        return cells;
    }

    const Scene& scene_;
    Point index_;
    std::map<std::size_t, Window> windows_;
    std::vector<const Plane*> planes_; // By pattern.
    std::deque<Plane> store_;
};

} // namespace

const chunks::Cells& Draft::chunk(Point index) const {
    const auto edited = edited_.find(index);
    return edited == edited_.end() ? chunks::cells_at(base_, index) : edited->second;
}

void Draft::open(Point index) {
    last_index_ = index;
    last_ = &edited_.try_emplace(index, chunks::cells_at(base_, index)).first->second;
}

CellGrid& Draft::cells() {
    for (const auto& [index, chunk] : std::exchange(edited_, {}))
        base_.write(chunks::area_of(index), chunk);
    last_ = nullptr;
    return base_;
}

Gid Scene::at(std::size_t layer, Point cell) const {
    if (border == Border::wrapped) cell = {floor_mod(cell.x, size.width), floor_mod(cell.y, size.height)};
    if (border == Border::repeated)
        cell = {std::clamp(cell.x, 0, size.width - 1), std::clamp(cell.y, 0, size.height - 1)};
    return layers[layer]->at(cell);
}

bool Scene::holds(const Condition& condition, Point place) const {
    const Gid gid = at(patterns[condition.patterns.front()].layer, place + condition.cell);
    return condition.excludes !=
           std::ranges::any_of(condition.patterns, [&](std::size_t pattern) { return patterns[pattern].fits(gid); });
}

bool Scene::matches(const Rule& rule, Point place) const {
    return std::ranges::any_of(rule.inputs, [&](const Input& input) {
        return std::ranges::all_of(input, [&](const Condition& condition) { return holds(condition, place); });
    });
}

std::vector<CellSelection> find_matches(const Scene& scene, std::span<const Search> searches) {
    std::set<const CellSelection*> regions;
    std::vector<Point> indices;
    for (const Search& search : searches)
        if (regions.insert(search.places).second)
            for (const auto& [index, bits] : search.places->chunks())
                indices.push_back(index);
    std::ranges::sort(indices);
    indices.erase(std::ranges::unique(indices).begin(), indices.end());

    std::vector<std::vector<std::pair<std::size_t, Bits>>> found(indices.size());
    // Few chunks are not worth waking another thread.
    constexpr std::size_t batch = 16;
    parallel_for((indices.size() + batch - 1) / batch, [&](std::size_t part) {
        for (std::size_t chunk = part * batch; chunk < std::min(indices.size(), (part + 1) * batch); ++chunk) {
            ChunkMatcher matcher(scene, indices[chunk]);
            for (std::size_t number = 0; number < searches.size(); ++number) {
                const Search& search = searches[number];
                const Bits bits = matcher.matches(*search.rule, search.places->bits_at(indices[chunk]));
                if (!is_none(bits)) found[chunk].emplace_back(number, bits);
            }
        }
    });
    std::vector<CellSelection> matches(searches.size());
    for (std::size_t chunk = 0; chunk < indices.size(); ++chunk)
        for (const auto& [number, bits] : std::exchange(found[chunk], {}))
            matches[number].add(indices[chunk], bits);
    return matches;
}

} // namespace gulch::automap
