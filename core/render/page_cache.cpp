#include "core/render/page_cache.hpp"

#include "core/render/blit.hpp"
#include "core/render/scene/scene.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <ranges>
#include <tuple>
#include <utility>

namespace gulch {
namespace {

using namespace render;
using Clock = std::chrono::steady_clock;

constexpr int side = PageCache::page_side;
constexpr std::size_t spare_pages = 128; // Kept beyond those in view.
constexpr int most_pages_across = 64;

// Unique across caches, so that several can share one set of textures.
std::uint64_t next_version() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

Rect pages_around(Rect pixels) {
    return Rect::from_edges(floor_div(pixels.x, side), floor_div(pixels.y, side), ceil_div(pixels.right(), side),
                            ceil_div(pixels.bottom(), side));
}

bool is_blank(const Image& image) {
    return std::ranges::all_of(image.pixels(), [](Pixel pixel) { return pixel == 0; });
}

struct Sheet {
    std::size_t slot = 0;
    Rect area; // In the picture at the cache's zoom.
    Image image;
    std::uint64_t version = 0;
    bool blank = true;
    Rect stale;
    std::uint64_t stale_since = 0; // These two count updates.
    std::uint64_t last_shown = 0;
    Rect animated;
    StillTime still;
};

} // namespace

class PageCache::Store {
public:
    const PageView& update(const Map& map, double zoom, RectF visible, const DrawOptions& options,
                           Clock::time_point deadline) {
        ++updates_;
        view_ = {};
        zoom = std::min(zoom, 1.);
        if (!(zoom > 0)) return view_;
        std::map<Point, Sheet> former;
        const double former_zoom = std::exchange(zoom_, zoom);
        if (former_zoom != zoom) {
            former = std::exchange(sheets_, {});
            free_slots_.clear();
        }
        note_changes(scene_.show(map, zoom, options));

        const Rect pixels = enclosing(scaled(visible, zoom));
        const std::vector<Sheet*> shown = sheets_over(pixels, options.time_ms);
        for (Sheet* sheet : in_order_of_need(shown, pixels.centre())) {
            if (view_.pixels_drawn == 0 || Clock::now() < deadline)
                redraw(*sheet, options.time_ms);
            else if (!former.empty())
                borrow(*sheet, former, former_zoom / zoom);
        }
        for (const Sheet* sheet : shown)
            report(*sheet);
        evict(shown.size() + spare_pages);
        return view_;
    }

private:
    void mark(Sheet& sheet, Rect area) const {
        area = area.intersected(sheet.area);
        if (area.empty()) return;
        if (sheet.stale.empty()) sheet.stale_since = updates_;
        sheet.stale = sheet.stale.united(area);
    }

    void mark(Rect area) {
        if (area.empty()) return;
        const Rect pages = pages_around(area);
        // Sheets are in order of x.
        for (auto at = sheets_.lower_bound(pages.origin()); at != sheets_.end() && at->first.x < pages.right(); ++at)
            mark(at->second, area);
    }

    void note_changes(Scene::Change change) {
        if (change == Scene::Change::everything)
            for (Sheet& sheet : sheets_ | std::views::values)
                mark(sheet, sheet.area);
        for (const SceneLayer& layer : scene_.layers())
            for (const Rect area : layer.changed)
                mark(area);
    }

    std::vector<Sheet*> sheets_over(Rect pixels, std::int64_t time_ms) {
        std::vector<Sheet*> shown;
        if (pixels.empty()) return shown;
        Rect pages = pages_around(pixels);
        pages = pages.intersected(Rect::at(pages.origin(), {most_pages_across, most_pages_across}));
        for (int y = pages.y; y < pages.bottom(); ++y)
            for (int x = pages.x; x < pages.right(); ++x) {
                Sheet& sheet = sheet_at({x, y});
                sheet.last_shown = updates_;
                if (!sheet.still.contains(time_ms)) mark(sheet, sheet.animated);
                shown.push_back(&sheet);
            }
        return shown;
    }

