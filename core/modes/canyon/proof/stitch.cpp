#include "core/modes/canyon/proof/stitch.hpp"

#include "core/modes/canyon/proof/search.hpp"

#include <bit>

namespace gulch::canyon {

Survey survey(const Pool& pool, const std::vector<Band>& bands) {
    const Shapes shapes(pool);
    std::vector<Row> rows{{.open = low_bits(pool.band_size().width)}};
    for (const Band& band : bands)
        for (int y = 0; y < shapes.height(); ++y)
            rows.push_back(shapes.row(band, shapes.all_lanes(), y));

    Survey result;
    Bits standing = ~Bits{0};
    for (int index = 0; index < std::ssize(rows); ++index) {
        const Row row = rows[index];
        for (Bits entries = standing & row.passable(); entries != 0 && index + 1 < std::ssize(rows);) {
            const Bits cell = bit(std::countr_zero(entries)), span = spread(cell, row.open);
            entries &= ~(cell & row.open ? span : cell);
            const Terrain above = best_of(rows[index + 1], span);
            if (above == Terrain::open || (above == Terrain::breakable && pool.ammo == endless_ammo)) continue;
            result.pockets.push_back({above == Terrain::solid ? FindingKind::trap : FindingKind::ammo_trap,
                                      {std::countr_zero(span), -index, std::popcount(span), 1}});
        }
        standing = spread(standing & row.passable(), row.open);
        for (Bits columns = standing; columns != 0; columns &= columns - 1)
            result.reachable.push_back({std::countr_zero(columns), -index});
    }
    return result;
}

} // namespace gulch::canyon
