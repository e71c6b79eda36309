#include "core/base/image_io.hpp"
#include "core/base/text.hpp"
#include "core/formats/carts/cart.hpp"
#include "core/formats/carts/sha1.hpp"

#include <algorithm>
#include <span>

namespace gulch::carts {
namespace {

constexpr Size picture_size{160, 205};
constexpr Point label_corner{16, 24};
constexpr int music_start = 0x3100;
constexpr int sounds_start = 0x3200;
constexpr int code_start = 0x4300;
constexpr int code_end = 0x8000;
constexpr int checksum_start = 0x8006;

// Each pixel carries a byte in the two lowest bits of its channels.
Bytes bytes_in(const ExactImage& image) {
    Bytes bytes;
    for (const auto [red, green, blue, alpha] : image.pixels)
        bytes.push_back(static_cast<std::uint8_t>((alpha & 3) << 6 | (red & 3) << 4 | (green & 3) << 2 | (blue & 3)));
    return bytes;
}

std::string picture_with(ExactImage image, Bytes bytes) {
    std::ranges::copy(sha1(std::span(bytes).first(code_end)), bytes.begin() + checksum_start);
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        const auto carry = [&](std::uint8_t channel, int shift) {
            return static_cast<std::uint8_t>((channel & ~3) | (bytes[index] >> shift & 3));
        };
        Colour& pixel = image.pixels[index];
        pixel = {carry(pixel.red, 4), carry(pixel.green, 2), carry(pixel.blue, 0), carry(pixel.alpha, 6)};
    }
    return encode_exact_png(image);
}

// As the console starts a cart: every channel of the music off, every sound at speed 16.
void silence(Bytes& bytes) {
    constexpr int sound_bytes = 68, speed_offset = 65;
    for (int address = music_start; address < sounds_start; ++address)
        bytes[address] = static_cast<std::uint8_t>(0x41 + address % 4);
    for (int address = sounds_start; address < code_start; address += sound_bytes)
        bytes[address + speed_offset] = 16;
}

ExactImage labelled_picture(const Rom& label) {
    ExactImage image{picture_size, std::vector(area(picture_size), pico8_palette[5])};
    for (int number = 0; number < sprite_count; ++number) {
        const Sprite sprite = label.sprite(number);
        for (int index = 0; index < std::ssize(sprite); ++index) {
            const Point at = label_corner + corner_of_sprite(number) + Point{index % sprite_side, index / sprite_side};
            image.pixels[at.y * picture_size.width + at.x] = pico8_palette[sprite[index]];
        }
    }
    return image;
}

} // namespace

Result<Cart> read_p8_png(std::string_view bytes) {
    GULCH_LET(size, decode_image_size(bytes));
    if (size != picture_size)
        return fail(formatted("this is not a PICO-8 cart: the picture is {} x {} pixels, and a cart is {} x {}",
                              size.width, size.height, picture_size.width, picture_size.height));
    GULCH_LET(image, decode_exact_png(bytes));
    const Bytes memory = bytes_in(image);
    Cart cart{.file_bytes = std::string(bytes), .is_picture = true};
    std::copy_n(memory.begin(), Rom::size, cart.rom.bytes.begin());
    cart.code.assign(memory.begin() + code_start, std::find(memory.begin() + code_start, memory.begin() + code_end, 0));
    if (cart.code == ":c:") cart.code.clear();
    return cart;
}

Result<std::string> updated_p8_png(const Cart& cart, const Rom& rom) {
    GULCH_LET(image, decode_exact_png(cart.file_bytes));
    Bytes memory = bytes_in(image);
    std::ranges::copy(rom.bytes, memory.begin());
    return picture_with(image, memory);
}

Result<std::string> new_p8_png(std::string_view code, const Rom& label) {
    if (code.size() >= code_end - code_start) return fail("the code is too long for a .p8.png: export a .p8");
    Bytes memory(area(picture_size));
    silence(memory);
    std::ranges::copy(code, memory.begin() + code_start);
    memory[code_end] = 41; // The version of the format.
    return picture_with(labelled_picture(label), memory);
}

} // namespace gulch::carts
