#include "core/render/pixels/kernels.hpp"

#include <algorithm>

// These add nothing that the loops below use.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/pixels/kernels.cpp"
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

// Sets each pixel to combine(target, source). The compiler drops the loads that `combine` ignores.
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
            hn::StoreU(combine(wide, hn::LoadU(wide, out + x), hn::LoadU(wide, in + x)), wide, out + x);
        if (x + hn::Lanes(narrow) <= width) {
            hn::StoreU(combine(narrow, hn::LoadU(narrow, out + x), hn::LoadU(narrow, in + x)), narrow, out + x);
            x += hn::Lanes(narrow);
        }
        if (const std::size_t rest = width - x; rest > 0)
            hn::StoreN(combine(narrow, hn::LoadN(narrow, out + x, rest), hn::LoadN(narrow, in + x, rest)), narrow,
                       out + x, rest);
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

BlockBits classify_blocks(ConstImageView row) {
    return HWY_DYNAMIC_DISPATCH(classify_kernel)(row);
}

} // namespace gulch::render
#endif
