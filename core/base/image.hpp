#pragma once

#include "core/base/colour.hpp"
#include "core/base/geometry.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace gulch {

// Rows of pixels that something else owns. `stride` counts pixels.
template <class P>
struct BasicImageView {
    P* pixels = nullptr;
    Size size;
    std::ptrdiff_t stride = 0;

    Rect bounds() const { return Rect::at({}, size); }
    P* row(int y) const { return pixels + y * stride; }
    P& at(Point p) const { return row(p.y)[p.x]; }
    // `part` must lie inside.
    BasicImageView view(Rect part) const { return {row(part.y) + part.x, part.size(), stride}; }
    operator BasicImageView<const P>() const { return {pixels, size, stride}; }
};
using ImageView = BasicImageView<Pixel>;
using ConstImageView = BasicImageView<const Pixel>;

class Image {
public:
    Image() = default;
    explicit Image(Size size, Pixel fill = 0) : size_(size), pixels_(static_cast<std::size_t>(area(size)), fill) {}

    Size size() const { return size_; }
    Rect bounds() const { return Rect::at({}, size_); }
    ImageView view() { return {pixels_.data(), size_, size_.width}; }
    ConstImageView view() const { return {pixels_.data(), size_, size_.width}; }
    Pixel& at(Point p) { return view().at(p); }
    Pixel at(Point p) const { return view().at(p); }
    std::span<Pixel> pixels() { return pixels_; }
    std::span<const Pixel> pixels() const { return pixels_; }

    friend bool operator==(const Image&, const Image&) = default;

private:
    Size size_;
    std::vector<Pixel> pixels_;
};

} // namespace gulch
