#include "core/render/pixels/kernels.hpp"

#include <algorithm>

// These add nothing that the loops below use.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/pixels/kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gulch::render::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Wide = hn::CappedTag<Pixel, block_size.width>;
using Narrow = hn::CappedTag<Pixel, block_size.width / 2>;

// Every channel times `factor` / 255, rounded as Qt does, so that pictures agree with Tiled's.
template <class D>
HWY_INLINE hn::Vec<D> scaled(D d, hn::Vec<D> pixels, hn::Vec<D> factor) {
    const hn::Repartition<std::uint16_t, D> pairs;
    const auto by = hn::BitCast(pairs, hn::Or(factor, hn::ShiftLeft<16>(factor)));
    const auto low_byte = hn::Set(pairs, 0xFF), half = hn::Set(pairs, 0x80);
    auto low = hn::Mul(hn::And(hn::BitCast(pairs, pixels), low_byte), by);
    auto high = hn::Mul(hn::ShiftRight<8>(hn::BitCast(pairs, pixels)), by);
    low = hn::Add(hn::Add(low, half), hn::ShiftRight<8>(low));
    high = hn::Add(hn::Add(high, half), hn::ShiftRight<8>(high));
    return hn::BitCast(d, hn::Or(hn::ShiftRight<8>(low), hn::AndNot(low_byte, high)));
}

struct Fill {
    Pixel colour;
    template <class D>
    HWY_INLINE auto operator()(D d, hn::Vec<D>, hn::Vec<D>) const {
        return hn::Set(d, colour);
    }
};

struct Copy {
    template <class D>
    HWY_INLINE auto operator()(D, hn::Vec<D>, hn::Vec<D> source) const {
        return source;
    }
};

struct Blend {
    template <class D>
    HWY_INLINE auto operator()(D d, hn::Vec<D> below, hn::Vec<D> source) const {
        return hn::Add(source, scaled(d, below, hn::ShiftRight<24>(hn::Not(source))));
    }
};

struct Fade {
    Pixel opacity;
    template <class D>
    HWY_INLINE auto operator()(D d, hn::Vec<D> pixels, hn::Vec<D>) const {
        return scaled(d, pixels, hn::Set(d, opacity));
    }
};

// These set each pixel to combine(target, source). The compiler drops the loads that `combine` ignores.
template <class D, class Combine>
HWY_INLINE void apply_to_vector(D d, Pixel* out, const Pixel* in, Combine combine) {
    hn::StoreU(combine(d, hn::LoadU(d, out), hn::LoadU(d, in)), d, out);
}

template <class D, class Combine>
HWY_INLINE void apply_to_few(D d, Pixel* out, const Pixel* in, std::size_t count, Combine combine) {
    if (count > 0) hn::StoreN(combine(d, hn::LoadN(d, out, count), hn::LoadN(d, in, count)), d, out, count);
}

template <class Combine>
HWY_INLINE void apply(ImageView target, ConstImageView source, Combine combine) {
    const Wide wide;
    const Narrow narrow;
    const std::size_t width = target.size.width;
    for (int y = 0; y < target.size.height; ++y) {
        Pixel* out = target.row(y);
        const Pixel* in = source.row(y);
        std::size_t x = 0;
        for (; x + hn::Lanes(wide) <= width; x += hn::Lanes(wide))
            apply_to_vector(wide, out + x, in + x, combine);
        if (x + hn::Lanes(narrow) <= width) {
            apply_to_vector(narrow, out + x, in + x, combine);
            x += hn::Lanes(narrow);
        }
        apply_to_few(narrow, out + x, in + x, width - x, combine);
    }
}

void fill_kernel(const ImageView& target, Pixel colour) {
    apply(target, target, Fill{colour});
}

void copy_kernel(const ImageView& target, const ConstImageView& source) {
    apply(target, source, Copy{});
}

void blend_kernel(const ImageView& target, const ConstImageView& source) {
    apply(target, source, Blend{});
}

void fade_kernel(const ImageView& target, std::uint8_t opacity) {
    apply(target, target, Fade{opacity});
}

// For long rows: it stores whole cache lines, and asks for the next row of the source ahead of time.
template <class Combine>
HWY_INLINE void apply_to_run(Pixel* out, const Pixel* in, std::size_t width, std::ptrdiff_t next_row, Combine combine) {
    const Wide d;
    std::size_t x = std::min(width, -reinterpret_cast<std::uintptr_t>(out) / sizeof(Pixel) % hn::Lanes(d));
    apply_to_few(d, out, in, x, combine);
    for (; x + hn::Lanes(d) <= width; x += hn::Lanes(d)) {
        if (next_row != 0) hwy::Prefetch(in + x + next_row);
        apply_to_vector(d, out + x, in + x, combine);
    }
    apply_to_few(d, out + x, in + x, width - x, combine);
}

void runs_kernel(ImageView rows, std::span<const Run> runs) {
    for (int y = 0; y < rows.size.height; ++y)
        for (const Run& run : runs) {
            Pixel* out = rows.row(y) + run.x;
            const Pixel* in = run.source + y * run.source_stride;
            switch (run.action) {
            case Run::Action::fill: apply_to_run(out, out, run.width, 0, Fill{*run.source}); break;
            case Run::Action::copy: apply_to_run(out, in, run.width, run.source_stride, Copy{}); break;
            case Run::Action::blend: apply_to_run(out, in, run.width, run.source_stride, Blend{}); break;
            }
        }
}

BlockBits classify_kernel(const ConstImageView& row) {
    const Wide d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const auto alpha = hn::Set(d, 0xFF000000);
    BlockBits bits;
    for (int x = 0; x < row.size.width; x += lanes) {
        auto any = hn::Zero(d), all = alpha;
        const int rest = row.size.width - x;
        for (int y = 0; y < row.size.height; ++y) {
            const auto pixels = rest >= lanes ? hn::LoadU(d, row.row(y) + x) : hn::LoadN(d, row.row(y) + x, rest);
            any = hn::Or(any, pixels);
            all = hn::And(all, pixels);
        }
        const int block = x / block_size.width;
        bits.inked |= std::uint64_t{!hn::AllTrue(d, hn::Eq(any, hn::Zero(d)))} << block;
        bits.see_through |= std::uint64_t{!hn::AllTrue(d, hn::Eq(all, alpha))} << block;
    }
    return bits;
}

} // namespace
} // namespace gulch::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gulch::render {

HWY_EXPORT(fill_kernel);
HWY_EXPORT(copy_kernel);
HWY_EXPORT(blend_kernel);
HWY_EXPORT(fade_kernel);
HWY_EXPORT(runs_kernel);
HWY_EXPORT(classify_kernel);

void fill_pixels(ImageView target, Pixel colour) {
    HWY_DYNAMIC_DISPATCH(fill_kernel)(target, colour);
}

void copy_pixels(ImageView target, ConstImageView source) {
    HWY_DYNAMIC_DISPATCH(copy_kernel)(target, source);
}

void blend_pixels(ImageView target, ConstImageView source) {
    HWY_DYNAMIC_DISPATCH(blend_kernel)(target, source);
}

void fade_pixels(ImageView target, std::uint8_t opacity) {
    HWY_DYNAMIC_DISPATCH(fade_kernel)(target, opacity);
}

void draw_runs(ImageView rows, std::span<const Run> runs) {
    HWY_DYNAMIC_DISPATCH(runs_kernel)(rows, runs);
}

BlockBits classify_blocks(ConstImageView row) {
    return HWY_DYNAMIC_DISPATCH(classify_kernel)(row);
}

} // namespace gulch::render
#endif
