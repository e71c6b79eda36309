#include "core/render/draw_map.hpp"
#include "core/render/text/lettering.hpp"
#include "tests/support/support.hpp"
#include "tests/unit/render/maps.hpp"

#include <algorithm>

// These hold with any system's fonts, and with none.
namespace gulch::test {
namespace {

Image picture_of(const Text& text) {
    Map map = plain_map({6, 4});
    add_object_layer(map, {{.size = {96, 64}, .shape = Shape::text, .text = text}});
    return must(render_map(map));
}

TEST(Text, GreekAndCyrillicLettersAreNotBoxes) {
    const Image box = picture_of({.content = "\U000EFFFD"});
    for (const char* letter : {"Ω", "λ", "ї"})
        EXPECT_FALSE(picture_of({.content = letter}) == box) << letter;
    EXPECT_TRUE(render::any_font_has(U'Ω'));
    EXPECT_FALSE(render::any_font_has(U'\U000EFFFD'));
}

TEST(Text, StandsUprightInItsColour) {
    const Image image = picture_of({.content = "T", .font_family = "sans-serif", .pixel_size = 48, .colour = rgb(red)});
    std::vector<std::ptrdiff_t> inked;
    for (int y = 0; y < 64; ++y)
        if (const auto count = std::count(image.view().row(y), image.view().row(y + 1), red)) inked.push_back(count);
    ASSERT_NEAR(inked.size(), 34, 4);
    EXPECT_GT(inked.front(), 3 * inked.back());
}

TEST(Text, AnAccentThatIsTypedApartJoinsItsLetter) {
    EXPECT_TRUE(picture_of({.content = "e\u0301"}) == picture_of({.content = "\u00E9"}));
}

TEST(Text, EachStyleShows) {
    const Image plain = picture_of({.content = "Gulch"});
    for (bool Text::* style : {&Text::bold, &Text::italic, &Text::underline, &Text::strikeout}) {
        Text text{.content = "Gulch"};
        text.*style = true;
        EXPECT_FALSE(picture_of(text) == plain);
    }
}

TEST(Text, WrapsWhereThereAreNoSpaces) {
    for (const char* content : {"Donaudampfschifffahrt", "ここから先は危険な洞窟です"}) {
        const Rect bounds = render::lay_out({.content = content, .wrap = true}, {60, 100}).bounds();
        EXPECT_LE(bounds.right(), 62) << content;
        EXPECT_GT(bounds.height, 25) << content;
    }
}

} // namespace
} // namespace gulch::test
