#include "core/base/text.hpp"
#include "core/formats/carts/cart.hpp"
#include "core/formats/carts/lines.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

namespace gulch::carts {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::array<std::string_view, 7> customary_order{"lua", "gfx", "label", "gff", "map", "sfx", "music"};

struct Table {
    std::string_view name;
    int start = 0;
    int row_bytes = 0;
    int rows = 0;
    int old_rows = 0; // Old carts repeat the lower map here.

    // Pixels stand left to right, and the left one is the low half of its byte.
    int shift_of(int digit) const { return (digit % 2 == 0) == (name == "gfx") ? 0 : 4; }
    int address_of(int row) const { return row < rows ? start + row * row_bytes : row * row_bytes; }
};
constexpr std::array<Table, 3> tables{
    {{"gfx", 0, 64, 128}, {"gff", Rom::flags_start, 128, 2}, {"map", Rom::map_start, 128, 32, 32}}};

// Offsets into the text.
struct Row {
    std::size_t start = 0;
    std::size_t length = 0;
    int line = 0;
};
struct Section {
    std::size_t header = 0;
    std::size_t body = 0;
    std::size_t end = 0; // Just past its last line that is not blank.
    std::vector<Row> rows;
};
// Of two sections with one name, the later counts.
using Sections = std::map<std::string_view, Section>;

Sections sections_of(std::string_view text) {
    constexpr std::size_t most_rows = 128;
    Sections sections;
    Section unknown;
    Section* current = &unknown;
    int line = 0;
    for (std::size_t start = 0, next = 0; start < text.size(); start = next) {
        next = next_line(text, start);
        ++line;
        const std::string_view words = trimmed(text.substr(start, next - start));
        if (words.empty()) continue;
        const auto offset = static_cast<std::size_t>(words.data() - text.data());
        if (offset == start && words.size() > 4 && words.starts_with("__") && words.ends_with("__") &&
            !words.contains(' ') && !words.contains('=')) {
            const std::string_view name = words.substr(2, words.size() - 4);
            current = std::ranges::contains(customary_order, name) ? &sections[name] : &unknown;
            *current = {.header = start, .body = next};
        } else if (current->rows.size() < most_rows) {
            current->rows.push_back({offset, words.size(), line});
        }
        current->end = next;
    }
    return sections;
}

std::optional<int> value_of(char digit) {
    const std::size_t found = hex_digits.find(digit >= 'A' && digit <= 'F' ? static_cast<char>(digit + 32) : digit);
    return found == std::string_view::npos ? std::nullopt : std::optional(static_cast<int>(found));
}

int rows_read(const Table& table, const Section& section) {
    return std::min(static_cast<int>(section.rows.size()), table.rows + table.old_rows);
}

Result<> read_table(std::string_view text, const Table& table, const Section& section, Rom& rom) {
    for (int row = 0; row < rows_read(table, section); ++row) {
        const auto [start, length, line] = section.rows[row];
        for (int digit = 0; digit < std::min(static_cast<int>(length), table.row_bytes * 2); ++digit) {
            const auto value = value_of(text[start + digit]);
            if (!value)
                return fail(formatted("column {} of this __{}__ line holds {:?}, which is not a hexadecimal digit",
                                      digit + 1, table.name, text[start + digit]),
                            {}, line);
            rom.bytes[table.address_of(row) + digit / 2] |= static_cast<std::uint8_t>(*value << table.shift_of(digit));
        }
    }
    return {};
}

// Puts `text` in the place of `length` bytes.
struct Splice {
    std::size_t start = 0;
    std::size_t length = 0;
    std::string text;
};

class Updater {
public:
    Updater(const Cart& cart, const Rom& rom) : text_(cart.file_bytes), before_(cart.rom), rom_(rom) {}

