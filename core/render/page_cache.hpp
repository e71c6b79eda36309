#pragma once

#include "core/render/draw_map.hpp"

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace gulch {

// A square of the map's picture, with premultiplied alpha and no background.
struct Page {
    std::size_t slot = 0;      // Small, and unique among the pages shown: keep one texture for each.
    std::uint64_t version = 0; // Differs whenever the slot's pixels do. Never 0.
    RectF area;                // In map pixels. Pages never overlap.
    ConstImageView image;      // PageCache::page_side square, with no gap between rows.
};

struct PageView {
    std::vector<Page> pages; // Valid until the next update. Blank ones are left out.
    bool finished = true;    // If not, some pages are out of date: update again on the next frame.
    std::optional<std::int64_t> next_animation_ms; // The DrawOptions::time_ms at which a visible tile next changes.
    std::int64_t pixels_drawn = 0;                 // In this update.
};

// Keeps the part of a map's picture that a canvas shows, and redraws only what edits and animations touch.
class PageCache {
public:
    static constexpr int page_side = 256;

    PageCache();
    PageCache(PageCache&&) noexcept;
    PageCache& operator=(PageCache&&) noexcept;
    ~PageCache();

    // `visible` is in map pixels. Up to zoom 1, a pixel of a page is a pixel of the screen, with map pixel (0, 0) on
    // a pixel's corner; above, pages stay at 1:1 for the GPU to enlarge. Drawing stops once `budget` is spent.
    const PageView& update(const Map& map, double zoom, RectF visible, const DrawOptions& options = {},
                           std::chrono::microseconds budget = std::chrono::milliseconds(8));

private:
    class Store;
    std::unique_ptr<Store> store_;
};

} // namespace gulch
