#include "core/formats/carts/sprite_bank.hpp"

#include <optional>
#include <vector>

namespace gulch::carts {
namespace {

class Bank {
public:
    Bank(int limit, const Canvas& canvas, Rom& rom) : canvas_(canvas), rom_(rom), places_(limit) {
        for (int number = 0; number < limit; ++number)
            places_[number] = {canvas.last.sprite(number), canvas.theirs.sprite(number)};
        for (int address = Rom::map_start; address < Rom::flags_start; ++address)
            if (const int number = canvas.theirs.bytes[address]; number < limit) places_[number].is_placed = true;
    }

    // Each of these takes the sprite for the wish if it can.
    bool reuse(const Wish& wish, int number) {
        const Place& place = places_[number];
        const auto shows = [&](const Sprite& pixels, const Rom& rom) {
            return pixels == wish.pixels && (!canvas_.is_ours || rom.flags(number) == wish.kinds);
        };
        const bool fits =
            (was_written(number) && shows(place.last, canvas_.last)) || shows(place.theirs, canvas_.theirs);
        return fits && claim(wish, number);
    }
    bool fill_blank(const Wish& wish, int number) {
        const Place& place = places_[number];
        const bool is_blank = place.theirs == Sprite{} && canvas_.theirs.flags(number) == 0 && !place.is_placed &&
                              (canvas_.is_ours || number < sprite_count / 2);
        return is_blank && !was_written(number) && draw(wish, number);
    }
    bool replace_own(const Wish& wish, int number) {
        return was_written(number) && places_[number].last == places_[number].theirs && draw(wish, number);
    }

private:
    struct Place {
        Sprite last{};
        Sprite theirs{};
        bool is_placed = false; // In the cart's map.
        std::optional<Wish> owner;
    };

    bool was_written(int number) const { return places_[number].last != Sprite{} || canvas_.last.flags(number) != 0; }

    bool claim(const Wish& wish, int number) {
        std::optional<Wish>& owner = places_[number].owner;
        if (!owner) owner = wish;
        return owner->pixels == wish.pixels && owner->kinds == wish.kinds;
    }

    bool draw(const Wish& wish, int number) {
        if (!claim(wish, number)) return false;
        rom_.set_sprite(number, wish.pixels);
        if (canvas_.is_ours) rom_.flags(number) = wish.kinds;
        return true;
    }

    const Canvas& canvas_;
    Rom& rom_;
    std::vector<Place> places_;
};

} // namespace

void find_sprites(std::map<Wish, int>& wishes, int limit, const Canvas& canvas, Rom& rom) {
    Bank bank(limit, canvas, rom);
    const std::array ways{&Bank::reuse, &Bank::fill_blank, &Bank::replace_own};
    for (const auto way : ways)
        for (auto& [wish, number] : wishes)
            if (number == 0 && wish.number > 0 && wish.number < limit && (bank.*way)(wish, wish.number))
                number = wish.number;
    // Sprite 0 is never drawn.
    for (const auto way : ways)
        for (auto& [wish, number] : wishes)
            for (int candidate = 1; candidate < limit && number == 0; ++candidate)
                if ((bank.*way)(wish, candidate)) number = candidate;
}

} // namespace gulch::carts
