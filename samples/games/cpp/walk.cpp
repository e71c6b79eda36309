// Walks a canyon in the terminal, on the same rules that the proof uses.
#include <gulch/gulch.hpp>

#include <cctype>
#include <iostream>
#include <string>
#include <string_view>

namespace {

using namespace gulch;
using canyon::Move;

constexpr int rows_in_sight = 8;

struct Game {
    canyon::Pool pool;
    canyon::World world{pool};
    Random random{1};
    int bullets = pool.ammo;
    int cows = 0;

    void look_ahead() {
        while (!world.in_live_band(world.player + canyon::ahead * rows_in_sight))
            world.add_band(pool, canyon::draw_band(pool, random));
    }

    void play(Move move) {
        if (move == Move::shoot && bullets == 0) return;
        if (move == Move::shoot && bullets != canyon::endless_ammo) --bullets;
        canyon::step(world, move, rows_in_sight);
        if (const KindSet found = world.at(world.player); !found.empty()) {
            if (found.has(Kind::cow)) ++cows;
            if (found.has(Kind::ammo)) bullets = pool.ammo;
            world.set(world.player, {});
        }
        look_ahead();
    }
};

char letter_for(KindSet kinds) {
    if (kinds.has(Kind::solid)) return '#';
    if (kinds.has(Kind::breakable)) return 'o';
    if (kinds.has(Kind::cow)) return 'c';
    return kinds.has(Kind::ammo) ? '!' : '.';
}

void show(const Game& game) {
    const Point player = game.world.player;
    for (int y = player.y - rows_in_sight; y <= player.y; ++y) {
        for (int x = -1; x <= game.pool.band_size().width; ++x)
            std::cout << (Point{x, y} == player ? '@' : letter_for(game.world.at({x, y}))) << ' ';
        std::cout << '\n';
    }
    std::cout << "Row " << -player.y << ", cows " << game.cows << ", bullets " << game.bullets
              << ". Moves (L R F S)?\n";
}

Result<> run(const Path& file) {
    GULCH_LET(loaded, load_map(file));
    GULCH_LET(report, check_map(loaded.map));
    GULCH_LET(pool, canyon::read_pool(loaded.map));
    std::cout << headline(report) << '\n';

    Game game{pool};
    game.look_ahead();
    show(game);
    for (std::string line; std::getline(std::cin, line); show(game))
        for (const unsigned char typed : line)
            if (const auto letter = static_cast<char>(std::toupper(typed)); std::string_view("LRFS").contains(letter))
                game.play(static_cast<Move>(letter));
    return {};
}

} // namespace

int main(int argc, char** argv) {
    const Result<> played = argc == 2 ? run(argv[1]) : fail("usage: walk CANYON.tmx");
    if (!played) std::cerr << describe(played.error()) << '\n';
    return played ? 0 : 2;
}
