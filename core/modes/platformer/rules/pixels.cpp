#include "core/modes/platformer/rules/pixels.hpp"

#include <pixman.h>

#include <algorithm>
#include <array>
#include <map>
#include <new>
#include <ranges>

namespace gulch::platformer {
namespace {

// The first pixel whose middle is at or after this place. Rounding errors must not move an edge that lies on a middle.
int first_pixel(double place) {
    return -floor_to_int(0.5 + 1e-7 - place);
}

// Pixman joins boxes along x, so it is given them with the axes swapped.
class Region {
public:
    explicit Region(const Boxes& boxes) {
        std::vector<pixman_box32_t> swapped;
        swapped.reserve(boxes.size());
        for (const Rect box : boxes)
            swapped.push_back({box.y, box.x, box.bottom(), box.right()});
        if (!pixman_region32_init_rects(&region_, swapped.data(), static_cast<int>(swapped.size())))
            throw std::bad_alloc();
    }
    Region(const Region&) = delete;
    Region& operator=(const Region&) = delete;
    ~Region() { pixman_region32_fini(&region_); }

    void remove(const Region& other) {
        if (!pixman_region32_subtract(&region_, &region_, &other.region_)) throw std::bad_alloc();
    }

    // Pixman cuts every box at each edge of any other, so like neighbours are put together again.
    Boxes boxes() const {
        int count = 0;
        const pixman_box32_t* first = pixman_region32_rectangles(&region_, &count);
        Boxes all;
        std::map<std::pair<int, int>, std::size_t> latest;
        for (const pixman_box32_t box : std::span(first, count)) {
            const auto [like, is_new] = latest.try_emplace({box.x1, box.x2});
            if (!is_new && all[like->second].right() == box.y1) {
                all[like->second].width += box.y2 - box.y1;
            } else {
                like->second = all.size();
                all.push_back(Rect::from_edges(box.y1, box.x1, box.y2, box.x2));
            }
        }
        return all;
    }

private:
    pixman_region32_t region_{};
};

double turn(PointF a, PointF b, PointF c) {
    const double area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    return std::abs(area) < 1e-6 ? 0 : area;
}

} // namespace

void add_polygon(Boxes& boxes, std::span<const PointF> corners, Rect clip) {
    const auto add = [&](int left, double top, int right, double bottom) {
        const Rect box = Rect::from_edges(left, first_pixel(top), right, first_pixel(bottom)).intersected(clip);
        if (!box.empty()) boxes.push_back(box);
    };
    std::vector<int> edges{clip.x, clip.right()};
    for (const PointF corner : corners)
        edges.push_back(std::clamp(first_pixel(corner.x), clip.x, clip.right()));
    std::ranges::sort(edges);
    // Between two corners the same sides cross every column. If those are level, one column stands for all.
    std::vector<std::pair<PointF, PointF>> sides;
    std::vector<double> heights;
    for (const auto [left, right] : edges | std::views::pairwise) {
        sides.clear();
        for (std::size_t index = 0; index < corners.size() && left < right; ++index) {
            const auto [a, b] = std::minmax(corners[index], corners[(index + 1) % corners.size()]);
            if (first_pixel(a.x) <= left && right <= first_pixel(b.x)) sides.emplace_back(a, b);
        }
        const bool level = std::ranges::all_of(sides, [](const auto& side) { return side.first.y == side.second.y; });
        for (int x = left, width = level ? right - left : 1; x < right; x += width) {
            heights.clear();
            for (const auto& [a, b] : sides)
                heights.push_back(a.y + (b.y - a.y) * (x + 0.5 - a.x) / (b.x - a.x));
            std::ranges::sort(heights);
            for (std::size_t index = 1; index < heights.size(); index += 2)
                add(x, heights[index - 1], x + width, heights[index]);
        }
    }
}

void add_polyline(Boxes& boxes, std::span<const PointF> points, Rect clip) {
    for (const auto [a, b] : points | std::views::pairwise) {
        // A line between two rows or columns takes the later one, so a floor is where it was drawn.
        const PointF across = std::abs(b.x - a.x) >= std::abs(b.y - a.y) ? PointF{0, 1} : PointF{1, 0};
        const PointF before = across * -0.499, after = across * 0.501;
        add_polygon(boxes, std::array{a + before, b + before, b + after, a + after}, clip);
    }
}

bool crosses_itself(std::span<const PointF> corners) {
    for (std::size_t first = 0; first < corners.size(); ++first)
        for (std::size_t second = first + 2; second < corners.size(); ++second) {
            const PointF a = corners[first], b = corners[first + 1];
            const PointF c = corners[second], d = corners[(second + 1) % corners.size()];
            if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
        }
    return false;
}

Boxes joined(const Boxes& boxes, const Boxes& holes) {
    if (boxes.size() <= 1 && holes.empty()) return boxes;
    Region region(boxes);
    region.remove(Region(holes));
    return region.boxes();
}

} // namespace gulch::platformer
