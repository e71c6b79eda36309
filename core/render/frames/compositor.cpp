#include "core/render/frames/compositor.hpp"

#include <bit>
#include <ranges>
#include <utility>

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

void Compositor::reserve(std::size_t patches, std::size_t depth, Size frame) {
    steps_.reserve(patches);
    runs_.reserve(2 * patches + (depth + 1) * (frame.width / block_size.width + 2));
}

void Compositor::flush(ImageView frame, int top) {
    draw_runs(frame.view(frame.bounds().intersected({0, top, frame.size.width, strip_size.height})), runs_);
    runs_.clear();
}

void Compositor::draw(ImageView frame, Rect strip, const Step& step) {
    const Patch& patch = *step.patch;
    const auto source = [&](Rect part) { return patch.image.view(part.moved(-patch.image_origin)); };
    if (patch.blend != BlendMode::normal || step.area.height < strip.intersected(frame.bounds()).height) {
        flush(frame, strip.y);
        for_each_part(strip, step.area, step.copied | step.blended,
                      [&](Rect part) { blend_pixels(frame.view(part), source(part), patch.blend); });
        return;
    }
    for (const auto& [action, blocks] : {std::pair(Run::Action::copy, step.copied), {Run::Action::blend, step.blended}})
        for_each_part(strip, step.area, blocks, [&](Rect part) {
            runs_.push_back({action, part.x, part.width, source(part).pixels, patch.image.stride});
        });
}

void Compositor::compose(ImageView frame, Pixel sky, std::span<const Patch> patches) {
    // Strips begin with the top patch's rows of blocks, and with the frame's cache lines.
    const int top = patches.empty() ? 0 : -floor_mod(-patches.back().image_origin.y, strip_size.height);
    const int left = -static_cast<int>(std::bit_cast<std::uintptr_t>(frame.pixels) / sizeof(Pixel) % block_size.width);
    for (int y = top; y < frame.size.height; y += strip_size.height) {
        for (int x = left; x < frame.size.width; x += strip_size.width) {
            const Rect strip = Rect::at({x, y}, strip_size), shown = strip.intersected(frame.bounds());
            for_each_part(strip, shown, plan(strip, shown, patches),
                          [&](Rect part) { runs_.push_back({Run::Action::fill, part.x, part.width, &sky}); });
            for (const Step& step : steps_ | std::views::reverse)
                draw(frame, strip, step);
        }
        flush(frame, y);
    }
}

} // namespace gulch::render
