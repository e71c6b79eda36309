#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>

namespace gulch {

// Division and remainder that round toward minus infinity, for coordinates that may be negative.
template <class T>
constexpr T floor_div(T value, T divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}
template <class T>
constexpr T floor_mod(T value, T divisor) {
    return value - floor_div(value, divisor) * divisor;
}
template <class T>
constexpr T ceil_div(T value, T divisor) {
    return -floor_div<T>(-value, divisor);
}

template <class T>
struct BasicPoint {
    T x = 0;
    T y = 0;

    friend constexpr auto operator<=>(BasicPoint, BasicPoint) = default;
    friend constexpr BasicPoint operator+(BasicPoint a, BasicPoint b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr BasicPoint operator-(BasicPoint a, BasicPoint b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr BasicPoint operator*(BasicPoint a, T factor) { return {a.x * factor, a.y * factor}; }
    constexpr BasicPoint operator-() const { return {-x, -y}; }
    constexpr BasicPoint& operator+=(BasicPoint other) { return *this = *this + other; }
    constexpr BasicPoint& operator-=(BasicPoint other) { return *this = *this - other; }
};

template <class T>
struct BasicSize {
    T width = 0;
    T height = 0;

    friend constexpr bool operator==(BasicSize, BasicSize) = default;
    constexpr bool empty() const { return width <= 0 || height <= 0; }
};

// Right and bottom lie just outside the rectangle.
template <class T>
struct BasicRect {
    T x = 0;
    T y = 0;
    T width = 0;
    T height = 0;

    static constexpr BasicRect at(BasicPoint<T> origin, BasicSize<T> size) {
        return {origin.x, origin.y, size.width, size.height};
    }
    static constexpr BasicRect from_edges(T left, T top, T right, T bottom) {
        return {left, top, right - left, bottom - top};
    }

    friend constexpr bool operator==(BasicRect, BasicRect) = default;
    constexpr T right() const { return x + width; }
    constexpr T bottom() const { return y + height; }
    constexpr BasicPoint<T> origin() const { return {x, y}; }
    constexpr BasicPoint<T> centre() const { return {x + width / 2, y + height / 2}; }
    constexpr BasicSize<T> size() const { return {width, height}; }
    constexpr bool empty() const { return size().empty(); }
    constexpr bool contains(BasicPoint<T> p) const { return p.x >= x && p.y >= y && p.x < right() && p.y < bottom(); }
    constexpr bool contains(BasicRect other) const {
        return other.x >= x && other.y >= y && other.right() <= right() && other.bottom() <= bottom();
    }
    constexpr bool overlaps(BasicRect other) const { return !intersected(other).empty(); }
    constexpr BasicRect moved(BasicPoint<T> by) const { return {x + by.x, y + by.y, width, height}; }
    constexpr BasicRect grown(T by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
    constexpr BasicRect intersected(BasicRect other) const {
        const T left = std::max(x, other.x), top = std::max(y, other.y);
        const T end_x = std::min(right(), other.right()), end_y = std::min(bottom(), other.bottom());
        return end_x > left && end_y > top ? from_edges(left, top, end_x, end_y) : BasicRect{};
    }
    constexpr BasicRect united(BasicRect other) const {
        if (empty()) return other;
        if (other.empty()) return *this;
        return from_edges(std::min(x, other.x), std::min(y, other.y), std::max(right(), other.right()),
                          std::max(bottom(), other.bottom()));
    }
};

using Point = BasicPoint<int>;
using Size = BasicSize<int>;
using Rect = BasicRect<int>;
using PointF = BasicPoint<double>;
using SizeF = BasicSize<double>;
using RectF = BasicRect<double>;

// Whole coordinates stay within this distance of 0, so that the difference of any two fits an int.
inline constexpr int max_coordinate = (1 << 30) - 64;

constexpr std::int64_t area(Size size) {
    return size.empty() ? 0 : std::int64_t{size.width} * size.height;
}
constexpr Rect unit_rect(Point cell) {
    return {cell.x, cell.y, 1, 1};
}
constexpr PointF to_real(Point p) {
    return {static_cast<double>(p.x), static_cast<double>(p.y)};
}
constexpr SizeF to_real(Size s) {
    return {static_cast<double>(s.width), static_cast<double>(s.height)};
}
constexpr RectF to_real(Rect r) {
    return RectF::at(to_real(r.origin()), to_real(r.size()));
}
inline int floor_to_int(double value) {
    return std::isnan(value) ? 0
                             : static_cast<int>(std::clamp<double>(std::floor(value), -max_coordinate, max_coordinate));
}
inline Point floored(PointF p) {
    return {floor_to_int(p.x), floor_to_int(p.y)};
}
// The smallest whole rectangle that holds `r`.
inline Rect enclosing(RectF r) {
    return Rect::from_edges(floor_to_int(r.x), floor_to_int(r.y), -floor_to_int(-r.right()),
                            -floor_to_int(-r.bottom()));
}

} // namespace gulch
