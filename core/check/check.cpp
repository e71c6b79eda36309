#include "core/check/check.hpp"

#include "core/base/text.hpp"
#include "core/check/basis.hpp"
#include "core/check/canyon/check.hpp"
#include "core/check/platformer/check.hpp"

#include <ranges>

namespace gulch {
namespace {

constexpr std::size_t most_tiles_named = 8;

Result<Report> check_in_mode(const Map& map, const Task& task) {
    GULCH_LET(mode, mode_of(map));
    if (mode == Mode::platformer) return platformer::check(map, task);
    GULCH_LET(pool, canyon::read_pool(map));
    return canyon::check(std::move(pool), task);
}

std::string tiles_line(const std::vector<TileWithoutKind>& tiles) {
    std::string line = formatted("{} no kind and {} as empty",
                                 tiles.size() == 1 ? "1 tile has" : count_of(tiles.size(), "tile") + " have",
                                 tiles.size() == 1 ? "counts" : "count");
    for (const TileWithoutKind& tile : tiles | std::views::take(most_tiles_named))
        line += formatted("{} {} (at [{}, {}])", &tile == &tiles.front() ? ":" : ",", tile.name, tile.first_cell.x,
                          tile.first_cell.y);
    return line + (tiles.size() > most_tiles_named ? ", and more." : ".");
}

} // namespace

Result<Report> check_map(const Map& map, const Task& task) {
    GULCH_LET(report, check_in_mode(map, task));
    GULCH_TRY(add_basis(report, map));
    return std::move(report);
}

std::string counts_line(const Basis& basis) {
    std::string line = "Cells";
    for (const KindCount& count : basis.counts)
        line += formatted("{} {} {}", &count == &basis.counts.front() ? ":" : ",", with_commas(count.cells),
                          name_of(count.kind));
    return line + ".";
}

std::vector<std::string> basis_lines(const Report& report) {
    std::vector<std::string> lines = report.basis.assumptions;
    lines.push_back(counts_line(report.basis));
    if (!report.basis.tiles_without_kind.empty()) lines.push_back(tiles_line(report.basis.tiles_without_kind));
    return lines;
}

} // namespace gulch
