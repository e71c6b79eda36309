#include "core/render/text/fonts.hpp"
#include "editor/ui/theme.hpp"
#include "tests/ui/driver.hpp"

namespace gulch::test {
namespace {

TEST(Fonts, TheInterfaceTakesJapaneseFromTheSystem) {
    if (!render::any_font_has(U'森')) GTEST_SKIP() << "no font of this system has Japanese";
    const Driver driver;
    for (ImFont* font : {ImGui::GetIO().Fonts->Fonts.front(), ui::bold_font()}) {
        const ImFontGlyph* glyph = font->GetFontBaked(20)->FindGlyphNoFallback(u'森');
        ASSERT_NE(glyph, nullptr);
        EXPECT_EQ(glyph->AdvanceX, 17);
        EXPECT_NEAR(glyph->Y1 - glyph->Y0, 17, 2);
    }
}

} // namespace
} // namespace gulch::test