    std::string run() {
        // Rows that extend a section come before a new section in the same place.
        for (const Table& table : tables)
            if (sections_.contains(table.name)) update(table, sections_.at(table.name));
        for (const Table& table : tables)
            if (const std::string rows = new_rows(table, 0); !sections_.contains(table.name) && !rows.empty())
                insert(place_for(table.name), formatted("__{}__{}{}", table.name, newline_, rows));
        std::ranges::stable_sort(splices_, {}, &Splice::start);
        std::string result;
        std::size_t done = 0;
        for (const auto& [start, length, text] : splices_) {
            result.append(text_.substr(done, start - done)).append(text);
            done = start + length;
        }
        return result.append(text_.substr(done));
    }

private:
    bool differs(const Table& table, int row) const {
        const auto first = rom_.bytes.begin() + table.address_of(row);
        return !std::equal(first, first + table.row_bytes, before_.bytes.begin() + table.address_of(row));
    }

    // At full width. Digits that stay keep their letter case.
    std::string row_text(const Table& table, int row, std::string digits = {}) const {
        digits.resize(std::max<std::size_t>(digits.size(), table.row_bytes * std::size_t{2}), '0');
        for (int digit = 0; digit < table.row_bytes * 2; ++digit) {
            const int value = rom_.bytes[table.address_of(row) + digit / 2] >> table.shift_of(digit) & 15;
            if (value_of(digits[digit]) != value) digits[digit] = hex_digits[value];
        }
        return digits;
    }

    // From `first` to the last row that differs.
    std::string new_rows(const Table& table, int first) const {
        int end = table.rows;
        while (end > first && !differs(table, end - 1))
            --end;
        std::string rows;
        for (int row = first; row < end; ++row)
            rows.append(row_text(table, row)).append(newline_);
        return rows;
    }

    void update(const Table& table, const Section& section) {
        const int present = rows_read(table, section);
        for (int row = 0; row < present; ++row) {
            const Row& old = section.rows[row];
            if (!differs(table, row)) continue;
            splices_.push_back(
                {old.start, old.length, row_text(table, row, std::string(text_.substr(old.start, old.length)))});
        }
        if (std::string rows = new_rows(table, present); !rows.empty()) insert(section.end, std::move(rows));
    }

    void insert(std::size_t at, std::string lines) {
        if (at == text_.size() && !std::exchange(ends_in_newline_, true)) lines.insert(0, newline_);
        splices_.push_back({at, 0, std::move(lines)});
    }

    std::size_t place_for(std::string_view name) const {
        for (const auto* later = std::ranges::find(customary_order, name); later != customary_order.end(); ++later)
            if (sections_.contains(*later)) return sections_.at(*later).header;
        return text_.size();
    }

    std::string_view text_;
    const Rom& before_;
    const Rom& rom_;
    Sections sections_ = sections_of(text_);
    std::string_view newline_ = newline_of(text_);
    bool ends_in_newline_ = text_.ends_with('\n') || text_.ends_with('\r');
    std::vector<Splice> splices_;
};

} // namespace

Result<Cart> read_p8(std::string_view text) {
    if (!text.starts_with("pico-8 cartridge") && !text.starts_with("\xEF\xBB\xBFpico-8 cartridge"))
        return fail("this is not a PICO-8 cart: it does not begin with \"pico-8 cartridge\"", {}, 1);
    Cart cart{.file_bytes = std::string(text)};
    const Sections sections = sections_of(text);
    for (const Table& table : tables)
        if (const auto found = sections.find(table.name); found != sections.end())
            GULCH_TRY(read_table(text, table, found->second, cart.rom));
    if (const auto lua = sections.find("lua"); lua != sections.end())
        cart.code = text.substr(lua->second.body, lua->second.end - lua->second.body);
    if (newline_of(text) == "\r") std::ranges::replace(cart.code, '\r', '\n');
    return cart;
}

std::string updated_p8(const Cart& cart, const Rom& rom) {
    return Updater(cart, rom).run();
}

} // namespace gulch::carts
