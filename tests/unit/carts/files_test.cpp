#include "core/base/image_io.hpp"
#include "core/formats/carts/import.hpp"
#include "core/formats/carts/sha1.hpp"
#include "tests/support/carts.hpp"
#include "tests/support/property.hpp"

#include <filesystem>

namespace gulch::test {
namespace {

using namespace carts;
using testing::HasSubstr;

const std::string head = "pico-8 cartridge // http://www.pico-8.com\nversion 8\n";

std::string sha1_of(const std::string& message) {
    std::string hex;
    for (const int byte : sha1(Bytes(message.begin(), message.end())))
        hex += formatted("{:02x}", byte);
    return hex;
}

TEST(Sha1, GivesTheStandardsVectors) {
    EXPECT_EQ(sha1_of(""), "da39a3ee5e6b4b0d3255bfef95601890afd80709");
    EXPECT_EQ(sha1_of("abc"), "a9993e364706816aba3e25717850c26c9cd0d89d");
    EXPECT_EQ(sha1_of("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq"),
              "84983e441c3bd26ebaae4aa1f95129e5e54670f1");
    EXPECT_EQ(sha1_of(std::string(1'000'000, 'a')), "34aa973cd4c4daa4f61eeb2bdbad27316534016f");
}

TEST(P8, AnyLineEndReadsTheSameAndIsKept) {
    for (const std::string newline : {"\r", "\r\n"}) {
        const auto converted = [&](const Rom& rom) {
            std::string text;
            for (const char letter : cart_with(rom))
                text += letter == '\n' ? newline : std::string(1, letter);
            return text;
        };
        Rom rom = canyon_rom();
        const Cart cart = must(read_cart(converted(rom)));
        EXPECT_TRUE(cart.rom == rom);
        rom.cell({3, 30}) = 7;
        EXPECT_TRUE(must(updated_cart(cart, rom)) == converted(rom));
    }
}

TEST(P8, ReadsShortReorderedAndUnknownSections) {
    std::string lower_half;
    for (int row = 0; row < 64; ++row)
        lower_half += "0\r\n";
    const Rom rom =
        must(read_cart(head + "__map__\r\n001A\r\n\r\n02\r\n__what__\r\nzz\r\n__gff__ \r\n0081\r\n__gfx__\r\n" + "12" +
                       lower_half + "a1\r\n"))
            .rom;
    EXPECT_EQ(rom.cell({1, 0}), 0x1A);
    EXPECT_EQ(rom.cell({0, 1}), 2);
    EXPECT_EQ(rom.cell({0, 32}), 0x1A);
    EXPECT_EQ(rom.flags(1), 0x81);
    EXPECT_EQ(rom.sprite(0)[0], 1);
    EXPECT_EQ(rom.sprite(0)[1], 2);
}

TEST(P8, AnUpdateTouchesOnlyTheLinesThatChanged) {
    const Cart cart = must(read_cart(head + "__lua__\nx=\"\xE2\x99\xA5\"\n__map__\nAB\nCD\n\n__sfx__\n0123"));
    Rom rom = cart.rom;
    rom.cell({1, 1}) = 0xEF;
    rom.flags(0) = 1;
    EXPECT_EQ(must(updated_cart(cart, rom)), head + "__lua__\nx=\"\xE2\x99\xA5\"\n__gff__\n01" + std::string(254, '0') +
                                                 "\n__map__\nAB\nCDef" + std::string(252, '0') + "\n\n__sfx__\n0123");
}

TEST(P8, AnyUpdateOfAnyLayoutReadsBack) {
    for_seeds(150, [](Random& random) {
        std::string text = head;
        const std::string newline = random.chance(50) ? "\n" : "\r\n";
        for (int section = random.below(6); section > 0; --section) {
            text += std::array{"__gfx__", "__map__", "__gff__", "__lua__", "__meta:x__", "__sfx__"}[random.below(6)] +
                    newline;
            for (int row = random.below(70); row > 0; --row)
                text += std::string(random.below(random.chance(90) ? 9 : 300), "0aF7"[random.below(4)]) + newline;
        }
        if (random.chance(30)) text.pop_back();
        const Cart cart = must(read_cart(text));
        Rom rom = cart.rom;
        scramble(rom, random, random.between(1, 20));
        const Cart written = must(read_cart(must(updated_cart(cart, rom))));
        EXPECT_TRUE(written.rom == rom);
        EXPECT_EQ(trimmed(written.code), trimmed(cart.code));
    });
}

TEST(P8Png, AnUpdateKeepsThePictureAndTheCode) {
    const Cart cart = must(read_cart(cart_with(canyon_rom(), true)));
    EXPECT_TRUE(cart.rom == canyon_rom());
    Rom rom = cart.rom;
    Random random(1);
    scramble(rom, random, 500);
    const Cart written = must(read_cart(must(updated_cart(cart, rom))));
    EXPECT_TRUE(written.rom == rom);
    EXPECT_EQ(written.code, "print(1)\n");
}

TEST(Carts, BadInputNamesThePlaceAndTheCause) {
    EXPECT_THAT(error_of(read_cart("<map/>")), HasSubstr("not a PICO-8 cart"));
    EXPECT_THAT(error_of(read_cart("")), HasSubstr("not a PICO-8 cart"));
    EXPECT_THAT(error_of(read_cart(encode_png(Image({8, 8}).view()))), HasSubstr("8 x 8 pixels"));
    EXPECT_FALSE(read_cart(cart_with({}, true).substr(0, 100)));
    const auto bad_digit = read_cart(head + "__map__\n00\n0g\n");
    EXPECT_THAT(error_of(bad_digit), HasSubstr("column 2"));
    EXPECT_EQ(bad_digit.error().line, 5);
    for (const char* rules : {"32", "256=solid", "flag8=solid", "1=region", "5-2=solid", "=solid"})
        EXPECT_FALSE(parse_kind_rules(rules)) << rules;
    for (const Cut& cut : {Cut{.group = 3}, Cut{.floor = 0}, Cut{.region = {4, 33}},
                           Cut{.region = {8, 32}, .floor = 16}, Cut{.region = {128, 32}, .floor = 0}})
        EXPECT_FALSE(import_cart({}, "a.p8", cut));
}

TEST(Carts, RealCartsComeBackByteForByte) {
    NEEDS_OUTSIDE_FILES();
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(outside_file("corpus/pico8"))) {
        if (!is_pico8_cart(entry.path())) continue;
        SCOPED_TRACE(to_utf8(entry.path()));
        ++count;
        const TempFolder folder;
        const std::string bytes = must(read_file(entry.path()));
        const Path file = folder.write(entry.path().filename(), bytes);
        for (const Cut& cut : {Cut{}, Cut{.lower_half = true, .group = 2}}) {
            must(save_map(must(import_cart(rom_in(file), file, cut)).map, folder / "map.tmx"));
            must(save_map(must(load_map(folder / "map.tmx")).map, file));
            EXPECT_TRUE(must(read_file(file)) == bytes);
        }
    }
    EXPECT_GT(count, 5);
}

} // namespace
} // namespace gulch::test
