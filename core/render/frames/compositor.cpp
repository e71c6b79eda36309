#include "core/render/frames/compositor.hpp"

#include <ranges>

namespace gulch::render {
namespace {

// A strip is a row of 64 blocks, so that a word holds one bit for each.
constexpr Size strip_size{64 * block_size.width, block_size.height};

std::uint64_t blocks_touching(Rect strip, int left, int right) {
    return bits_between(floor_div(left - strip.x, block_size.width), ceil_div(right - strip.x, block_size.width));
}

// The blocks of the strip that show some pixel of `shown` outside `area`.
std::uint64_t blocks_not_within(Rect strip, Rect shown, Rect area) {
    if (area.height < shown.height) return ~std::uint64_t{0};
    return (area.x > shown.x ? blocks_touching(strip, shown.x, area.x) : 0) |
           (area.right() < shown.right() ? blocks_touching(strip, area.right(), shown.right()) : 0);
}

template <class Visit>
void for_each_part(Rect strip, Rect area, std::uint64_t blocks, Visit&& visit) {
    for_each_bit_run(blocks, [&](int first, int count) {
        visit(area.intersected({strip.x + first * block_size.width, area.y, count * block_size.width, area.height}));
    });
}

} // namespace

// Looks from the top patch down for what each must draw. Returns the blocks in which the sky shows.
std::uint64_t Compositor::plan(Rect strip, Rect shown, std::span<const Patch> patches) {
    steps_.clear();
    std::uint64_t open = blocks_touching(strip, shown.x, shown.right());
    for (const Patch& patch : patches | std::views::reverse) {
        const Rect area = patch.area.intersected(shown);
        if (area.empty()) continue;
        const Point from = Point{strip.x, area.y} - patch.image_origin;
        const BlockBits bits = patch.coverage->read(from.x, from.y, from.y + area.height);
        const std::uint64_t drawn = open & bits.inked & blocks_touching(strip, area.x, area.right());
        const std::uint64_t opaque = patch.blend == BlendMode::normal ? drawn & ~bits.see_through : 0;
        if (drawn != 0) steps_.push_back({&patch, area, opaque, drawn & ~opaque});
        open &= ~opaque | blocks_not_within(strip, shown, area);
    }
    return open;
}

void Compositor::compose(ImageView frame, Pixel sky, std::span<const Patch> patches) {
    // Strips line up with the top patch's blocks, so that none of its opaque or empty ones counts as mixed.
    const Point phase = patches.empty() ? Point{} : patches.back().image_origin;
    const int misalignment =
        static_cast<int>(reinterpret_cast<std::uintptr_t>(frame.pixels) / sizeof(Pixel) % block_size.width);
    for (int y = -floor_mod(-phase.y, strip_size.height); y < frame.size.height; y += strip_size.height)
        for (int x = -misalignment; x < frame.size.width; x += strip_size.width) {
            const Rect strip = Rect::at({x, y}, strip_size), shown = strip.intersected(frame.bounds());
            for_each_part(strip, shown, plan(strip, shown, patches),
                          [&](Rect part) { fill_pixels(frame.view(part), sky); });
            for (const Step& step : steps_ | std::views::reverse) {
                const auto source = [&](Rect part) {
                    return step.patch->image.view(part.moved(-step.patch->image_origin));
                };
                for_each_part(strip, step.area, step.copied,
                              [&](Rect part) { copy_pixels(frame.view(part), source(part)); });
                for_each_part(strip, step.area, step.blended,
                              [&](Rect part) { blend_pixels(frame.view(part), source(part), step.patch->blend); });
            }
        }
}

} // namespace gulch::render
