#include "core/base/png/row_filters.hpp"

// These add nothing that the loops below use.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/base/png/row_filters.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gulch::png::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t pixel_bytes = sizeof(Colour);

// As to_colour does. The dividend and quotient are small enough for a float to be exact.
template <class D>
HWY_INLINE hn::Vec<D> straight_channel(D d, hn::Vec<D> channel, hn::Vec<D> alpha) {
    const hn::RebindToSigned<D> whole;
    const hn::RebindToFloat<D> real;
    const auto dividend = hn::Add(hn::Sub(hn::ShiftLeft<8>(channel), channel), hn::ShiftRight<1>(alpha));
    const auto quotient = hn::Div(hn::ConvertTo(real, hn::BitCast(whole, dividend)),
                                  hn::ConvertTo(real, hn::BitCast(whole, hn::Max(alpha, hn::Set(d, 1)))));
    return hn::And(hn::BitCast(d, hn::ConvertTo(whole, quotient)), hn::Set(d, 255));
}

void straight_kernel(std::span<const Pixel> pixels, std::uint8_t* out) {
    const hn::ScalableTag<Pixel> d;
    const hn::Repartition<std::uint8_t, decltype(d)> bytes;
    const auto full = hn::Set(d, 255);
    for (std::size_t at = 0; at < pixels.size(); at += hn::Lanes(d)) {
        const std::size_t rest = pixels.size() - at;
        const auto in = rest >= hn::Lanes(d) ? hn::LoadU(d, &pixels[at]) : hn::LoadN(d, &pixels[at], rest);
        const auto alpha = hn::ShiftRight<24>(in);
        auto red = hn::And(hn::ShiftRight<16>(in), full), green = hn::And(hn::ShiftRight<8>(in), full);
        auto blue = hn::And(in, full);
        if (!hn::AllTrue(d, hn::Or(hn::Eq(alpha, full), hn::Eq(alpha, hn::Zero(d))))) {
            red = straight_channel(d, red, alpha);
            green = straight_channel(d, green, alpha);
            blue = straight_channel(d, blue, alpha);
        }
        const auto colours = hn::BitCast(bytes, hn::Or(hn::Or(red, hn::ShiftLeft<8>(green)),
                                                       hn::Or(hn::ShiftLeft<16>(blue), hn::ShiftLeft<24>(alpha))));
        if (rest >= hn::Lanes(d))
            hn::StoreU(colours, bytes, out + at * pixel_bytes);
        else
            hn::StoreN(colours, bytes, out + at * pixel_bytes, rest * pixel_bytes);
    }
}

// Whichever of the three is nearest to left + up - corner, without leaving 8 bits.
template <class V>
HWY_INLINE V paeth(V left, V up, V corner) {
    const V to_left = hn::AbsDiff(up, corner), to_up = hn::AbsDiff(left, corner);
    const auto opposite = hn::Xor(hn::Lt(up, corner), hn::Lt(left, corner));
    const V to_corner = hn::IfThenElse(opposite, hn::AbsDiff(to_left, to_up), hn::SaturatedAdd(to_left, to_up));
    const V nearer = hn::IfThenElse(hn::Le(to_left, to_up), left, up);
    return hn::IfThenElse(hn::Le(hn::Min(to_left, to_up), to_corner), nearer, corner);
}

void differences_kernel(std::span<const std::uint8_t> row, const std::uint8_t* above, std::uint8_t* out) {
    const hn::ScalableTag<std::uint8_t> d;
    for (std::size_t at = 0; at < pixel_bytes; ++at)
        out[at] = static_cast<std::uint8_t>(row[at] - (above ? above[at] : 0));
    for (std::size_t at = pixel_bytes; at < row.size(); at += hn::Lanes(d)) {
        const std::size_t rest = row.size() - at;
        const auto load = [&](const std::uint8_t* bytes) HWY_ATTR {
            return rest >= hn::Lanes(d) ? hn::LoadU(d, bytes) : hn::LoadN(d, bytes, rest);
        };
        const auto left = load(&row[at - pixel_bytes]);
        const auto predicted = above ? paeth(left, load(above + at), load(above + at - pixel_bytes)) : left;
        const auto differences = hn::Sub(load(&row[at]), predicted);
        if (rest >= hn::Lanes(d))
            hn::StoreU(differences, d, out + at);
        else
            hn::StoreN(differences, d, out + at, rest);
    }
}

} // namespace
} // namespace gulch::png::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gulch::png {

HWY_EXPORT(straight_kernel);
HWY_EXPORT(differences_kernel);

void store_straight(std::span<const Pixel> pixels, std::uint8_t* bytes) {
    HWY_DYNAMIC_DISPATCH(straight_kernel)(pixels, bytes);
}

void store_differences(std::span<const std::uint8_t> row, const std::uint8_t* above, std::uint8_t* out) {
    HWY_DYNAMIC_DISPATCH(differences_kernel)(row, above, out);
}

} // namespace gulch::png
#endif
