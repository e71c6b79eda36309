#include "core/formats/tiled/csv.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/attribute_text.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace gulch::tiled {
namespace {

// Eight characters are handled at once in a 64-bit word, the first in its lowest byte.
using Word = std::uint64_t;
constexpr std::size_t block_size = 64;

constexpr Word in_each_byte(std::uint8_t value) {
    return Word{0x0101010101010101} * value;
}

Word word_at(const char* text) {
    Word word = 0;
    std::memcpy(&word, text, sizeof word);
    return word;
}

// Bit n is set if character n of the block is a comma.
Word commas_in(const char* block) {
    Word commas = 0;
    for (std::size_t offset = 0; offset < block_size; offset += sizeof(Word)) {
        const Word others = word_at(block + offset) ^ in_each_byte(',');
        const Word tops = ~(((others & in_each_byte(0x7F)) + in_each_byte(0x7F)) | others) & in_each_byte(0x80);
        commas |= (tops * 0x0002040810204081 >> 56) << offset;
    }
    return commas;
}

// The number in the `length` characters before `end`, if they are one to eight digits and nothing else.
bool parse_digits(const char* end, std::size_t length, Gid& gid) {
    if (length - 1 >= sizeof(Word)) return false;
    Word digits = (word_at(end - sizeof(Word)) ^ in_each_byte('0')) & (~Word{0} << (64 - 8 * length));
    if ((((digits + in_each_byte(0x76)) | digits) & in_each_byte(0x80)) != 0) return false;
    digits = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
    digits = (digits * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
    gid.bits = static_cast<std::uint32_t>(digits * (Word{10'000} << 32 | 1) >> 32);
    return true;
}

bool parse_field(std::string_view field, Gid& gid) {
    while (!field.empty() && (field.front() == ' ' || field.front() == '\n'))
        field.remove_prefix(1);
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), gid.bits);
    return (error == std::errc{} && end == field.data() + field.size()) || parse(field, gid);
}

// Hands out the numbers between commas. Finding the commas a block at a time keeps the loop free of branches that
// depend on each number's length.
class Fields {
public:
    explicit Fields(std::string_view text) : text_(text) {}

    bool done() const { return start_ > text_.size(); }
    std::string_view rest() const { return text_.substr(std::min(start_, text_.size())); }

    // How many were filled. Fewer than asked for: the text has ended, or rest() begins with a bad field.
    std::size_t fill(std::span<Gid> gids) {
        std::size_t count = 0;
        while (count < gids.size() && !done()) {
            const std::size_t in_block = gids.size() - count >= block_size ? take_block(&gids[count]) : 0;
            if (in_block == 0 && !take_one(gids[count])) break;
            count += std::max<std::size_t>(in_block, 1);
        }
        return count;
    }

private:
    std::size_t take_block(Gid* gids) {
        if (start_ < sizeof(Word) || text_.size() - start_ < block_size) return 0;
        const char* const block = text_.data() + start_;
        const char* field = block;
        std::size_t count = 0;
        for (Word commas = commas_in(block); commas != 0; commas &= commas - 1, ++count) {
            const char* const end = block + std::countr_zero(commas);
            const auto length = static_cast<std::size_t>(end - field);
            if (!parse_digits(end, length - (*field == ' '), gids[count])) [[unlikely]]
                if (!parse_field({field, length}, gids[count])) break;
            field = end + 1;
        }
        start_ += static_cast<std::size_t>(field - block);
        return count;
    }

    bool take_one(Gid& gid) {
        const std::string_view field = rest().substr(0, rest().find(','));
        if (!parse_field(field, gid)) return false;
        start_ += field.size() + 1;
        return true;
    }

    std::string_view text_;
    std::size_t start_ = 0;
};

std::size_t count_fields(std::string_view text) {
    return text.empty() ? 0 : static_cast<std::size_t>(std::ranges::count(text, ',')) + 1;
}

int lines_before(std::string_view part, std::string_view text) {
    return count_line_ends(text.substr(0, static_cast<std::size_t>(part.data() - text.data())));
}

std::unexpected<Error> bad_field(std::string_view text, std::string_view rest, Point cell) {
    const std::string_view field = trimmed(rest.substr(0, rest.find(',')));

    const std::string cause = field.empty()          ? "a number is missing"
                              : field.contains('\n') ? "a comma is missing at the end of the line"
                                                     : formatted("{} {}", excerpt(field), gid_fault(field));
    return fail(formatted("cell {}, {}: {}", cell.x, cell.y, cause), {},
                lines_before(field.empty() ? rest : field, text));
}

// Names the first line of another length than a row, if the rows stand on a line each.
std::unexpected<Error> wrong_count(std::string_view text, std::string_view body, Size size) {
    std::unexpected<Error> failure = wrong_cell_count(count_fields(body), size);
    if (count_line_ends(body) + 1 != size.height) return failure;
    int line = lines_before(body, text);
    for (std::string_view row : split(body, '\n')) {
        row = trimmed(row);
        if (std::cmp_not_equal(count_fields(row) - row.ends_with(','), size.width)) break;
        ++line;
    }
    failure.error().line = line;
    return failure;
}

} // namespace

Result<> decode_csv(std::string_view text, Rect area, CellGrid& cells) {
    std::string_view body = trimmed(text);
    if (body.ends_with(',')) body.remove_suffix(1);
    if (body.empty()) return area.empty() ? Result<>() : wrong_cell_count(0, area.size());
    // Before any allocation: a cell takes a digit and a comma at least.
    if (area.empty() || std::cmp_less(body.size() + 1, 2 * gulch::area(area.size())))
        return wrong_count(text, body, area.size());

    Fields fields(body);
    std::vector<Gid> gids;
    for (int y = area.y; y < area.bottom(); y += CellGrid::chunk_side) {
        const Rect band = area.intersected({area.x, y, area.width, CellGrid::chunk_side});
        gids.resize(static_cast<std::size_t>(gulch::area(band.size())));
        if (const std::size_t count = fields.fill(gids); count < gids.size()) {
            if (fields.done()) return wrong_count(text, body, area.size());
            const auto index = static_cast<int>(count);
            return bad_field(text, fields.rest(), band.origin() + Point{index % area.width, index / area.width});
        }
        cells.write(band, gids);
    }
    if (!fields.done()) return wrong_count(text, body, area.size());
    return {};
}

std::unexpected<Error> wrong_cell_count(std::size_t found, Size expected) {
    return fail(formatted("the data holds {} but should hold {} ({} x {})", count_of(found, "cell"),
                          with_commas(static_cast<std::uint64_t>(area(expected))), expected.width, expected.height));
}

} // namespace gulch::tiled
