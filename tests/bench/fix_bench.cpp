// How often and how soon `fix` makes a platformer safe. The baseline is the check of the same level.
#include "core/base/random.hpp"
#include "core/formats/format.hpp"
#include "core/level/check.hpp"
#include "core/level/fix.hpp"
#include "core/modes/platformer/rules/designer_units.hpp"
#include "tests/bench/timing.hpp"
#include "tests/support/drawn_levels.hpp"

#include <cstdlib>

namespace {

using namespace gulch;
using test::DrawnLevel;

// Runs of solids, platforms and hazards over a floor with gaps, and a start and an exit anywhere.
DrawnLevel::Rows jumble(Random& random) {
    const Size size{random.between(12, 60), random.between(8, 24)};
    DrawnLevel::Rows rows(size.height, std::string(size.width, '.'));
    const int longest = random.between(1, 6);
    for (int count = size.width * size.height * random.between(5, 40) / 50 / (longest + 1); count > 0; --count) {
        const char sign = "######===^"[random.below(10)];
        const Point step = sign == '#' && random.chance(30) ? Point{0, 1} : Point{1, 0};
        Point cell{random.below(size.width), random.below(size.height)};
        for (int left = random.between(1, longest); left > 0 && Rect::at({}, size).contains(cell); --left, cell += step)
            rows[cell.y][cell.x] = sign;
    }
    const int floor = random.chance(70) ? 100 : 80;
    for (char& sign : rows.back())
        sign = random.chance(floor) ? '#' : '.';
    for (const char sign : {'E', 'S'})
        rows[random.below(size.height - 1)][random.below(size.width)] = sign;
    return rows;
}

// Each cell is drawn by itself.
DrawnLevel::Rows noise(Random& random) {
    DrawnLevel::Rows rows(random.between(4, 16), std::string(random.between(4, 30), '.'));
    const int solids = random.below(40), platforms = random.below(25), hazards = random.below(10);
    const int floor = random.chance(60) ? 100 : 70;
    for (std::string& row : rows)
        for (char& sign : row)
            sign = random.chance(&row == &rows.back() ? floor : solids) ? '#'
                   : random.chance(platforms)                           ? '='
                   : random.chance(hazards)                             ? '^'
                                                                        : '.';
    for (const char sign : {'E', 'S'})
        rows[random.below(std::ssize(rows) - 1)][random.below(std::ssize(rows[0]))] = sign;
    return rows;
}

void vary_all_physics(DrawnLevel& level, Random& random) {
    const auto set = [&](const char* name, int low, int high) {
        level.set(formatted("gulch.{}", name), formatted("{}", random.between(low, high) / 10.0));
    };
    set("acceleration", 2, 10);
    set("max_speed", 10, 40);
    set("gravity", 2, 8);
    set("jump_speed", 20, 90);
    set("max_fall_speed", 20, 120);
    level.set("gulch.body_width", std::to_string(random.between(4, random.chance(75) ? 16 : 34)));
    level.set("gulch.body_height", std::to_string(random.between(4, random.chance(75) ? 16 : 34)));
}

// A jump that is lower than a tile gains no height, whatever is built.
bool is_hopeless(const Map& map) {
    const platformer::Level level = platformer::read_level(map).value();
    const double jump = platformer::jump_of(level.physics, level.tile).height;
    const double head = level.start.y + 1 - jump - static_cast<double>(level.physics.body_height) / level.tile.height;
    return jump < 1 && std::ranges::all_of(level.exits, [&](Point exit) { return exit.y + 1 <= head; });
}

void vary_physics(DrawnLevel& level, Random& random) {
    level.set("gulch.jump_speed", formatted("{}", random.between(28, 50) / 10.0));
    level.set("gulch.max_speed", formatted("{}", random.between(8, 25) / 10.0));
    level.set("gulch.body_width", std::to_string(random.between(6, 20)));
    level.set("gulch.body_height", std::to_string(random.between(10, 30)));
}

// Its platform tile becomes a solid, so that a fix has none to build with.
void forbid_platforms(DrawnLevel& level, Random&) {
    set_property(level.maps[0].tilesets[0].tileset.edit().edit_tile(1).properties, kind_property, "solid");
}

void fix_random(const char* title, DrawnLevel::Rows (*draw)(Random&), void (*vary)(DrawnLevel&, Random&)) {
    int unsafe = 0, mended = 0, hopeless = 0;
    std::size_t changes = 0;
    for (int seed = 100'001; unsafe < 200; ++seed) {
        Random random(seed);
        DrawnLevel level(Mode::platformer, {draw(random)});
        if (vary) vary(level, random);
        const Result<Report> report = check_map(level[0]);
        if (!report || report->verdict() != Verdict::unsafe) continue;
        if (is_hopeless(level[0])) {
            ++hopeless;
            continue;
        }
        ++unsafe;
        const FixedMap fixed = fix_map(level[0]).value();
        if (fixed.report.verdict() != Verdict::safe) continue;
        ++mended;
        changes += fixed.fix.changes.size();
    }
    std::printf("%-32s %d of %d made safe, with %.1f changes each; %d more are hopeless\n", title, mended, unsafe,
                static_cast<double>(changes) / mended, hopeless);
}

void time_first_fix(const Path& file) {
    const Map map = load_map(file).value().map;
    Report report;
    std::vector<Fix> fixes;
    const double check = median_ms([&] { report = check_map(map).value(); });
    const double fix = median_ms([&] { fixes = fixes_for(map, report, report.findings.front()).value(); });
    std::printf("%-12s check %6.0f ms, a proven fix of %zu cells %6.0f ms: %.1f checks\n",
                to_utf8(file.parent_path().filename()).c_str(), check, fixes.empty() ? 0 : fixes.front().changes.size(),
                fix, fix / check);
}

} // namespace

int main() {
    print_threads();
    fix_random("Runs of cells, default physics", jumble, nullptr);
    fix_random("With random jumps and bodies", jumble, vary_physics);
    fix_random("With no platform tile", jumble, forbid_platforms);
    fix_random("Single cells, default physics", noise, nullptr);
    fix_random("With all physics random", noise, vary_all_physics);
    if (const char* data = std::getenv("GULCH_TEST_DATA"))
        for (const char* name : {"long-fix", "slow-fix"})
            time_first_fix(Path(data) / "cases" / name / "level.tmx");
}
