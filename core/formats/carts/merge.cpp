#include "core/formats/carts/merge.hpp"

#include "core/base/text.hpp"
#include "core/base/user_folders.hpp"
#include "core/formats/carts/sha1.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <span>
#include <system_error>
#include <utility>

namespace gulch::carts {
namespace {

// A journal's file holds these one after another, each as long as the base. Then come the exports, oldest first: for
// each replaced byte its address in two bytes and its value, and `end_of_export` as the address after the last.
enum class Part { base, found, agreed_before, agreed_after, count };
constexpr int end_of_export = 0xFFFF;
constexpr std::size_t most_exports_kept = 200;

std::vector<Replaced> parse_exports(std::string_view bytes, std::size_t size) {
    std::vector<Replaced> exports;
    Replaced replaced;
    for (; bytes.size() >= 3; bytes.remove_prefix(3)) {
        const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(bytes[index]); };
        const int address = byte(0) | byte(1) << 8;
        if (address == end_of_export) exports.push_back(std::exchange(replaced, {}));
        if (std::cmp_less(address, size)) replaced[address] = byte(2);
    }
    return exports;
}

void append_export(std::string& bytes, const Replaced& replaced) {
    const auto append = [&](int address, int value) {
        bytes += {static_cast<char>(address), static_cast<char>(address >> 8), static_cast<char>(value)};
    };
    for (const auto& [address, value] : replaced)
        append(address, value);
    append(end_of_export, 0);
}

Replaced replaced_between(const Bytes& before, const Bytes& after) {
    Replaced replaced;
    for (int address = 0; address < std::ssize(before); ++address)
        if (before[address] != after[address]) replaced[address] = before[address];
    return replaced;
}

Path journal_file(const Path& cart, std::string_view map_id) {
    std::error_code error;
    const Path real = std::filesystem::weakly_canonical(absolute_path(cart), error);
    const std::string key = formatted("{}\n{}", to_utf8(error ? absolute_path(cart) : real), map_id);
    std::string name;
    for (const int byte : sha1(Bytes(key.begin(), key.end())))
        name += formatted("{:02x}", byte);
    return state_folder() / "carts" / name;
}

} // namespace

std::set<int> History::undone(const Bytes& theirs, const UnitOf& unit_of) const {
    std::set<int> units;
    for (const Replaced& replaced : exports) {
        std::set<int> gone_back, moved_on;
        for (const auto& [address, value] : replaced) {
            if (theirs[address] != value)
                moved_on.insert(unit_of(address));
            else if (value != last[address])
                gone_back.insert(unit_of(address));
        }
        std::ranges::set_difference(gone_back, moved_on, std::inserter(units, units.end()));
    }
    return units;
}

Merge merge(const History& history, const Bytes& ours, const Bytes& theirs, const UnitOf& unit_of) {
    const Bytes& last = history.last;
    const std::set<int> undone = history.undone(theirs, unit_of);
    struct Changes {
        bool by_us = false;
        bool by_them = false;
        bool differ = false;
    };
    std::vector<Changes> units(last.size());
    for (int address = 0; address < std::ssize(last); ++address) {
        Changes& unit = units[unit_of(address)];
        unit.by_us |= ours[address] != last[address];
        unit.by_them |= theirs[address] != last[address];
        unit.differ |= ours[address] != theirs[address];
    }
    Merge result{.bytes = theirs};
    for (int address = 0; address < std::ssize(last); ++address) {
        const int unit = unit_of(address);
        const bool is_undone = undone.contains(unit);
        if (units[unit].by_us || is_undone) result.bytes[address] = ours[address];
        if (const auto [by_us, by_them, differ] = units[address]; differ)
            (is_undone ? result.undone
             : !by_us  ? result.kept
             : by_them ? result.clashes
                       : result.written)
                .push_back(address);
    }
    return result;
}

std::string clash_in(std::string_view what) {
    return formatted("both the map and the cart changed {}", what);
}

std::string undone_in(std::string_view what) {
    return formatted("the cart has lost an earlier export's change, as when an older copy is saved over it, in {}",
                     what);
}

std::string list_of(const std::vector<Point>& cells) {
    constexpr std::size_t most_listed = 12;
    std::string text = count_of(cells.size(), "cell");
    for (const Point& cell : cells | std::views::take(most_listed))
        text += formatted("{} [{}, {}]", &cell == &cells.front() ? ":" : ",", cell.x, cell.y);
    return cells.size() > most_listed ? text + " and more" : text;
}

Journal::Journal(const Path& cart, std::string_view map_id, Bytes base)
    : file_(journal_file(cart, map_id)), base_(std::move(base)), is_imported_(!map_id.empty()) {}

std::optional<History> Journal::read(const Bytes& theirs) const {
    const auto stored = read_file(file_);
    const std::size_t parts_size = base_.size() * std::to_underlying(Part::count);
    if (!stored || stored->size() < parts_size) return std::nullopt;
    const auto part = [&](Part which) {
        const std::string_view bytes =
            std::string_view(*stored).substr(base_.size() * std::to_underlying(which), base_.size());
        return Bytes(bytes.begin(), bytes.end());
    };
    Bytes agreed = part(part(Part::found) == theirs ? Part::agreed_before : Part::agreed_after);
    // Where the map has taken in the cart's changes since, its own memory is the newer.
    const Bytes old_base = part(Part::base);
    for (std::size_t address = 0; address < base_.size(); ++address)
        if (old_base[address] != base_[address]) agreed[address] = base_[address];
    History history{agreed, parse_exports(std::string_view(*stored).substr(parts_size), base_.size())};
    // A journal that lists no exports still tells of the last one, and a base of all that were made since the import.
    if (stored->size() == parts_size)
        history.exports.push_back(replaced_between(part(Part::agreed_before), part(Part::agreed_after)));
    if (is_imported_) history.exports.insert(history.exports.begin(), replaced_between(base_, agreed));
    return history;
}

OutputFile Journal::after(const History& history, const Bytes& ours, const Bytes& theirs) const {
    // A cart that is put back exactly as it was found gets this export again.
    const bool writes = merge({history.last}, ours, theirs, std::identity()).bytes != theirs;
    OutputFile journal{file_};
    for (const Bytes* part : {&base_, &theirs, writes ? &history.last : &ours, &ours})
        journal.bytes.append(part->begin(), part->end());
    std::vector<Replaced> exports;
    for (const Replaced& replaced : history.exports)
        if (!replaced.empty() && !std::ranges::contains(exports, replaced)) exports.push_back(replaced);
    exports.push_back(replaced_between(history.last, ours));
    for (const Replaced& replaced : std::span(exports).last(std::min(exports.size(), most_exports_kept)))
        append_export(journal.bytes, replaced);
    return journal;
}

} // namespace gulch::carts
