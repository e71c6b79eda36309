#include "editor/ui/system_fonts.hpp"

#include "core/render/text/fonts.hpp"

#include <imgui_internal.h>

#include <cmath>

namespace gulch::ui {
namespace {

// ImGui sizes a font by its line, and Inter's letters by this share of it.
constexpr double em_in_a_line = 0.85;

// ImGui asks for control characters in every font, which must not start the search.
bool has_glyph(ImFontAtlas*, ImFontConfig*, ImWchar character) {
    return character >= 0xA0 && render::any_font_has(character);
}

template <bool Bold>
bool load_glyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void*, ImWchar character,
                ImFontGlyph* out, float* advance_only) {
    if (!has_glyph(atlas, source, character)) return false;
    const float density = baked->RasterizerDensity;
    const auto length = [&](double pixels) { return static_cast<float>(pixels) / density; };
    const Text style{.pixel_size = static_cast<int>(std::lround(baked->Size * density * em_in_a_line)), .bold = Bold};
    const render::ShapedLine line = render::shape_line(std::u32string(1, character), style);
    (advance_only ? *advance_only : out->AdvanceX) = std::round(length(line.width));
    if (advance_only) return true;

    out->Codepoint = character;
    // A vowel sign that stands alone is shaped behind a dotted circle.
    const Rect box = line.glyphs.empty() ? Rect{} : line.glyphs.back().bounds();
    if (box.empty()) return true;
    out->PackId = ImFontAtlasPackAddRect(atlas, box.width, box.height);
    if (out->PackId == ImFontAtlasRectId_Invalid) return false;
    out->X0 = length(box.x);
    out->X1 = length(box.right());
    out->Y0 = length(box.y) + std::round(baked->Ascent);
    out->Y1 = length(box.bottom()) + std::round(baked->Ascent);
    out->Visible = true;
    ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, out, ImFontAtlasPackGetRect(atlas, out->PackId),
                                       line.glyphs.back().coverage(box).data(), ImTextureFormat_Alpha8, box.width);
    return true;
}

template <bool Bold>
const ImFontLoader* loader() {
    static const ImFontLoader made = [] {
        ImFontLoader loader;
        loader.Name = "system fonts";
        loader.FontSrcContainsGlyph = has_glyph;
        loader.FontBakedLoadGlyph = load_glyph<Bold>;
        return loader;
    }();
    return &made;
}

} // namespace

void merge_system_fonts(float size, bool bold) {
    ImFontConfig source;
    source.MergeMode = true;
    source.SizePixels = size;
    source.FontLoader = bold ? loader<true>() : loader<false>();
    ImGui::GetIO().Fonts->AddFont(&source);
}

} // namespace gulch::ui