    Sheet& sheet_at(Point index) {
        const auto [entry, added] = sheets_.try_emplace(index);
        Sheet& sheet = entry->second;
        if (!added) return sheet;
        sheet.slot = free_slots_.empty() ? sheets_.size() - 1 : free_slots_.back();
        if (!free_slots_.empty()) free_slots_.pop_back();
        sheet.area = Rect::at(index * side, {side, side});
        mark(sheet, sheet.area);
        return sheet;
    }

    // Those that have waited longest, and then those nearest the middle.
    static std::vector<Sheet*> in_order_of_need(std::vector<Sheet*> sheets, Point middle) {
        std::erase_if(sheets, [](const Sheet* sheet) { return sheet->stale.empty(); });
        std::ranges::sort(sheets, {}, [&](const Sheet* sheet) {
            const PointF away = to_real(sheet->area.centre()) - to_real(middle);
            return std::tuple(sheet->stale_since, away.x * away.x + away.y * away.y);
        });
        return sheets;
    }

    void redraw(Sheet& sheet, std::int64_t time_ms) {
        const Rect part = std::exchange(sheet.stale, {});
        if (sheet.image.size().empty()) sheet.image = Image(sheet.area.size());
        const ImageView pixels = sheet.image.view().view(part.moved(-sheet.area.origin()));
        fill(pixels, 0);
        const Painted painted = scene_.paint(pixels, part.origin(), time_ms);
        if (part.contains(sheet.animated)) {
            sheet.animated = {};
            sheet.still = {};
        }
        sheet.animated = sheet.animated.united(painted.animated);
        sheet.still.narrow(painted.still);
        sheet.version = next_version();
        sheet.blank = is_blank(sheet.image);
        if (sheet.blank) sheet.image = {};
        view_.pixels_drawn += area(part.size());
    }

    // Until there is time to draw it, a page shows what the last zoom showed there.
    static void borrow(Sheet& sheet, const std::map<Point, Sheet>& former, double scale) {
        for (const Sheet& old : former | std::views::values) {
            const Rect part = rounded(scaled(to_real(old.area), 1 / scale)).intersected(sheet.area);
            if (part.empty() || old.blank) continue;
            if (std::exchange(sheet.blank, false)) sheet.image = Image(sheet.area.size());
            sheet.version = next_version();
            const auto old_place = [&](int at, int start) {
                return std::clamp(rounded(at * scale) - start, 0, side - 1);
            };
            std::array<int, side> columns;
            for (int x = 0; x < part.width; ++x)
                columns[x] = old_place(part.x + x, old.area.x);
            for (int y = part.y; y < part.bottom(); ++y) {
                const Pixel* from = old.image.view().row(old_place(y, old.area.y));
                Pixel* to = &sheet.image.at(Point{part.x, y} - sheet.area.origin());
                for (int x = 0; x < part.width; ++x)
                    to[x] = from[columns[x]];
            }
        }
    }

    void report(const Sheet& sheet) {
        if (!sheet.stale.empty()) view_.finished = false;
        if (sheet.still.until != StillTime::never)
            view_.next_animation_ms = std::min(view_.next_animation_ms.value_or(StillTime::never), sheet.still.until);
        if (!sheet.blank)
            view_.pages.push_back(
                {sheet.slot, sheet.version, scaled(to_real(sheet.area), 1 / zoom_), sheet.image.view()});
    }

    void evict(std::size_t most) {
        while (sheets_.size() > most) {
            const auto oldest =
                std::ranges::min_element(sheets_, {}, [](const auto& entry) { return entry.second.last_shown; });
            free_slots_.push_back(oldest->second.slot);
            sheets_.erase(oldest);
        }
    }

    Scene scene_;
    double zoom_ = 1;
    std::map<Point, Sheet> sheets_;
    std::vector<std::size_t> free_slots_;
    std::uint64_t updates_ = 0;
    PageView view_;
};

PageCache::PageCache() : store_(std::make_unique<Store>()) {}
PageCache::PageCache(PageCache&&) noexcept = default;
PageCache& PageCache::operator=(PageCache&&) noexcept = default;
PageCache::~PageCache() = default;

const PageView& PageCache::update(const Map& map, double zoom, RectF visible, const DrawOptions& options,
                                  std::chrono::microseconds budget) {
    return store_->update(map, zoom, visible, options, Clock::now() + budget);
}

} // namespace gulch
